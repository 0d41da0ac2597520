//! The usual case of reading an object from text, in one tight loop.
//!
//! It goes by the message's `Pattern`, keeps its position in a register, and reads whole windows of
//! bytes. A key or a value that is not in its usual form it hands to the parser's general steps. It
//! knows no error: at any fault it gives up, and the text is read again without it.

mod collection;
mod scalar;
#[cfg(test)]
mod tests;
mod value;

use self::scalar::{WINDOW, window};
use super::parser::{Aim, Parser};
use super::reader::Reader;
use crate::encode::writer::Writer;
use crate::json::escape::{mask_of, mask_of_differences};
use crate::json::plan::{Expected, Form, Pattern, Plan};
use crate::schema::MessageRef;

/// How many bytes may be read from the start of a token.
pub(super) const SLACK: usize = 2 * WINDOW;

/// The position after what was read, or `None` if that is not in its usual form and nothing was read.
/// The outer `None` gives up.
type Read = Option<Option<usize>>;

pub(super) struct Quick<'q, 'p, 't, 'w, 'v> {
    pub(super) parser: &'q mut Parser<'p>,
    pub(super) reader: &'q mut Reader<'t>,
    pub(super) writer: &'q mut Writer<'w, 'v>,
}

/// A message type with a pattern.
#[derive(Clone, Copy)]
pub(super) struct Known<'s> {
    message_type: MessageRef<'s>,
    plan: &'s Plan,
    pattern: &'s Pattern,
}

impl<'s> Known<'s> {
    #[inline(always)]
    pub(super) fn new(message_type: MessageRef<'s>, plan: &'s Plan) -> Option<Self> {
        Some(Self {
            message_type,
            plan,
            pattern: plan.pattern.as_ref()?,
        })
    }

    #[inline(always)]
    fn aim(&self, position: usize) -> Aim<'s> {
        Aim::at(self.message_type, self.plan, position)
    }

    /// The type of the messages in a field.
    #[inline(always)]
    fn inner(&self, position: usize) -> Option<Self> {
        let inner = self
            .message_type
            .message_of(self.message_type.fields().get(position)?);
        Self::new(inner, Plan::of(inner))
    }
}

/// The position of the first byte from `pos` on that is no white space, and that byte.
#[inline(always)]
fn next(reader: &mut Reader<'_>, text: &[u8], pos: usize) -> (usize, u8) {
    match text.get(pos) {
        Some(&byte @ b'!'..) => (pos, byte),
        _ => {
            reader.pos = pos;
            let byte = reader.skip_space();
            (reader.pos, byte)
        }
    }
}

/// The position after the key and its colon, if that is `key`.
#[inline(always)]
fn after_key(window: &[u8; WINDOW], pos: usize, (key, len): &([u8; WINDOW], u32)) -> Option<usize> {
    (mask_of_differences(window, key).trailing_zeros() >= *len).then(|| pos + *len as usize)
}

