//! Checking the strings of a list many at a time.
//!
//! Short tags and lengths are ASCII, so a list of short strings is UTF-8 as a whole. Once a string is not
//! ASCII, the bytes from there on are checked in one go, and the strings among them only for their ends.

use super::{ascii_prefix, check, text};
use crate::wire::span::Span;

/// A part of a buffer that is known to be UTF-8.
#[derive(Clone)]
pub struct Stretch<'a> {
    buffer: &'a [u8],
    start: usize,
    text: &'a str,
}

impl<'a> Stretch<'a> {
    #[inline(always)]
    pub(crate) fn new(buffer: &'a [u8]) -> Self {
        Self {
            buffer,
            start: 0,
            text: "",
        }
    }

    /// The string at `span`, if it lies in the buffer and is UTF-8.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn check(&mut self, span: Span) -> Option<&'a str> {
        let within = |at: usize| at.wrapping_sub(self.start);
        let known = self.text.get(within(span.start)..within(span.end));
        if let Some(string) = known.or_else(|| ascii_prefix(self.buffer, span)) {
            return Some(string);
        }
        (self.start, self.text) = (span.start, text::valid_from(self.buffer, span.start));
        (self.text.get(..span.len())).or_else(|| check(self.buffer, span))
    }
}
