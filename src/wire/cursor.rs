//! The reader behind every pass over a message.
//!
//! It only detects faults; `explain` works out what and where. Two habits keep it fast:
//!
//! * A step may leave the position past the end of the message. Nothing can be read there, and a
//!   pass succeeds only if it stops exactly at the end, so one comparison covers every length. In the
//!   three bytes `0a 05 61`, the length takes the position to 7. No field follows, and 7 is not 3.
//! * Whatever is out of line takes and returns plain values. A cursor whose address is never
//!   taken lives in registers.

#![allow(unsafe_code)]

use super::span::{MAX_LEN, Raw, Span, bytes_at, rarely};
use super::tags::{END_GROUP, I32, I64, LEN, START_GROUP, VARINT};
use super::{prefetch, steps, varint};

/// The position after a fault. No message ends there, so the pass cannot succeed.
const FAILED: usize = usize::MAX;

/// The first two bytes of a field.
#[derive(Clone, Copy, Default)]
pub struct Peeked {
    pub(crate) first: u8,
    pub(crate) second: u8,
}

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
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub(crate) fn new(buffer: &'a [u8], span: Span, depth: u16) -> Self {
        Self {
            buffer,
            data: &buffer[..if span.end <= buffer.len() {
                span.end
            } else {
                0
            }],
            pos: span.start,
            depth,
        }
    }

    /// Where the next byte lies.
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

    /// What is left of the message.
    #[inline(always)]
    pub(crate) fn rest(&self) -> Span {
        Span::new(self.pos(), self.end())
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
        self.pos() == self.end()
    }

    #[inline(always)]
    pub(crate) fn fail<T>(&mut self) -> Option<T> {
        rarely();
        self.pos = FAILED;
        None
    }

    /// Takes the value and the new position that an out-of-line step gives. At a fault that is `FAILED`.
    #[inline(always)]
    fn resume<T>(&mut self, (value, pos): (T, usize)) -> Option<T> {
        self.seek(pos);
        (pos != FAILED).then_some(value)
    }

    /// The next two bytes. Every field has at least two, so `None` means that no whole field is left.
    #[inline(always)]
    pub(crate) fn peek(&self) -> Option<Peeked> {
        steps::count_one();
        if self.pos >= self.data.len().saturating_sub(1) {
            return None;
        }
        // SAFETY: `pos + 1 < data.len()`, as was just checked.
        let (first, second) = unsafe {
            (
                *self.data.get_unchecked(self.pos),
                *self.data.get_unchecked(self.pos + 1),
            )
        };
        Some(Peeked { first, second })
    }

    /// Asks the processor for bytes that a pass over a long list will soon reach.
    #[inline(always)]
    pub(crate) fn prefetch(&self) {
        prefetch::ahead_of(self.data, self.pos);
    }

    /// Whether the field that starts with the `peeked` bytes has this tag in its shortest form.
    /// So the tag 8 is recognised in `08`, but not in the padded `88 00`, which is valid too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_at(&self, tag: u32, peeked: Peeked) -> bool {
        if tag < 0x80 {
            return u32::from(peeked.first) == tag;
        }
        let (word, len) = varint::encode_word(tag.into());
        let whole = || self.data.get(self.pos..).unwrap_or_default();
        peeked.first == word as u8
            && peeked.second == (word >> 8) as u8
            && (len == 2 || whole().starts_with(&word.to_le_bytes()[..len]))
    }

    /// Steps over the tag that [`Cursor::is_at`] has recognised, and gives the byte after it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn enter(&mut self, tag: u32, peeked: Peeked) -> Option<u8> {
        self.pos += varint::len(tag.into());
        if tag < 0x80 {
            Some(peeked.second)
        } else {
            self.byte()
        }
    }

    /// Steps over the field that [`Cursor::is_at`] has recognised, and gives its value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take(&mut self, tag: u32, peeked: Peeked) -> Option<Raw> {
        let first = self.enter(tag, peeked)?;
        self.value_from(tag, first)
    }

    /// Reads the next tag, whose number and wire type are yet to be checked. `None` ends the pass.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn tag(&mut self) -> Option<u32> {
        steps::count_one();
        let first = *self.data.get(self.pos())?;
        self.short_varint(first, u32::MAX)
    }

    /// Reads the tag that starts with the `peeked` bytes, and gives the byte after it too.
    #[cfg(feature = "alloc")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn tag_and_byte(&mut self, peeked: Peeked) -> Option<(u32, u8)> {
        if peeked.first < 0x80 {
            self.pos += 1;
            return Some((peeked.first.into(), peeked.second));
        }
        Some((self.short_varint(peeked.first, u32::MAX)?, self.byte()?))
    }

    /// The next byte, which must be there.
    #[inline(always)]
    pub(crate) fn byte(&mut self) -> Option<u8> {
        match self.data.get(self.pos()) {
            Some(&byte) => Some(byte),
            None => self.fail(),
        }
    }

    /// Reads a tag or a length, which has at most five bytes and a value of at most `max`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn short_varint(&mut self, first: u8, max: u32) -> Option<u32> {
        if first < 0x80 {
            self.pos += 1;
            return Some(first.into());
        }
        match self.data.get(self.pos + 1) {
            Some(&second @ ..0x80) => {
                self.pos += 2;
                Some(u32::from(first & 0x7f) | (u32::from(second) << 7))
            }
            _ => self.resume(bounded(self.data, self.pos, max)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn varint(&mut self, first: u8) -> Option<u64> {
        if first < 0x80 {
            self.pos += 1;
            return Some(first.into());
        }
        let word = bytes_at(self.buffer, self.pos).map(|&word| u64::from_le_bytes(word));
        if let Some((value, len)) = word.and_then(varint::decode_word) {
            self.pos += len;
            return Some(value);
        }
        self.resume(long_varint(self.buffer, self.pos))
    }

    /// As [`Cursor::varint`], but with no call for the ten bytes of a negative number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn skip_varint(&mut self, first: u8) -> Option<()> {
        if first < 0x80 {
            self.pos += 1;
            return Some(());
        }
        let Some(&[low @ .., ninth, tenth]) = bytes_at::<10>(self.buffer, self.pos) else {
            return self.resume(last_varint(self.buffer, self.pos)).map(drop);
        };
        self.pos += match varint::decode_word(u64::from_le_bytes(low)) {
            Some((_, len)) => len,
            None if (ninth & tenth) < 0x80 => 9 + usize::from(ninth >> 7),
            None => return self.fail(),
        };
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fixed<const N: usize>(&mut self) -> Option<[u8; N]> {
        let Some(&bytes) = bytes_at(self.data, self.pos) else {
            return self.fail();
        };
        self.pos += N;
        Some(bytes)
    }

    /// Reads a length and steps over the payload, which may pass the end of the message.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn payload(&mut self, first: u8) -> Option<Raw> {
        let len = self.short_varint(first, MAX_LEN as u32)?;
        let payload = Raw::payload(self.pos as u32, len);
        // Both are below 2^31, so the sum is below `FAILED`.
        self.pos += len as usize;
        Some(payload)
    }

    /// Steps over the group that `tag` opened, and gives what lies between its two tags.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn group(&mut self, tag: u32) -> Option<Raw> {
        let start = self.pos;
        let end = self.resume(group_end(self.buffer, self.rest(), tag, self.depth))?;
        Some(Raw::from_span(Span::new(start, end)))
    }

    /// Reads the value after `tag`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn value(&mut self, tag: u32) -> Option<Raw> {
        // Every value has a first byte. Even an empty group has one, that of its end tag.
        let first = self.byte()?;
        self.value_from(tag, first)
    }

    /// As [`Cursor::value`], given the value's first byte.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn value_from(&mut self, tag: u32, first: u8) -> Option<Raw> {
        match tag & 7 {
            LEN => self.payload(first),
            VARINT => Some(Raw::from_bits(self.varint(first)?)),
            I64 => Some(Raw::from_bits(u64::from_le_bytes(self.fixed()?))),
            I32 => Some(Raw::from_bits(u32::from_le_bytes(self.fixed()?).into())),
            START_GROUP => self.group(tag),
            _ => self.fail(),
        }
    }

    /// As [`Cursor::value_from`], for a tag that is known only at run time. Its `match` would become a
    /// jump table, which the processor predicts worse than two comparisons.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn value_by_compares(&mut self, tag: u32, first: u8) -> Option<Raw> {
        // Only the wire types 0 and 2, `VARINT` and `LEN`, have neither of these bits.
        if tag & 5 != 0 {
            return self.value_from(tag, first);
        }
        if tag & 7 == LEN {
            self.payload(first)
        } else {
            Some(Raw::from_bits(self.varint(first)?))
        }
    }

    /// Steps over the value of any field, checking its tag too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn skip(&mut self, tag: u32) -> Option<()> {
        if tag < 8 {
            return self.fail();
        }
        let first = self.byte()?;
        self.skip_from(tag, first)
    }

    /// As [`Cursor::skip`], given the value's first byte.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn skip_from(&mut self, tag: u32, first: u8) -> Option<()> {
        if tag < 8 {
            return self.fail();
        }
        // Two compares, as a jump table would predict worse for these two usual cases.
        if tag & 7 == LEN {
            self.payload(first)?;
        } else if tag & 7 == VARINT {
            self.skip_varint(first)?;
        } else if tag & 3 == 1 {
            // These are the wire types 1 and 5, `I64` and `I32`.
            self.pos += if tag & 7 == I64 { 8 } else { 4 };
        } else if tag & 7 == START_GROUP {
            self.group(tag)?;
        } else {
            return self.fail();
        }
        Some(())
    }

    /// Steps over fields up to an end-group tag and over that too. Gives where the tag starts, and
    /// the tag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn leave_group(&mut self) -> Option<(usize, u32)> {
        loop {
            let (before, tag) = (self.pos(), self.tag()?);
            if tag & 7 == END_GROUP {
                return Some((before, tag));
            }
            self.skip(tag)?;
        }
    }
}

