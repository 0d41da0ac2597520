//! The tokens of the text. Between calls the scanner stands at the start of one, or at the end.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use super::octal;
use crate::quoted::Quoted;
use crate::spelling::escape::{Escapes, unescape};
use crate::spelling::number::{self, Number};
use crate::text::error::{Error, ErrorKind, Result};
use crate::text::names::is_url_byte;

/// After this many bytes of a string with escapes, the rest is read in blocks.
const LONG: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Scanner<'t> {
    text: &'t str,
    pub(super) pos: usize,
}

impl<'t> Scanner<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        let mut scanner = Self { text, pos: 0 };
        scanner.advance(0);
        scanner
    }

    #[inline(always)]
    fn rest(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.pos..]
    }

    #[inline(always)]
    pub(super) fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.pos).copied()
    }

    /// Moves past `len` bytes, and the space and the comments after them.
    #[inline(always)]
    fn advance(&mut self, len: usize) {
        self.pos += len;
        loop {
            match self.peek() {
                Some(b' ' | b'\t'..=b'\r') => self.pos += 1,
                Some(b'#') => self.skip_comment(),
                _ => return,
            }
            // Indentation is much of a text, so it goes up to eight spaces at a time.
            if let Some(&word) = self.rest().first_chunk() {
                let others = u64::from_le_bytes(word) ^ u64::from_le_bytes([b' '; 8]);
                self.pos += others.trailing_zeros() as usize / 8;
            }
        }
    }

    #[inline(never)]
    fn skip_comment(&mut self) {
        self.pos += memchr::memchr(b'\n', self.rest()).unwrap_or(self.rest().len());
    }

    /// Takes this punctuation if it is next.
    #[inline(always)]
    pub(super) fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        if is_next {
            self.advance(1);
        }
        is_next
    }

    /// Takes the opening bracket of a message, and gives the closing one.
    #[inline]
    pub(super) fn open_message(&mut self) -> Option<u8> {
        match self.eat(b'{') {
            true => Some(b'}'),
            false => self.eat(b'<').then_some(b'>'),
        }
    }

    /// Takes the `;` or the `,` that may follow a field.
    #[inline(always)]
    pub(super) fn end_field(&mut self) {
        if let Some(b';' | b',') = self.peek() {
            self.advance(1);
        }
    }

    /// Takes what lies before an element of a list, or the list's end. Says whether an element follows.
    #[inline]
    pub(super) fn next_element(&mut self, is_first: bool) -> Result<bool> {
        match self.eat(b']') {
            true => Ok(false),
            false if is_first || self.eat(b',') => Ok(true),
            false => Err(self.expected(ErrorKind::Syntax, "`,` or `]`")),
        }
    }

    /// Takes this identifier if it is next. That is faster than finding the end of any.
    #[inline(always)]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        let rest = self.rest();
        let is_next = rest
            .get(word.len())
            .is_some_and(|&after| !is_word_byte(after))
            && rest.starts_with(word.as_bytes());
        if is_next {
            self.advance(word.len());
        }
        is_next
    }

    #[inline]
    pub(super) fn identifier(&mut self) -> Option<&'t str> {
        self.peek()
            .filter(|&first| is_word_byte(first) && !first.is_ascii_digit())?;
        let len = self
            .rest()
            .iter()
            .take_while(|&&byte| is_word_byte(byte))
            .count();
        let word = &self.text[self.pos..self.pos + len];
        self.advance(len);
        Some(word)
    }

    /// Takes the name of an extension or the URL of a type, if one is next, and gives it with its
    /// brackets. Space and comments inside it do not count.
    pub(super) fn bracketed(&mut self) -> Result<Option<String>> {
        if !self.eat(b'[') {
            return Ok(None);
        }
        let mut name = String::from("[");
        while let Some(byte) = self.peek().filter(|&byte| is_url_byte(byte)) {
            name.push(byte.into());
            self.advance(1);
        }
        if name.len() == 1 {
            return Err(self.expected(ErrorKind::Syntax, "the name of an extension, or a type URL"));
        }
        if !self.eat(b']') {
            return Err(self.expected(ErrorKind::Syntax, "`]`"));
        }
        Ok(Some(name + "]"))
    }

    /// Takes a number, if one is next, and gives it with its text.
    #[inline(always)]
    pub(super) fn number(&mut self) -> Result<Option<(Number, &'t str)>> {
        let ([b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]) = self.rest() else {
            return Ok(None);
        };
        let (number, len) =
            number::scan(self.rest()).map_err(|wanted| self.expected(ErrorKind::Syntax, wanted))?;
        let text = &self.text[self.pos..self.pos + len];
        self.advance(len);
        Ok(Some((number, text)))
    }

    /// Takes one or more strings, if they are next, and joins them. Only escapes or a second string
    /// need `scratch`; without those the flag says that the bytes are known to be UTF-8.
    #[inline]
    pub(super) fn strings<'r>(
        &mut self,
        scratch: &'r mut Vec<u8>,
    ) -> Result<Option<(&'r [u8], bool)>>
    where
        't: 'r,
    {
        let [quote @ (b'"' | b'\''), inside @ ..] = self.rest() else {
            return Ok(None);
        };
        let end =
            memchr::memchr3(*quote, b'\\', b'\n', inside).filter(|&end| inside[end] == *quote);
        scratch.clear();
        if let Some(end) = end {
            self.advance(end + 2);
            if !matches!(self.peek(), Some(b'"' | b'\'')) {
                return Ok(Some((&inside[..end], true)));
            }
            scratch.extend_from_slice(&inside[..end]);
        }
        while let Some(quote @ (b'"' | b'\'')) = self.peek() {
            self.escaped_string(quote, scratch)?;
        }
        Ok(Some((scratch, false)))
    }

    #[inline(never)]
    fn escaped_string(&mut self, quote: u8, out: &mut Vec<u8>) -> Result<()> {
        let (text, mut pos) = (self.text.as_bytes(), self.pos + 1);
        loop {
            if pos > self.pos + LONG {
                pos = octal::take(text, pos, quote, out);
            }
            match text.get(pos) {
                Some(b'\\') => match unescape(&text[pos + 1..], Escapes::Strict, out) {
                    Ok(len) => pos += len,
                    Err(wanted) => {
                        return Err(Error::new(
                            ErrorKind::Syntax,
                            format_args!("expected {wanted}"),
                        )
                        .at_byte(pos));
                    }
                },
                Some(&byte) if byte == quote => break,
                None | Some(b'\n') => {
                    let problem = "expected this string to end on its line";
                    return Err(Error::new(ErrorKind::Syntax, problem).at_byte(self.pos));
                }
                Some(&byte) => out.push(byte),
            }
            pos += 1;
        }
        self.advance(pos + 1 - self.pos);
        Ok(())
    }

    /// The error for finding the next token where something else is wanted.
    #[cold]
    pub(super) fn expected(&self, kind: ErrorKind, wanted: impl Display) -> Error {
        let rest = &self.text[self.pos..];
        let is_part = |letter: char| letter.is_ascii_alphanumeric() || "_.+-".contains(letter);
        let word = rest
            .find(|letter| !is_part(letter))
            .map_or(rest, |end| &rest[..end]);
        let found = match rest.chars().next() {
            None => "the end of the text".into(),
            Some(quote @ ('"' | '\'')) => {
                let inside = rest[1..].split([quote, '\n']).next();
                alloc::format!("the string {}", Quoted(inside.unwrap_or_default()))
            }
            Some(letter) if word.is_empty() => alloc::format!("`{}`", letter.escape_debug()),
            Some(_) => alloc::format!("`{word:.120}`"),
        };
        Error::new(kind, format_args!("expected {wanted}, found {found}")).at_byte(self.pos)
    }
}

#[inline(always)]
fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
