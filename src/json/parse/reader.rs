//! JSON text as input: its structure. `string` and `number` read the scalars.

use alloc::string::String;
use core::fmt::Display;

use super::token::Token;
use crate::json::error::{Error, ErrorKind, Result};

pub(super) struct Reader<'t> {
    pub(super) text: &'t str,
    /// The bytes of the text, and maybe zeros after them, so that windows near its end can be read.
    pub(super) padded: &'t [u8],
    /// It lies at the start of a character.
    pub(super) pos: usize,
    /// The last string that had escapes, without them.
    pub(super) unescaped: String,
}

impl<'t> Reader<'t> {
    #[inline]
    pub(super) fn new(text: &'t str, pos: usize) -> Self {
        Self {
            text,
            padded: text.as_bytes(),
            pos,
            unescaped: String::new(),
        }
    }

    /// The byte at `pos`, or zero past the end.
    #[inline(always)]
    pub(super) fn byte(&self, pos: usize) -> u8 {
        self.text.as_bytes().get(pos).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn bytes<const N: usize>(&self, pos: usize) -> Option<&'t [u8; N]> {
        self.text
            .as_bytes()
            .get(pos..pos.wrapping_add(N))?
            .first_chunk()
    }

    /// The eight bytes from `pos` on, with zeros for those past the end.
    #[inline(always)]
    pub(super) fn word(&self, pos: usize) -> u64 {
        match self.bytes(pos) {
            Some(&word) => u64::from_le_bytes(word),
            None => last_word(self.text.as_bytes(), pos),
        }
    }

    /// Steps over white space, and gives the next byte.
    #[inline(always)]
    pub(super) fn peek(&mut self) -> u8 {
        match self.byte(self.pos) {
            ..=b' ' => self.skip_space(),
            byte => byte,
        }
    }

    #[inline(never)]
    pub(super) fn skip_space(&mut self) -> u8 {
        loop {
            match self.byte(self.pos) {
                b' ' => {
                    self.pos += (self.word(self.pos) ^ u64::from_le_bytes([b' '; 8]))
                        .trailing_zeros() as usize
                        / 8
                }
                b'\n' | b'\r' | b'\t' => self.pos += 1,
                byte => return byte,
            }
        }
    }

    #[inline(always)]
    pub(super) fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.byte(self.pos) == byte || self.peek() == byte;
        self.pos += usize::from(is_next);
        is_next
    }

    /// Fails unless only white space is left.
    #[inline]
    pub(super) fn end(&mut self) -> Result<()> {
        if self.pos < self.text.len() {
            self.skip_space();
        }
        match self.pos == self.text.len() {
            true => Ok(()),
            false => Err(self.fault("trailing characters")),
        }
    }

    /// An error of syntax at the current position.
    #[cold]
    pub(super) fn fault(&self, problem: impl Display) -> Error {
        let end = if self.pos >= self.text.len() {
            ", found the end"
        } else {
            ""
        };
        let error = Error::new(ErrorKind::Syntax, format_args!("{problem}{end}"));
        error
            .at_byte(self.pos.min(self.text.len()))
            .in_text(self.text, false)
    }

    pub(super) fn literal(
        &mut self,
        spelling: &str,
        token: Token<'static>,
    ) -> Result<Token<'static>> {
        if !self.text.as_bytes()[self.pos..].starts_with(spelling.as_bytes()) {
            return Err(self.fault("expected value"));
        }
        self.pos += spelling.len();
        Ok(token)
    }
}

#[inline(never)]
fn last_word(text: &[u8], pos: usize) -> u64 {
    let rest = text.get(pos..).unwrap_or_default();
    match text.last_chunk() {
        Some(&last) if !rest.is_empty() => u64::from_le_bytes(last) >> (8 * (8 - rest.len())),
        _ => rest
            .iter()
            .rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}
