//! The reader behind every pass over a message.
//!
//! It only detects faults; `explain` works out what and where. Two habits keep it fast:
//!
//! * A step may leave the position past the end of the message. Nothing can be read there, and a
//!   pass succeeds only if it stops exactly at the end, so one comparison covers every length.
//! * Whatever is out of line takes and returns plain values. A cursor whose address is never
//!   taken lives in registers.

use super::{END_GROUP, I32, I64, LEN, MAX_LEN, START_GROUP, Span, VARINT, rarely, varint};

/// A tag, or a negative number when only the first of several bytes has been read.
///
/// Comparing that first byte is enough to recognise the fields 1 to 15.
pub type Peeked = i64;

/// A position that no message ends at.
const FAILED: usize = usize::MAX;

/// A position within one message.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    /// The outermost buffer. Whole words are loaded from it, also across the message's end.
    buffer: &'a [u8],
    /// The buffer up to the message's end.
    data: &'a [u8],
    pos: usize,
    /// How many levels may still lie below this message.
    depth: u16,
    /// Whether the tag in hand has changed since the round of the index pass began.
    moved: bool,
    /// The position after the end-group tag that stopped the pass, or zero.
    after_group: usize,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub(crate) fn new(buffer: &'a [u8], span: Span, depth: u16) -> Self {
        let data = Span { start: 0, ..span }.of(buffer);
        Self {
            buffer,
            data,
            pos: span.start,
            depth,
            moved: false,
            after_group: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn pos(&self) -> usize {
        self.pos
    }

    #[inline(always)]
    pub(crate) fn seek(&mut self, pos: usize) {
        self.pos = pos;
    }

    #[inline(always)]
    pub(crate) fn end(&self) -> usize {
        self.data.len()
    }

    #[inline(always)]
    pub(crate) fn buffer(&self) -> &'a [u8] {
        self.buffer
    }

    #[inline(always)]
    pub(crate) fn depth(&self) -> u16 {
        self.depth
    }

    /// Whether everything so far was well formed and nothing is left.
    #[inline(always)]
    pub(crate) fn is_done(&self) -> bool {
        self.pos == self.data.len()
    }

    /// The position after the end-group tag that stopped the pass, if one did.
    #[inline(always)]
    pub(crate) fn after_group(&self) -> Option<usize> {
        (self.after_group != 0).then_some(self.after_group)
    }

    #[inline(always)]
    fn fail<T>(&mut self) -> Option<T> {
        rarely();
        self.pos = FAILED;
        None
    }

    /// Takes over the outcome of an out-of-line step.
    #[inline(always)]
    fn resume<T>(&mut self, (value, pos): (T, usize)) -> Option<T> {
        self.pos = pos;
        (pos != FAILED).then_some(value)
    }

    /// Reads the first byte of the next tag. `None` ends the pass.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<Peeked> {
        let byte = *self.data.get(self.pos)?;
        self.pos += 1;
        self.moved = true;
        Some((byte as i8).into())
    }

    /// Reads the rest of a peeked tag, if it has more bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn widen(&mut self, peeked: Peeked) -> Option<Peeked> {
        if peeked >= 0 {
            return Some(peeked);
        }
        self.moved = true;
        match self.data.get(self.pos) {
            Some(&byte) if byte < 0x80 => {
                self.pos += 1;
                Some((peeked & 0x7f) | (Peeked::from(byte) << 7))
            }
            _ => {
                let tag = self.resume(bounded(self.data, self.pos - 1, u32::MAX.into()))?;
                Some(tag as Peeked)
            }
        }
    }

    /// Reads the next tag, whose number and wire type are yet to be checked.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn tag(&mut self) -> Option<u32> {
        let peeked = self.peek()?;
        Some(self.widen(peeked)? as u32)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn varint(&mut self) -> Option<u64> {
        let Some(&byte) = self.data.get(self.pos) else {
            return self.fail();
        };
        if byte < 0x80 {
            self.pos += 1;
            return Some(byte.into());
        }
        if let Some((value, len)) = word_at(self.buffer, self.pos).and_then(varint::decode_word) {
            self.pos += len;
            return Some(value);
        }
        self.resume(long_varint(self.buffer, self.pos))
    }

    /// As [`Cursor::varint`], but with no call for the ten bytes of a negative number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn skip_varint(&mut self) -> Option<()> {
        let Some(&byte) = self.data.get(self.pos) else {
            return self.fail();
        };
        if byte < 0x80 {
            self.pos += 1;
            return Some(());
        }
        let ten = self.buffer.get(self.pos..self.pos + 10);
        let Some(&[low @ .., ninth, tenth]) = ten.and_then(<[u8]>::first_chunk::<10>) else {
            return self.resume(long_varint(self.buffer, self.pos)).map(drop);
        };
        self.pos += match varint::decode_word(u64::from_le_bytes(low)) {
            Some((_, len)) => len,
            None if ninth < 0x80 => 9,
            None if tenth < 0x80 => 10,
            None => return self.fail(),
        };
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fixed<const N: usize>(&mut self) -> Option<[u8; N]> {
        let bytes = self
            .data
            .get(self.pos..self.pos.wrapping_add(N))
            .and_then(<[u8]>::first_chunk);
        let Some(&bytes) = bytes else {
            return self.fail();
        };
        self.pos += N;
        Some(bytes)
    }

    /// Reads a length and steps over the payload, which may pass the end of the message.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn payload(&mut self) -> Option<Span> {
        let Some(&first) = self.data.get(self.pos) else {
            return self.fail();
        };
        let len = if first < 0x80 {
            self.pos += 1;
            first.into()
        } else {
            match self.data.get(self.pos + 1) {
                Some(&second) if second < 0x80 => {
                    self.pos += 2;
                    usize::from(first & 0x7f) | (usize::from(second) << 7)
                }
                _ => self.resume(bounded(self.data, self.pos, MAX_LEN as u64))? as usize,
            }
        };
        let start = self.pos;
        // Both are below 2^31, so this fits 32 bits.
        self.pos += len;
        Some(Span {
            start,
            end: self.pos,
        })
    }

    /// Steps over the group that `tag` opened, and gives what lies between its two tags.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn group(&mut self, tag: u32) -> Option<Span> {
        let start = self.pos;
        let end = self.resume(group_end(self.buffer, start, self.end(), tag, self.depth))?;
        Some(Span { start, end })
    }

    /// Reads the value after `tag`: the bits of a number, or a packed [`Span`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn value(&mut self, tag: u32) -> Option<u64> {
        match tag & 7 {
            LEN => Some(self.payload()?.pack()),
            VARINT => self.varint(),
            I64 => Some(u64::from_le_bytes(self.fixed()?)),
            I32 => Some(u32::from_le_bytes(self.fixed()?).into()),
            START_GROUP => Some(self.group(tag)?.pack()),
            _ => self.fail(),
        }
    }

    /// Steps over the value of any field, checking its tag too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn skip(&mut self, tag: u32) -> Option<()> {
        if tag < 8 {
            return self.fail();
        }
        // Two compares, as a jump table would predict worse for these two usual cases.
        if tag & 7 == LEN {
            self.payload()?;
        } else if tag & 7 == VARINT {
            self.skip_varint()?;
        } else if tag & 3 == 1 {
            self.pos += if tag & 7 == I64 { 8 } else { 4 };
        } else if tag & 7 == START_GROUP {
            self.group(tag)?;
        } else {
            self.after_group = if tag & 7 == END_GROUP { self.pos } else { 0 };
            return self.fail();
        }
        Some(())
    }

    /// Begins a round of the index pass.
    #[inline(always)]
    pub fn begin_round(&mut self) {
        self.moved = false;
    }

    /// Where the next field starts.
    #[inline(always)]
    pub fn mark(&self) -> usize {
        self.pos
    }

    /// Ends a round of the index pass. If no field has taken anything, the tag is either
    /// not yet read in full or unknown.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn end_round(&mut self, peeked: Peeked) -> Option<Peeked> {
        if peeked < 0 {
            self.widen(peeked)
        } else if !self.moved {
            self.skip(peeked as u32)?;
            self.peek()
        } else {
            Some(peeked)
        }
    }
}

