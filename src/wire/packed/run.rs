//! Reading a run one element at a time.

use super::packing::{read_lane, width};
use crate::wire::span::Span;
use crate::wire::varint;

/// What is left of a well-formed run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run<'a> {
    bytes: &'a [u8],
    end: usize,
}

impl<'a> Run<'a> {
    #[inline(always)]
    pub(crate) fn new(buffer: &'a [u8], span: Span) -> Self {
        Self {
            bytes: span.of(buffer),
            end: span.end,
        }
    }

    #[inline(always)]
    pub(crate) fn span(&self) -> Span {
        Span::new(self.end - self.bytes.len(), self.end)
    }

    /// Takes the bits of the next element. A [`Block`](super::Block) decodes varints faster.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self, wire_type: u32) -> Option<u64> {
        let (bits, len) = match width(wire_type) {
            Some(width) => (read_lane(self.bytes.get(..width)?), width),
            None => varint::decode(self.bytes)?,
        };
        self.bytes = &self.bytes[len..];
        Some(bits)
    }
}
