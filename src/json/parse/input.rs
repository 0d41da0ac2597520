//! What the parser reads from.

use alloc::string::String;

use super::reader::Reader;
use super::token::Token;
use crate::json::error::{Error, Result};
use crate::json::print::{Piece, Text, double};
use crate::quoted::Quoted;

/// One JSON value. Its token is read first, and then the contents of an array or an object.
///
/// The methods that start with `eat` are short cuts: they may always decline, and then read nothing.
pub(super) trait Input {
    /// A value inside an object or an array.
    type Inner<'i>: Input;

    fn token(&mut self) -> Result<Token<'_>>;

    /// Whether the token will be `null`.
    fn is_null(&mut self) -> bool;

    /// The next key of the open object, or `None` at its end.
    fn key(&mut self, is_first: bool) -> Result<Option<&str>>;

    /// Lets `read` take the value after a key.
    fn value(&mut self, read: impl FnMut(&mut Self::Inner<'_>) -> Result<()>) -> Result<()>;

    /// Lets `read` take the next element of the open array, and says whether there was one.
    fn element(
        &mut self,
        is_first: bool,
        read: impl FnMut(&mut Self::Inner<'_>) -> Result<()>,
    ) -> Result<bool>;

    /// Lets `read` take the whole of an object as text, of which this has read the first key.
    /// `start` is the [`Input::position`] before that object. Values may nest `levels` deep.
    fn again(
        &mut self,
        start: usize,
        levels: usize,
        read: impl FnOnce(&mut Reader<'_>) -> Result<()>,
    ) -> Result<()>;

    fn position(&self) -> usize {
        0
    }

    /// Lets `read` have itself, if it is text.
    #[inline(always)]
    fn with_reader<T>(&mut self, _read: impl FnOnce(&mut Reader<'_>) -> T) -> Option<T> {
        None
    }

    /// Reads the token if it is an integer, with or without quotes.
    #[inline(always)]
    fn eat_integer(&mut self, _bits: impl FnOnce(i128) -> Option<u64>) -> Option<u64> {
        None
    }

    /// Reads the token if it is a string.
    #[inline(always)]
    fn eat_string(&mut self) -> Option<&[u8]> {
        None
    }

    /// Reads the token, which must start an object.
    #[inline(always)]
    fn open_object(&mut self) -> Result<()> {
        self.token()?.expect(Token::Object)
    }

    /// Reads the token, which must start an array.
    #[inline(always)]
    fn open_array(&mut self) -> Result<()> {
        self.token()?.expect(Token::Array)
    }
}

impl Input for Reader<'_> {
    type Inner<'i> = Self;

    #[inline(never)]
    fn token(&mut self) -> Result<Token<'_>> {
        match self.peek() {
            b'"' => self.string().map(Token::Str),
            b'-' | b'0'..=b'9' => self.number(),
            b'{' => self.literal("{", Token::Object),
            b'[' => self.literal("[", Token::Array),
            b't' => self.literal("true", Token::Bool(true)),
            b'f' => self.literal("false", Token::Bool(false)),
            _ => self.literal("null", Token::Null),
        }
    }

    #[inline(always)]
    fn is_null(&mut self) -> bool {
        self.peek() == b'n'
    }

    #[inline]
    fn key(&mut self, is_first: bool) -> Result<Option<&str>> {
        if is_first || !self.eat(b',') {
            if self.eat(b'}') {
                return Ok(None);
            } else if !is_first {
                return Err(self.fault("expected `,` or `}`"));
            }
        }
        self.quoted_key().map(Some)
    }

    #[inline(always)]
    fn value(&mut self, mut read: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        read(self)
    }

    #[inline(always)]
    fn element(
        &mut self,
        is_first: bool,
        mut read: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<bool> {
        if is_first || !self.eat(b',') {
            if self.eat(b']') {
                return Ok(false);
            } else if !is_first {
                return Err(self.fault("expected `,` or `]`"));
            }
        }
        read(self).map(|()| true)
    }

    fn again(
        &mut self,
        start: usize,
        _: usize,
        read: impl FnOnce(&mut Reader<'_>) -> Result<()>,
    ) -> Result<()> {
        self.pos = start;
        read(self)
    }

    fn position(&self) -> usize {
        self.pos
    }

    #[inline(always)]
    fn with_reader<T>(&mut self, read: impl FnOnce(&mut Reader<'_>) -> T) -> Option<T> {
        Some(read(self))
    }

    #[inline(always)]
    fn eat_integer(&mut self, bits: impl FnOnce(i128) -> Option<u64>) -> Option<u64> {
        let (number, end) = self.plain_integer()?;
        bits(number).inspect(|_| self.pos = end)
    }

    #[inline(always)]
    fn eat_string(&mut self) -> Option<&[u8]> {
        let (start, end) = self.plain_string()?;
        self.pos = end + 1;
        self.text.as_bytes().get(start..end)
    }

    #[inline(always)]
    fn open_object(&mut self) -> Result<()> {
        match self.eat(b'{') {
            true => Ok(()),
            false => self.token()?.expect(Token::Object),
        }
    }

    #[inline(always)]
    fn open_array(&mut self) -> Result<()> {
        match self.eat(b'[') {
            true => Ok(()),
            false => self.token()?.expect(Token::Array),
        }
    }
}

/// Reads a value that may nest `levels` deep, and forgets it. With `PATHS` an error has its path,
/// which costs a copy of each key.
pub(super) fn skip<const PATHS: bool>(input: &mut impl Input, levels: usize) -> Result<()> {
    let is_object = match input.token()? {
        Token::Object => true,
        Token::Array => false,
        _ => return Ok(()),
    };
    let levels = levels.checked_sub(1).ok_or_else(Error::too_deep)?;
    for count in 0_usize.. {
        if is_object {
            let Some(key) = input.key(count == 0)? else {
                break;
            };
            let key = PATHS.then(|| String::from(key));
            (input.value(|input| skip::<PATHS>(input, levels)))
                .map_err(|error| below_key(error, key))?;
        } else if !(input.element(count == 0, |input| skip::<PATHS>(input, levels)))
            .map_err(|error| if PATHS { error.at(count) } else { error })?
        {
            break;
        }
    }
    Ok(())
}

#[cold]
fn below_key(error: Error, key: Option<String>) -> Error {
    let is_name = |key: &str| {
        (1..100).contains(&key.len())
            && key
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    match key {
        Some(key) if is_name(&key) => error.within(key),
        Some(key) => error.at(Quoted(&key)),
        None => error,
    }
}

/// Writes a value that may nest `levels` deep as text.
pub(super) fn copy(input: &mut impl Input, levels: usize, out: &mut Text) -> Result<()> {
    match input.token()? {
        Token::Null => out.put(Piece::Null),
        Token::Bool(truth) => out.put(Piece::Bool(truth)),
        Token::Signed(number) => out.put(Piece::Signed(number)),
        Token::Unsigned(number) => out.bare_unsigned(number),
        Token::Double(number) => double(out, number),
        Token::Str(text) => out.put(Piece::Str(text)),
        Token::Bytes(bytes) => out.put(Piece::Base64(bytes)),
        Token::Object => {
            out.put(Piece::OpenObject(0));
            copy_members(input, true, levels, out)?;
        }
        Token::Array => {
            let (levels, mut is_first) = (levels.checked_sub(1).ok_or_else(Error::too_deep)?, true);
            out.put(Piece::OpenArray(0));
            while input.element(is_first, |input| copy(input, levels, out))? {
                is_first = false;
            }
            out.put(Piece::CloseArray);
        }
    }
    Ok(())
}

/// As [`copy`], for the rest of the open object.
pub(super) fn copy_members(
    input: &mut impl Input,
    mut is_first: bool,
    levels: usize,
    out: &mut Text,
) -> Result<()> {
    let levels = levels.checked_sub(1).ok_or_else(Error::too_deep)?;
    while let Some(key) = input.key(core::mem::take(&mut is_first))? {
        out.key(Piece::Str(key));
        input.value(|input| copy(input, levels, out))?;
    }
    out.put(Piece::CloseObject);
    Ok(())
}
