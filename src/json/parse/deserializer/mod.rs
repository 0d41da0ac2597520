//! A serde deserializer as input.
//!
//! The parser pulls tokens, while serde pushes each value into a visitor. So the parser's step for a
//! value runs inside that visitor, as a closure. Every deserializer is hidden behind one `dyn` trait,
//! which also compiles the parser once for all formats.

mod contents;
mod seed;

use super::input::{Input, copy, copy_members};
use super::reader::Reader;
use super::token::Token;
use crate::json::error::{Error, Result};
use crate::json::print::{Piece, Text};

pub(super) type Read<'r> = &'r mut dyn FnMut(&mut Arrived<'_>) -> Result<()>;

/// Hands one value to `read`. An error of `read` becomes one of the deserializer's type, and is also
/// left in `fault`.
pub(super) struct Seed<'s> {
    pub(super) read: Read<'s>,
    pub(super) fault: &'s mut Option<Error>,
    /// Whether a signed zero was written `-0`. serde_json gives any other zero unsigned.
    pub(super) is_serde_json: bool,
}

/// A value that the visitor has been given.
pub(super) struct Arrived<'v> {
    token: Token<'v>,
    is_owned: bool,
    contents: &'v mut dyn Contents,
}

/// What lies inside an array or an object. A scalar has nothing.
trait Contents {
    /// The next key.
    fn key(&mut self) -> Result<Option<&str>> {
        Ok(None)
    }

    fn last_key(&self) -> &str {
        ""
    }

    /// Lets `read` take the next element, or the value after a key. Says whether there was one.
    fn next(&mut self, _read: Read<'_>) -> Result<bool> {
        Ok(false)
    }
}

impl Contents for () {}

impl Input for Arrived<'_> {
    type Inner<'i> = Arrived<'i>;

    fn token(&mut self) -> Result<Token<'_>> {
        Ok(self.token)
    }

    fn is_null(&mut self) -> bool {
        matches!(self.token, Token::Null)
    }

    fn key(&mut self, _: bool) -> Result<Option<&str>> {
        self.contents.key()
    }

    fn value(&mut self, mut read: impl FnMut(&mut Arrived<'_>) -> Result<()>) -> Result<()> {
        self.contents.next(&mut read).map(drop)
    }

    fn element(
        &mut self,
        _: bool,
        mut read: impl FnMut(&mut Arrived<'_>) -> Result<()>,
    ) -> Result<bool> {
        self.contents.next(&mut read)
    }

    fn again(
        &mut self,
        _: usize,
        levels: usize,
        read: impl FnOnce(&mut Reader<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut text = Text::default();
        text.put(Piece::OpenObject(0));
        text.key(Piece::Str(self.contents.last_key()));
        self.value(|input| copy(input, levels, &mut text))?;
        copy_members(self, false, levels, &mut text)?;
        read(&mut Reader::new(
            core::str::from_utf8(text.settled()).map_err(Error::data)?,
            0,
        ))
    }
}