#[inline(always)]
pub(crate) fn word_at(buffer: &[u8], pos: usize) -> Option<u64> {
    Some(u64::from_le_bytes(
        *buffer.get(pos..pos.wrapping_add(8))?.first_chunk()?,
    ))
}

/// A varint of nine or ten bytes, or one of at least two near the end of the buffer.
#[inline(never)]
fn long_varint(buffer: &[u8], pos: usize) -> (u64, usize) {
    let rest = buffer.get(pos..).unwrap_or_default();
    if let [low, high @ ..0x80, ..] = *rest {
        return (u64::from(low & 0x7f) | (u64::from(high) << 7), pos + 2);
    }
    let found = match (rest.first_chunk::<10>(), buffer.last_chunk::<8>()) {
        (Some(&[low @ .., ninth, tenth]), _) => {
            let value = varint::gather(u64::from_le_bytes(low)) | (u64::from(ninth & 0x7f) << 56);
            if ninth < 0x80 {
                Some((value, 9))
            } else {
                (tenth < 0x80).then_some((value | (u64::from(tenth) << 63), 10))
            }
        }
        // The zeros shifted in end a cut varint past the buffer, where no pass can succeed.
        (None, Some(&last)) if (1..8).contains(&rest.len()) => {
            varint::decode_word(u64::from_le_bytes(last) >> (8 * (8 - rest.len())))
        }
        _ => varint::decode(rest),
    };
    found.map_or((0, FAILED), |(value, len)| (value, pos + len))
}

/// A tag or a length: at most five bytes, and at most `max`.
#[cold]
#[inline(never)]
fn bounded(data: &[u8], pos: usize, max: u64) -> (u64, usize) {
    match varint::decode(data.get(pos..).unwrap_or_default()) {
        Some((value, len)) if len <= 5 && value <= max => (value, pos + len),
        _ => (0, FAILED),
    }
}

/// Where the end tag of the group that `tag` opened starts and ends.
#[inline(never)]
fn group_end(buffer: &[u8], start: usize, end: usize, tag: u32, depth: u16) -> (usize, usize) {
    let find = || {
        let mut cursor = Cursor::new(buffer, Span { start, end }, depth.checked_sub(1)?);
        loop {
            let before = cursor.pos;
            let inner = cursor.tag()?;
            if inner == tag - START_GROUP + END_GROUP {
                return Some((before, cursor.pos));
            }
            cursor.skip(inner)?;
        }
    };
    find().unwrap_or((0, FAILED))
}
