//! Reading the strings of JSON text.

use super::reader::Reader;
use crate::json::error::Result;
use crate::json::escape::{is_reserved, mask_of, reserved_in};
use crate::wire::high_bits::WINDOW;

impl Reader<'_> {
    /// The position of the first quote, backslash or control character from `pos` on, or of the end.
    #[inline(always)]
    fn next_reserved(&self, mut pos: usize) -> usize {
        while let Some(window) = self.bytes(pos) {
            match mask_of(window, is_reserved) {
                0 => pos += WINDOW,
                mask => return pos + mask.trailing_zeros() as usize,
            }
        }
        loop {
            match reserved_in(self.word(pos)) {
                0 => pos += 8,
                mask => return pos + mask.trailing_zeros() as usize / 8,
            }
        }
    }

    /// Where the next token's contents start and end, if it is a string with no escapes.
    #[inline(always)]
    pub(super) fn plain_string(&self) -> Option<(usize, usize)> {
        if self.byte(self.pos) != b'"' {
            return None;
        }
        let end = self.next_reserved(self.pos + 1);
        (self.byte(end) == b'"').then_some((self.pos + 1, end))
    }

    /// Reads a string, whose quote comes next.
    #[inline]
    pub(super) fn string(&mut self) -> Result<&str> {
        let Some((start, end)) = self.plain_string() else {
            self.unescape()?;
            return Ok(&self.unescaped);
        };
        self.pos = end + 1;
        Ok(&self.text[start..end])
    }

    /// Reads a key and its colon.
    #[inline]
    pub(super) fn quoted_key(&mut self) -> Result<&str> {
        if self.peek() != b'"' {
            return Err(self.fault("expected a key in quotes"));
        }
        let plain = self.plain_string();
        match plain {
            Some((_, end)) => self.pos = end + 1,
            None => self.unescape()?,
        }
        if self.peek() != b':' {
            return Err(self.fault("expected `:`"));
        }
        self.pos += 1;
        Ok(plain.map_or(&self.unescaped, |(start, end)| &self.text[start..end]))
    }

    #[inline(never)]
    fn unescape(&mut self) -> Result<()> {
        self.unescaped.clear();
        self.pos += 1;
        loop {
            let end = self.next_reserved(self.pos);
            self.unescaped.push_str(&self.text[self.pos..end]);
            self.pos = end;
            let letter = match (self.byte(end), self.byte(end + 1)) {
                (b'"', _) => break,
                (b'\\', byte @ (b'"' | b'\\' | b'/')) => byte.into(),
                (b'\\', b'b') => '\x08',
                (b'\\', b'f') => '\x0c',
                (b'\\', b'n') => '\n',
                (b'\\', b'r') => '\r',
                (b'\\', b't') => '\t',
                (b'\\', b'u') => self.code_point()?,
                (b'\\', _) => return Err(self.fault("invalid escape")),
                _ if end == self.text.len() => return Err(self.fault("expected a closing quote")),
                _ => return Err(self.fault("control character in a string")),
            };
            self.unescaped.push(letter);
            self.pos += 2;
        }
        self.pos += 1;
        Ok(())
    }

    /// Reads `\u` and four digits, or a surrogate pair of those, except for the last two bytes.
    fn code_point(&mut self) -> Result<char> {
        let unit = |pos| match self.bytes::<6>(pos)? {
            [b'\\', b'u', digits @ ..] => (digits.iter()).try_fold(0, |unit, &digit| {
                Some(unit * 16 + char::from(digit).to_digit(16)? as u16)
            }),
            _ => None,
        };
        let first = unit(self.pos).ok_or_else(|| self.fault("invalid escape"))?;
        let second = core::iter::once_with(|| unit(self.pos + 6)).flatten();
        let letter = char::decode_utf16([first].into_iter().chain(second))
            .next()
            .and_then(Result::ok);
        let letter = letter.ok_or_else(|| self.fault("lone surrogate in an escape"))?;
        self.pos += 6 * letter.len_utf16() - 2;
        Ok(letter)
    }
}
