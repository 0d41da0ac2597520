//! JSON as compact text.
//!
//! Every value is written with a comma after it, and a closing bracket takes the place of the last
//! comma. So no step asks whether it comes first. Short pieces are stored as blocks of a fixed size,
//! of which only the start counts.

use alloc::vec::Vec;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::ser::{CompactFormatter, Formatter};

use super::digits;
use super::piece::Piece;
use crate::json::plan::Name;

#[derive(Default)]
pub(in crate::json) struct Text {
    /// The text, and then room for more.
    bytes: Vec<u8>,
    len: usize,
}

impl Text {
    #[inline(always)]
    pub(in crate::json) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn capacity(&self) -> usize {
        self.bytes.capacity()
    }

    /// Takes back all after the first `len` bytes.
    #[inline(always)]
    pub(super) fn rewind(&mut self, len: usize) {
        self.len = len;
    }

    /// All but the last byte, which is or may be a comma that does not stay.
    pub(in crate::json) fn settled(&self) -> &[u8] {
        &self.bytes[..self.len.saturating_sub(1)]
    }

    /// Drops what [`Text::settled`] gives.
    pub(super) fn drop_settled(&mut self) {
        if let Some(last) = self.len.checked_sub(1) {
            (self.bytes[0], self.len) = (self.bytes[last], 1);
        }
    }

    /// Gives away what [`Text::settled`] gives, without a copy.
    pub(super) fn take_settled(&mut self) -> Vec<u8> {
        let Self { mut bytes, len } = core::mem::take(self);
        bytes.truncate(len.saturating_sub(1));
        bytes
    }

    /// Lets `write` fill the start of the next `N` bytes, and say how many count.
    #[inline(always)]
    pub(super) fn fill<const N: usize>(&mut self, write: impl FnOnce(&mut [u8; N]) -> usize) {
        loop {
            let len = self.len;
            if let Some(room) = self
                .bytes
                .get_mut(len..len.wrapping_add(N))
                .and_then(<[u8]>::first_chunk_mut)
            {
                return self.len = len + write(room);
            }
            self.grow(N);
        }
    }

    /// As [`Text::fill`], for any number of bytes.
    #[inline(always)]
    pub(super) fn fill_up_to(&mut self, most: usize, write: impl FnOnce(&mut [u8]) -> usize) {
        if self.bytes.len() - self.len < most {
            self.grow(most);
        }
        self.len += write(&mut self.bytes[self.len..][..most]);
    }

