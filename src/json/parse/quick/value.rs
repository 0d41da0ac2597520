//! The steps for strings, decimals and the names of enums.

use super::scalar::{WINDOW, decimal, window};
use super::{Known, Quick, Read};
use crate::json::escape::{is_reserved, mask_of};
use crate::json::parse::scalar;
use crate::json::parse::token::Token;
use crate::json::plan::{Expected, Form};
use crate::schema::Type;

impl Quick<'_, '_, '_, '_, '_> {
    /// The wire bits of a float or a double, and how many bytes it takes.
    #[inline(never)]
    pub(super) fn decimal(
        &self,
        window: &[u8; WINDOW],
        form: Form,
        pos: usize,
    ) -> Option<(u64, usize)> {
        let (number, len) = decimal(window, |len| {
            self.reader.text.get(pos..pos + len)?.parse().ok()
        })?;
        match form {
            Form::Double => Some((number.to_bits(), len)),
            _ => Some((scalar::bits(Type::Float, Token::Double(number))?, len)),
        }
    }

    /// The contents of a string, and its closing quote.
    #[inline(always)]
    pub(super) fn string(&mut self, text: &[u8], field: &Expected, start: usize) -> Read {
        let Some(first) = window(text, start) else {
            return Some(None);
        };
        let len = mask_of(first, is_reserved).trailing_zeros() as usize;
        match first.get(len) {
            Some(b'"') => self
                .writer
                .short_bytes_after(&field.header, first, len)
                .ok()
                .map(|()| Some(start + len + 1)),
            Some(_) => Some(None),
            None => self.long_string(field, start),
        }
    }

    #[inline(never)]
    fn long_string(&mut self, field: &Expected, start: usize) -> Read {
        let (text, mut end) = (self.reader.padded, start + WINDOW);
        loop {
            match window(text, end).map(|window| mask_of(window, is_reserved)) {
                None => return Some(None),
                Some(0) => end += WINDOW,
                Some(mask) => break end += mask.trailing_zeros() as usize,
            }
        }
        if text[end] != b'"' {
            return Some(None);
        }
        self.writer
            .bytes_after(&field.header, &text[start..end])
            .ok()
            .map(|()| Some(end + 1))
    }

    /// The wire bits of an enum's name, and how many bytes it takes with its quotes.
    #[inline(never)]
    pub(super) fn enum_name(
        &mut self,
        known: &Known<'_>,
        position: usize,
        pos: usize,
    ) -> Option<(u64, usize)> {
        self.reader.pos = pos;
        let ((start, end), field) = (
            self.reader.plain_string()?,
            known.message_type.fields().get(position)?,
        );
        let number = known
            .message_type
            .enum_of(field)
            .number_in_json(self.reader.text.get(start..end)?)?;
        Some((i64::from(number) as u64, end + 1 - pos))
    }
}
