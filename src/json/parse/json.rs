//! Reading the values on a tape.

use core::{fmt, iter};

use super::tape::{Tape, Token};
use crate::json::error::{Error, Result};

/// One value: its own token, and the way to those inside it.
#[derive(Clone, Copy)]
pub(super) struct Json<'t> {
    pub(super) token: Token<'t>,
    tape: &'t Tape<'t>,
    position: usize,
}

impl<'t> Json<'t> {
    #[inline]
    pub(super) fn at(tape: &'t Tape<'t>, position: usize) -> Self {
        let token = tape.get(position);
        Self {
            token,
            tape,
            position,
        }
    }

    pub(super) fn is_null(self) -> bool {
        matches!(self.token, Token::Null)
    }

    pub(super) fn as_str(self) -> Option<&'t str> {
        match self.token {
            Token::Str(text) => Some(text),
            _ => None,
        }
    }

    /// Where each item starts, in the `len` tokens inside this value. An item is `keys` keys, none
    /// or one, and then a value.
    #[inline]
    fn items(self, len: usize, keys: usize) -> impl Iterator<Item = usize> + Clone {
        let (tape, mut next) = (self.tape, self.position + 1);
        let end = next + len;
        iter::from_fn(move || {
            let start = (next < end).then_some(next)?;
            next = tape.end_of(start + keys);
            Some(start)
        })
    }

    pub(super) fn elements(self) -> Result<impl Iterator<Item = Self>> {
        match self.token {
            Token::Array(len) => Ok(self
                .items(len, 0)
                .map(move |position| Self::at(self.tape, position))),
            _ => Err(self.instead_of("an array")),
        }
    }

    pub(super) fn members(self) -> Result<impl Iterator<Item = (&'t str, Self)>> {
        Ok(self
            .member_positions()?
            .map(move |position| self.member_at(position)))
    }

    /// The position on the tape of each key of this object.
    pub(super) fn member_positions(self) -> Result<impl Iterator<Item = usize> + Clone> {
        match self.token {
            Token::Object(len) => Ok(self.items(len, 1)),
            _ => Err(self.instead_of("an object")),
        }
    }

    /// The key at one of the [`member_positions`](Self::member_positions).
    #[inline]
    pub(super) fn key_at(self, position: usize) -> &'t str {
        Self::at(self.tape, position).as_str().unwrap_or_default()
    }

    /// That key, and its value.
    #[inline]
    pub(super) fn member_at(self, position: usize) -> (&'t str, Self) {
        (self.key_at(position), Self::at(self.tape, position + 1))
    }

    /// The error for finding this value where another was expected.
    #[cold]
    pub(super) fn instead_of(self, expected: impl fmt::Display) -> Error {
        Error::data(format_args!("expected {expected}, found {}", self.token))
    }
}