/// Reads a varint that [`Cursor::varint`] could not take from one word: it has nine or ten bytes, or
/// fewer than eight bytes are left in the buffer. Gives its value and the position after it.
#[inline(never)]
fn long_varint(buffer: &[u8], pos: usize) -> (u64, usize) {
    let Some(&[low @ .., ninth, tenth]) = bytes_at::<10>(buffer, pos) else {
        return last_varint(buffer, pos);
    };
    let value = varint::gather(u64::from_le_bytes(low)) | (u64::from(ninth & 0x7f) << 56);
    // No branch between nine bytes and ten, which random numbers have equally often.
    let has_tenth = ninth >> 7;
    if (ninth & tenth) >= 0x80 {
        return (0, FAILED);
    }
    (
        value | (u64::from(tenth & has_tenth) << 63),
        pos + 9 + usize::from(has_tenth),
    )
}

/// A varint that starts within the last nine bytes of the buffer.
#[inline(never)]
fn last_varint(buffer: &[u8], pos: usize) -> (u64, usize) {
    let rest = buffer.get(pos..).unwrap_or_default();
    let found = match buffer.last_chunk::<8>() {
        // The shift fills the word up with zeros. A varint that is cut short, like a final `96`, then
        // reads as `96 00`. That ends past the buffer, where no pass can succeed.
        Some(&last) if (1..8).contains(&rest.len()) => {
            varint::decode_word(u64::from_le_bytes(last) >> (8 * (8 - rest.len())))
        }
        _ => varint::decode(rest),
    };
    found.map_or((0, FAILED), |(value, len)| (value, pos + len))
}

/// A tag or a length: at most five bytes, and at most `max`.
#[cold]
#[inline(never)]
fn bounded(data: &[u8], pos: usize, max: u32) -> (u32, usize) {
    match varint::decode(data.get(pos..).unwrap_or_default()) {
        Some((value, len)) if len <= 5 && value <= max.into() => (value as u32, pos + len),
        _ => (0, FAILED),
    }
}

/// Where the end tag of the group that `tag` opened starts and ends.
#[inline(never)]
fn group_end(buffer: &[u8], rest: Span, tag: u32, depth: u16) -> (usize, usize) {
    let find = || {
        let mut cursor = Cursor::new(buffer, rest, depth.checked_sub(1)?);
        let (before, end_tag) = cursor.leave_group()?;
        (end_tag == tag - START_GROUP + END_GROUP).then_some((before, cursor.pos))
    };
    find().unwrap_or((0, FAILED))
}
