//! Writing a field whose form was worked out from its table beforehand, as a [`Header`].
//!
//! Unlike the other methods of [`Writer`], these do not first close an open packed run of another
//! field. The caller must call [`Writer::end_run`] at the end of each list.

use super::{Overflow, Target, Writer};
use crate::encode::{Sink, Step};
use crate::schema::Type;
use crate::wire::{self, END_GROUP, VARINT, varint};

/// A field's tag as it is written, and what else decides the form of its values. It does not serve
/// for an item of a MessageSet.
#[derive(Clone, Copy)]
pub(crate) struct Header {
    word: u64,
    number: u32,
    len: u8,
    wire_type: u8,
    /// Whether a zero or an empty string is written.
    keeps_zero: bool,
    is_packed: bool,
}

impl Header {
    #[inline(always)]
    pub(crate) fn is_packed(&self) -> bool {
        self.is_packed
    }

    /// The tag and one more byte, as a word and its length.
    #[inline(always)]
    fn with_byte(&self, byte: u64) -> (u64, usize) {
        (
            self.word | byte.wrapping_shl(8 * u32::from(self.len)),
            usize::from(self.len) + 1,
        )
    }

    #[inline(always)]
    fn is_group(&self) -> bool {
        u32::from(self.wire_type) == Type::Group.wire_type()
    }
}

impl Target<'_> {
    pub(crate) fn header(self) -> Header {
        let wire_type = self.field.ty.wire_type();
        let (word, len) = varint::encode_word(wire::tag(self.field.number, wire_type).into());
        Header {
            word,
            number: self.field.number,
            len: len as u8,
            wire_type: wire_type as u8,
            keeps_zero: self.keeps_zero(),
            is_packed: self.field.packed,
        }
    }
}

impl Writer<'_, '_> {
    /// As [`Writer::number`].
    #[inline(always)]
    pub(crate) fn number_after(&mut self, header: &Header, bits: u64) -> Step {
        if header.is_packed {
            return self.numbers_after(header, &[bits]);
        }
        if bits == 0 && !header.keeps_zero {
            return Ok(());
        }
        self.sink.word(header.word, header.len.into())?;
        match header.wire_type.into() {
            // The widths of a field's numbers are hard to predict, so one way serves nearly all.
            VARINT if bits < 1 << 56 => {
                let (word, len) = varint::encode_word(bits);
                self.sink.word(word, len)
            }
            VARINT => self.sink.long_varint(bits),
            wire_type => self
                .sink
                .word(bits, if wire_type == wire::I32 { 4 } else { 8 }),
        }
    }

    /// Adds elements to a packed list.
    #[inline(never)]
    pub(crate) fn numbers_after(&mut self, header: &Header, bits: &[u64]) -> Step {
        if !bits.is_empty() {
            self.join_run(header.number)?;
        }
        self.sink
            .elements(header.wire_type.into(), bits, |&bits| bits)
    }

    /// As [`Writer::bytes`], but it writes them even if they are empty.
    #[inline]
    pub(crate) fn bytes_after(&mut self, header: &Header, bytes: &[u8]) -> Step {
        self.sink.payload(header.number, bytes)
    }

    /// As [`Writer::bytes`], for the first `len` of `bytes`. That length must be under 128.
    #[inline(always)]
    pub(crate) fn short_bytes_after<const N: usize>(
        &mut self,
        header: &Header,
        bytes: &[u8; N],
        len: usize,
    ) -> Step {
        if len == 0 && !header.keeps_zero {
            return Ok(());
        }
        let (word, word_len) = header.with_byte(len as u64);
        self.sink.word(word, word_len)?;
        self.sink.start_of(bytes, len)
    }

    /// Starts a message or a group, for [`Writer::close_after`] to end.
    #[inline(always)]
    pub(crate) fn open_after(&mut self, header: &Header) -> Result<usize, Overflow> {
        self.depth = self.depth.checked_sub(1).ok_or(Overflow::Depth)?;
        self.sink.word(
            header.word,
            usize::from(header.len) + usize::from(!header.is_group()),
        )?;
        Ok(if header.is_group() {
            0
        } else {
            self.sink.mark()
        })
    }

    #[inline(always)]
    pub(crate) fn close_after(&mut self, header: &Header, start: usize) -> Step {
        self.depth += 1;
        match header.is_group() {
            true => self
                .sink
                .long_varint(wire::tag(header.number, END_GROUP).into()),
            false => self.sink.close(start),
        }
    }
}