    /// The `Vec` doubles, but only the part that will soon be written is zeroed.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, more: usize) {
        let needed = self.len + more;
        self.bytes
            .reserve(needed.max(1024).saturating_sub(self.bytes.len()));
        self.bytes
            .resize(self.bytes.capacity().min(needed + (16 << 10)), 0);
    }

    #[inline(always)]
    pub(super) fn push<const N: usize>(&mut self, bytes: [u8; N]) {
        self.fill(|room| {
            *room = bytes;
            N
        });
    }

    #[inline]
    pub(super) fn extend(&mut self, bytes: &[u8]) {
        self.fill_up_to(bytes.len(), |room| {
            room.copy_from_slice(bytes);
            bytes.len()
        });
    }

    #[inline(always)]
    fn close(&mut self, bracket: u8) {
        self.len -= usize::from(self.bytes[self.len - 1] == b',');
        self.push([bracket, b',']);
    }

    /// Starts a member.
    #[inline(always)]
    pub(in crate::json) fn key(&mut self, key: Piece<'_>) {
        match key {
            Piece::Name(name) if name.quoted_len != 0 => self.fill::<{ Name::ROOM }>(|room| {
                *room = name.quoted;
                name.quoted_len
            }),
            _ => self.any_key(key),
        }
    }

    #[inline(never)]
    fn any_key(&mut self, key: Piece<'_>) {
        self.put(key);
        self.bytes[self.len - 1] = b':';
    }

    /// Adds a number that may pass the range of `i64`, with no quotes.
    pub(in crate::json) fn bare_unsigned(&mut self, number: u64) {
        self.decimal(|room| CompactFormatter.write_u64(room, number));
    }

    /// Adds an element for each four bytes.
    pub(super) fn integers(&mut self, lanes: &[u8], is_signed: bool) {
        let kept = if is_signed { -1 } else { u32::MAX.into() };
        self.fill_up_to(
            lanes.len() / 4 * "-2147483648,".len() + digits::ROOM,
            |room| {
                let mut len = 0;
                for lane in lanes.chunks_exact(4).flat_map(<[u8]>::first_chunk) {
                    let number = i64::from(i32::from_le_bytes(*lane)) & kept;
                    let Some(room) = room
                        .get_mut(len..len + digits::ROOM)
                        .and_then(<[u8]>::first_chunk_mut)
                    else {
                        break;
                    };
                    len += digits::element(room, number);
                }
                len
            },
        );
    }

    /// Adds a number as serde_json spells it.
    #[inline]
    fn decimal(&mut self, write: impl FnOnce(&mut &mut [u8]) -> std::io::Result<()>) {
        const ROOM: usize = 32;
        self.fill::<ROOM>(|room| {
            let mut rest = &mut room[..];
            // The longest takes 24 bytes.
            let _ = write(&mut rest);
            rest[0] = b',';
            ROOM + 1 - rest.len()
        });
    }

    #[inline(never)]
    fn base64(&mut self, bytes: &[u8]) {
        self.quoted(bytes.len().div_ceil(3) * 4, |room| {
            // The room is of just the right size.
            let _ = STANDARD.encode_slice(bytes, room);
        });
    }

    #[inline(never)]
    fn hex(&mut self, bytes: &[u8]) {
        self.quoted(2 * bytes.len(), |room| {
            for (pair, &byte) in room.chunks_exact_mut(2).zip(bytes) {
                pair.copy_from_slice(&digits::hex(byte));
            }
        });
    }

    /// Adds a string of `len` bytes, which `write` fills.
    #[inline(always)]
    pub(super) fn quoted(&mut self, len: usize, write: impl FnOnce(&mut [u8])) {
        self.fill_up_to(len + 3, |room| {
            if let [open, inside @ .., close, comma] = room {
                (*open, *close, *comma) = (b'"', b'"', b',');
                write(inside);
            }
            len + 3
        });
    }

    /// Adds a value, or one end of an object or an array.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::json) fn put(&mut self, piece: Piece<'_>) {
        match piece {
            Piece::Null => self.push(*b"null,"),
            Piece::Bool(truth) => self.fill(
                #[inline(always)]
                |room| {
                    *room = if truth { *b"true,   " } else { *b"false,  " };
                    "false,".len() - usize::from(truth)
                },
            ),
            Piece::Signed(number) => self.fill(
                #[inline(always)]
                |room| digits::bare(room, number),
            ),
            Piece::QuotedSigned(number) => self.fill(
                #[inline(always)]
                |room| digits::quoted(room, number < 0, number.unsigned_abs()),
            ),
            Piece::QuotedUnsigned(number) => self.fill(
                #[inline(always)]
                |room| digits::quoted(room, false, number),
            ),
            Piece::Float(number) => self.decimal(|room| CompactFormatter.write_f32(room, number)),
            Piece::Double(number) => self.decimal(|room| CompactFormatter.write_f64(room, number)),
            Piece::Str(text) => self.string(text),
            Piece::Name(name) => self.string(&name.text),
            Piece::Base64(bytes) => self.base64(bytes),
            Piece::Hex(bytes) => self.hex(bytes),
            Piece::OpenObject(_) => self.push([b'{']),
            Piece::CloseObject => self.close(b'}'),
            Piece::OpenArray(_) => self.push([b'[']),
            Piece::CloseArray => self.close(b']'),
        }
    }
}
