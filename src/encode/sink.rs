//! Where bytes go.

use crate::wire::{self, LEN, MAX_LEN, varint};
use crate::{Error, ErrorKind, Result};

/// Writing has ended early. The sink holds the reason, so that no step has to pass it along.
#[derive(Debug)]
pub struct Stop;

/// The outcome of one step of writing.
pub type Step = Result<(), Stop>;

/// Whether writing goes on. Generated code joins steps by `&&`, which compiles faster than `?`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn goes_on(step: Step) -> bool {
    step.is_ok()
}

/// The inverse of [`goes_on`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn step(goes_on: bool) -> Step {
    if goes_on { Ok(()) } else { Err(Stop) }
}

/// A place for bytes.
pub trait Sink {
    /// The start of a payload whose length is still to be filled in.
    type Mark;

    /// Writes the low `len` bytes of a little-endian word.
    fn word(&mut self, word: u64, len: usize) -> Step;

    /// Writes any bytes.
    fn bytes(&mut self, bytes: &[u8]) -> Step;

    /// Marks the start of a payload. The byte before it must be spare, for its length.
    fn mark(&mut self) -> Self::Mark;

    /// Fills in the length of all that was written since `mark`.
    fn close(&mut self, mark: Self::Mark) -> Step;

    /// Ends the writing with an error.
    fn fail(&mut self, error: Error) -> Stop;

    /// Says that an iterator comes next. One encoding may run it only once, so a sink that was going
    /// to start again stops here.
    #[inline(always)]
    fn once(&mut self) -> Step {
        Ok(())
    }

    /// Stops if the message has become too large. It is called for each item of an iterator, so that
    /// an endless one also ends in a sink that only counts.
    #[inline(always)]
    fn check(&mut self) -> Step {
        Ok(())
    }

    /// Writes a varint.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn varint(&mut self, value: u64) -> Step {
        if value < 1 << 14 {
            let (word, len) = short_varint(value);
            self.word(word, len)
        } else if value < 1 << 56 {
            let (word, len) = varint::encode_word(value);
            self.word(word, len)
        } else {
            // After eight bytes, eight bits are left. They are the ninth byte as they stand: if the top
            // one is set, it also says that a tenth byte follows, which is then `01`.
            self.word(varint::spread(value) | varint::HIGH_BITS, 8)?;
            self.word(
                (value >> 56) | ((value >> 63) << 8),
                1 + (value >> 63) as usize,
            )
        }
    }

    /// As [`Sink::varint`], out of line, so that the code inlined for each field stays small.
    #[inline(never)]
    fn long_varint(&mut self, value: u64) -> Step {
        self.varint(value)
    }

    /// Writes the `bits` of each value as a varint.
    #[inline]
    fn varints<T>(&mut self, values: &[T], bits: impl Fn(&T) -> u64) -> Step {
        values.iter().try_for_each(|value| self.varint(bits(value)))
    }

    /// Writes a tag and a varint, as one word if they fit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tagged(&mut self, tag: u32, value: u64) -> Step {
        let (word, len) = varint::encode_word(tag.into());
        if value < 0x80 {
            return self.word(word | (value << (8 * len)), len + 1);
        }
        if value < 1 << (7 * (8 - len)) {
            let (rest, rest_len) = varint::encode_word(value);
            return self.word(word | (rest << (8 * len)), len + rest_len);
        }
        self.word(word, len)?;
        self.long_varint(value)
    }

    /// Writes the bits of a number, with no tag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn element(&mut self, wire_type: u32, bits: u64) -> Step {
        match wire::packed::width(wire_type) {
            Some(width) => self.word(bits, width),
            None => self.varint(bits),
        }
    }

    /// Writes the `bits` of each value, with no tags.
    #[inline(always)]
    fn elements<T>(&mut self, wire_type: u32, values: &[T], bits: impl Fn(&T) -> u64) -> Step {
        match wire::packed::width(wire_type) {
            Some(width) => values
                .iter()
                .try_for_each(|value| self.word(bits(value), width)),
            None => self.varints(values, bits),
        }
    }

    /// Writes a field that holds a number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(&mut self, number: u32, wire_type: u32, bits: u64) -> Step {
        if wire_type == wire::VARINT {
            return self.tagged(wire::tag(number, wire_type), bits);
        }
        self.varint(wire::tag(number, wire_type).into())?;
        self.element(wire_type, bits)
    }

    /// Writes a field that holds a string, bytes or a finished run.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn payload(&mut self, number: u32, bytes: &[u8]) -> Step {
        let tag = wire::tag(number, LEN);
        if bytes.len() < 0x80 {
            self.tagged(tag, bytes.len() as u64)?;
        } else {
            self.varint(tag.into())?;
            self.long_varint(bytes.len() as u64)?;
        }
        self.bytes(bytes)
    }

    /// Starts a length-delimited field, for [`Sink::close`] to end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self, number: u32) -> Result<Self::Mark, Stop> {
        self.tagged(wire::tag(number, LEN), 0)?;
        Ok(self.mark())
    }
}

/// The varint of a value below 2^14, as a little-endian word and its length. There is no branch
/// between one byte and two: in packed runs it would be hard to predict.
#[inline(always)]
pub(super) fn short_varint(value: u64) -> (u64, usize) {
    // Adding bits 7 to 13 to themselves moves them up by one, which frees bit 7 for the high bit.
    let more = u64::from(value >= 0x80);
    (value + (value & 0x3f80) + (more << 7), 1 + more as usize)
}

#[cold]
pub(super) fn too_large() -> Error {
    Error::new(ErrorKind::TooLarge, MAX_LEN)
}
