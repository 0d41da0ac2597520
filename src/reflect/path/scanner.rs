//! Reading the text of a path or a filter.

use alloc::{format, string::String, vec::Vec};
use core::fmt::Display;

use crate::quoted::Quoted;
use crate::reflect::Error;

/// A text, and how far it has been read.
#[derive(Clone, Copy)]
pub(in crate::reflect) struct Scanner<'t> {
    /// What the text is, for errors: "path", "filter" or "selection".
    role: &'static str,
    text: &'t str,
    pub(in crate::reflect) position: usize,
}

/// A value as it is written, before the type of a field gives it a meaning.
pub(in crate::reflect) struct Literal {
    pub(in crate::reflect) position: usize,
    /// Without quotes, and with escapes undone.
    pub(in crate::reflect) bytes: Vec<u8>,
    /// Where `bytes` has a `*` that was not escaped.
    pub(in crate::reflect) stars: Vec<usize>,
    pub(in crate::reflect) is_quoted: bool,
}

impl Literal {
    /// Empty if it is not UTF-8, which no number, name or time is.
    pub(in crate::reflect) fn text(&self) -> &str {
        core::str::from_utf8(&self.bytes).unwrap_or_default()
    }

    /// A whole number in decimal, or in hex after `0x`.
    pub(in crate::reflect) fn integer(&self) -> Option<i128> {
        let text = self.text();
        let (sign, digits) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        match digits.strip_prefix("0x") {
            Some(hex) if hex.starts_with('+') => None,
            Some(hex) => Some(sign * i128::from(u64::from_str_radix(hex, 16).ok()?)),
            None => text.parse().ok(),
        }
    }
}

impl<'t> Scanner<'t> {
    pub(in crate::reflect) fn new(role: &'static str, text: &'t str) -> Self {
        Self {
            role,
            text,
            position: 0,
        }
    }

