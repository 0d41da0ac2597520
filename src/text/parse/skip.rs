//! Passing over a field that is reserved or unknown. Its text must still be well formed.

use alloc::vec::Vec;

use super::scanner::Scanner;
use crate::encode::writer::Overflow;
use crate::text::error::{ErrorKind, Result};

impl Scanner<'_> {
    /// Takes all that follows a field's name. It may hold `depth` levels of messages.
    pub(super) fn skip_values(&mut self, depth: u16) -> Result<()> {
        let has_colon = self.eat(b':');
        if !self.eat(b'[') {
            return self.skip_value(has_colon, depth);
        }
        let mut is_first = true;
        while self.next_element(core::mem::take(&mut is_first))? {
            self.skip_value(has_colon, depth)?;
        }
        Ok(())
    }

    fn skip_value(&mut self, has_colon: bool, depth: u16) -> Result<()> {
        let Some(close) = self.open_message() else {
            return match has_colon {
                true => self.skip_scalar(),
                false => Err(self.expected(ErrorKind::Syntax, "`:` or `{`")),
            };
        };
        let depth = depth.checked_sub(1).ok_or(Overflow::Depth)?;
        while !self.eat(close) {
            if self.identifier().is_none()
                && self.bracketed()?.is_none()
                && self.number()?.is_none()
            {
                return Err(self.expected_field(Some(close)));
            }
            self.skip_values(depth)?;
            self.end_field();
        }
        Ok(())
    }

    fn skip_scalar(&mut self) -> Result<()> {
        if self.strings(&mut Vec::new())?.is_some() {
            return Ok(());
        }
        self.eat(b'-');
        match self.number()?.is_some() || self.identifier().is_some() {
            true => Ok(()),
            false => Err(self.expected(ErrorKind::Syntax, "a value")),
        }
    }

    /// The error for a next token that neither starts a field nor ends the message.
    #[cold]
    pub(super) fn expected_field(&self, close: Option<u8>) -> crate::text::Error {
        let wanted = match close {
            Some(b'}') => "a field name or `}`",
            Some(_) => "a field name or `>`",
            None => "a field name",
        };
        self.expected(ErrorKind::Syntax, wanted)
    }
}
