//! What the parser reads from.

use alloc::string::String;
use core::fmt;

use super::reader::Reader;
use crate::json::error::{Error, Result};
use crate::json::print::{Output, Piece, Text, double};
use crate::quoted::Quoted;

/// A scalar, or the start of an array or an object.
#[derive(Clone, Copy)]
pub(super) enum Token<'t> {
    Null,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Double(f64),
    Str(&'t str),
    /// Only formats other than JSON have these.
    Bytes(&'t [u8]),
    Array,
    Object,
}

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

impl Token<'_> {
    pub(super) fn expect(self, wanted: Token<'_>) -> Result<()> {
        match core::mem::discriminant(&self) == core::mem::discriminant(&wanted) {
            true => Ok(()),
            false => Err(self.instead_of(wanted)),
        }
    }

    /// The error for finding this where another value was expected.
    #[cold]
    pub(super) fn instead_of(self, expected: impl fmt::Display) -> Error {
        Error::data(format_args!("expected {expected}, found {self}"))
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(truth) => truth.fmt(f),
            Self::Signed(number) => number.fmt(f),
            Self::Unsigned(number) => number.fmt(f),
            Self::Double(number) => write!(f, "{number:?}"),
            Self::Str(text) => Quoted(text).fmt(f),
            Self::Bytes(_) => f.write_str("bytes"),
            Self::Array => f.write_str("an array"),
            Self::Object => f.write_str("an object"),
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