    pub(in crate::reflect) fn rest(&self) -> &'t str {
        &self.text[self.position..]
    }

    /// Says whether anything follows the spaces.
    pub(in crate::reflect) fn skip_spaces(&mut self) -> bool {
        self.take_while(char::is_whitespace);
        !self.rest().is_empty()
    }

    pub(in crate::reflect) fn eat(&mut self, mark: &str) -> bool {
        let is_there = self.rest().starts_with(mark);
        self.position += if is_there { mark.len() } else { 0 };
        is_there
    }

    pub(in crate::reflect) fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'t str {
        let rest = self.rest();
        let len = rest.find(|letter| !belongs(letter)).unwrap_or(rest.len());
        self.position += len;
        &rest[..len]
    }

    /// A name, which may be empty.
    pub(in crate::reflect) fn name(&mut self) -> &'t str {
        self.take_while(|letter| letter.is_alphanumeric() || letter == '_')
    }

    /// Steps over `mark`, which must come next.
    pub(in crate::reflect) fn expect(&mut self, mark: &str) -> Result<(), Error> {
        match self.eat(mark) {
            true => Ok(()),
            false => Err(self.expected(format_args!("`{mark}`"))),
        }
    }

    /// A string in quotes, or else the letters that `is_bare` takes.
    pub(in crate::reflect) fn literal(
        &mut self,
        is_bare: impl Fn(char) -> bool,
    ) -> Result<Literal, Error> {
        let mut literal = Literal {
            position: self.position,
            bytes: Vec::new(),
            stars: Vec::new(),
            is_quoted: true,
        };
        let Some(quote) = ["\"", "'"].into_iter().find(|quote| self.eat(quote)) else {
            let word = self.take_while(is_bare);
            if word.is_empty() {
                return Err(self.expected("a value"));
            }
            (literal.bytes, literal.is_quoted) = (word.into(), false);
            literal.stars = word.match_indices('*').map(|found| found.0).collect();
            return Ok(literal);
        };
        while !self.eat(quote) {
            let Some(letter) = self.letter() else {
                return Err(self.mistake(literal.position, "a quote that is not closed"));
            };
            match letter {
                '\\' => self.escape(&mut literal.bytes)?,
                _ => {
                    literal
                        .stars
                        .extend((letter == '*').then_some(literal.bytes.len()));
                    literal
                        .bytes
                        .extend(letter.encode_utf8(&mut [0; 4]).bytes());
                }
            }
        }
        Ok(literal)
    }

    fn letter(&mut self) -> Option<char> {
        let letter = self.rest().chars().next()?;
        self.position += letter.len_utf8();
        Some(letter)
    }

    /// Reads what follows a backslash.
    fn escape(&mut self, out: &mut Vec<u8>) -> Result<(), Error> {
        let position = self.position - 1;
        let is_octal = { *self }.digits(3, 8).is_some();
        let letter = match self.letter() {
            Some('n') => Some('\n'),
            Some('r') => Some('\r'),
            Some('t') => Some('\t'),
            Some('b') => Some('\x08'),
            Some('f') => Some('\x0c'),
            // Text format has three octal digits for a byte.
            Some(first @ '0'..='3') if is_octal => {
                let byte = self.digits(2, 8).unwrap_or_default() as u8;
                out.push(((first as u8 - b'0') << 6) | byte);
                return Ok(());
            }
            Some('0') => Some('\0'),
            Some('u') => self.code_point(),
            Some('x') => match self.digits(2, 16) {
                Some(byte) => {
                    out.push(byte as u8);
                    return Ok(());
                }
                None => None,
            },
            other => other.filter(|letter| "\\\"'*/".contains(*letter)),
        };
        let letter = letter.ok_or_else(|| self.mistake(position, "an invalid escape"))?;
        out.extend(letter.encode_utf8(&mut [0; 4]).bytes());
        Ok(())
    }

    /// Reads what follows `\u`, as JSON or Rust writes it.
    fn code_point(&mut self) -> Option<char> {
        if self.eat("{") {
            let digits = self.take_while(|letter| letter.is_ascii_hexdigit());
            let number = u32::from_str_radix(digits, 16).ok();
            return char::from_u32(number.filter(|_| self.eat("}"))?);
        }
        let first = self.digits(4, 16)?;
        char::from_u32(first).or_else(|| {
            let second = self.eat("\\u").then(|| self.digits(4, 16))??;
            char::decode_utf16([first as u16, second as u16])
                .next()?
                .ok()
        })
    }

    fn digits(&mut self, count: usize, radix: u32) -> Option<u32> {
        (0..count).try_fold(0, |sum, _| {
            Some(sum * radix + self.letter()?.to_digit(radix)?)
        })
    }

    /// The error for finding something else than `what` here.
    pub(in crate::reflect) fn expected(&self, what: impl Display) -> Error {
        let mut words = self.rest().split(char::is_whitespace);
        match (self.rest(), words.next().unwrap_or_default()) {
            ("", _) => self.mistake(self.position, format_args!("expected {what}")),
            (_, "") => self.mistake(
                self.position,
                format_args!("expected {what}, found a space"),
            ),
            (_, word) => {
                let found = Quoted(word);
                self.mistake(
                    self.position,
                    format_args!("expected {what}, found {found}"),
                )
            }
        }
    }

    pub(in crate::reflect) fn mistake(&self, position: usize, problem: impl Display) -> Error {
        let (role, column) = (self.role, self.text[..position].chars().count() + 1);
        Error::in_text(
            position,
            format_args!("column {column} of the {role}: {problem}"),
        )
    }

    /// The error for a name that `owner` lacks. It offers the most similar of the `known` ones.
    pub(in crate::reflect) fn unknown<'k>(
        &self,
        position: usize,
        (owner, kind, name): (&str, &str, &str),
        known: impl Iterator<Item = &'k str>,
    ) -> Error {
        // Cutting the names bounds the quadratic time of comparing them.
        let folded = |name: &str| name.chars().take(64).collect::<String>().to_lowercase();
        let wanted = folded(name);
        let likeness = |known: &&str| (strsim::jaro_winkler(&wanted, &folded(known)) * -1e6) as i32;
        let problem = format!("{owner} has no {kind} {}", Quoted(name));
        match known.min_by_key(likeness) {
            Some(nearest) => self.mistake(
                position,
                format_args!("{problem}; the nearest is {}", Quoted(nearest)),
            ),
            None => self.mistake(position, problem),
        }
    }
}