/// Each method takes the position of what it reads, and gives the one after that.
impl Quick<'_, '_, '_, '_, '_> {
    /// The members of an object, and its closing brace.
    #[inline(never)]
    pub(super) fn members(&mut self, known: &Known<'_>, pos: usize) -> Option<usize> {
        let (text, pattern) = (self.reader.padded, known.pattern);
        let (mut seen, mut lowest) = (0, 0);
        let (mut pos, byte) = next(self.reader, text, pos);
        if byte == b'}' {
            return (pattern.required == 0).then_some(pos + 1);
        }
        loop {
            // Keys tend to come in order, so the field after the last one is tried first.
            let guess = window(text, pos).zip(pattern.fields.get(lowest));
            let position;
            (position, pos) =
                match guess.and_then(|(window, field)| after_key(window, pos, &field.keys[0])) {
                    Some(end) => (lowest, end),
                    None => self.other_key(known, pos, lowest)?,
                };
            if let Some(field) = pattern.fields.get(position) {
                if seen & field.rivals != 0 {
                    return None;
                }
                (seen, lowest) = (seen | field.bit, position + 1);
                pos = match self.value(text, known, position, field, field.form, pos)? {
                    Some(end) => end,
                    None => self.other_field(known, position, pos)?,
                };
            }
            match next(self.reader, text, pos) {
                (end, b',') => pos = end + 1,
                (end, b'}') => {
                    return (seen & pattern.required == pattern.required).then_some(end + 1);
                }
                _ => return None,
            }
        }
    }

    /// A value of this `form`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(
        &mut self,
        text: &[u8],
        known: &Known<'_>,
        position: usize,
        field: &Expected,
        form: Form,
        pos: usize,
    ) -> Read {
        let Some(start) = window(text, pos) else {
            return Some(None);
        };
        let number = match form {
            Form::String if start[0] == b'"' => return self.string(text, field, pos + 1),
            Form::Message if start[0] == b'{' => {
                return known.inner(position).map_or(Some(None), |inner| {
                    self.message(field, &inner, pos + 1).map(Some)
                });
            }
            Form::List if start[0] == b'[' => {
                return self.elements(known, position, pos + 1).map(Some);
            }
            Form::Map if start[0] == b'{' => return self.entries(known, position, pos + 1),
            Form::Integer => scalar::integer(start, field),
            Form::Bool if start.starts_with(b"true") => Some((1, 4)),
            Form::Bool if start.starts_with(b"false") => Some((0, 5)),
            Form::Double | Form::Float => self.decimal(start, form, pos),
            Form::Enum => self.enum_name(known, position, pos),
            _ => None,
        };
        let Some((bits, len)) = number else {
            return Some(None);
        };
        self.writer
            .number_after(&field.header, bits)
            .ok()
            .map(|()| Some(pos + len))
    }

    /// Reads a key, and gives its field's position. It skips the value of an unknown key, if the
    /// options allow that, and then gives a position past all fields.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn other_key(
        &mut self,
        known: &Known<'_>,
        pos: usize,
        lowest: usize,
    ) -> Option<(usize, usize)> {
        let text = self.reader.padded;
        let pos = next(self.reader, text, pos).0;
        let hashed = window(text, pos).and_then(|window| {
            let len = (mask_of(window, |byte| byte == b'"') >> 1).trailing_zeros();
            let (position, spelling) = known.pattern.candidate(window, len as usize);
            Some((
                position,
                after_key(
                    window,
                    pos,
                    &known.pattern.fields.get(position)?.keys[spelling],
                )?,
            ))
        });
        let found = hashed.or_else(|| self.general_key(known, pos))?;
        self.parser.is_in_order &= found.0 >= lowest;
        Some(found)
    }

    #[inline(never)]
    fn general_key(&mut self, known: &Known<'_>, pos: usize) -> Option<(usize, usize)> {
        self.reader.pos = pos;
        let (options, key) = (self.parser.options, self.reader.quoted_key().ok()?);
        let found = known.plan.find(key, options.spelling());
        if found.is_none() {
            options.skips_unknown().then_some(())?;
            super::parser::skip_value(self.reader, self.writer).ok()?;
        }
        Some((found.map_or(usize::MAX, |found| found.0), self.reader.pos))
    }

    #[inline(always)]
    fn message(&mut self, field: &Expected, inner: &Known<'_>, pos: usize) -> Option<usize> {
        let start = self.writer.open_after(&field.header).ok()?;
        let end = self.members(inner, pos)?;
        self.writer
            .close_after(&field.header, start)
            .ok()
            .map(|()| end)
    }

    /// A value after white space, or one that is not in its usual form.
    #[inline(never)]
    fn other_field(&mut self, known: &Known<'_>, position: usize, pos: usize) -> Option<usize> {
        let (text, field) = (self.reader.padded, known.pattern.fields.get(position)?);
        let start = next(self.reader, text, pos).0;
        if start > pos {
            if let Some(end) = self.value(text, known, position, field, field.form, start)? {
                return Some(end);
            }
        }
        self.reader.pos = start;
        let is_set = self
            .parser
            .field(self.reader, self.writer, known.aim(position))
            .ok()?;
        self.writer.end_run().ok()?;
        (is_set || known.pattern.required & field.bit == 0).then_some(self.reader.pos)
    }
}
