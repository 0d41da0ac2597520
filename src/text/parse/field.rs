//! Reading what follows the name of a field.

use super::parser::Parser;
use crate::encode::writer::{Target, Writer};
use crate::schema::Type;
use crate::text::error::{ErrorKind, Result};

impl<'s> Parser<'s, '_> {
    /// Reads one value or a list of them, and says whether any was written.
    #[inline]
    pub(super) fn field(
        &mut self,
        writer: &mut Writer<'_, '_>,
        target: Target<'s>,
    ) -> Result<bool> {
        if !self.scanner.eat(b':') && !target.field.ty.is_message() {
            let name = target.field.names.field;
            return Err(self
                .scanner
                .expected(ErrorKind::Syntax, format_args!("`:` after {name}")));
        }
        let is_list = target.field.label.is_list() && self.scanner.eat(b'[');
        let (mut is_first, mut is_set) = (true, false);
        while if is_list {
            self.scanner.next_element(is_first)?
        } else {
            is_first
        } {
            is_first = false;
            is_set |= match target.field.ty {
                Type::Message | Type::Group => self.nested(writer, target).map(|()| true)?,
                _ => self.scalar(writer, target)?,
            };
        }
        Ok(is_set)
    }

    #[inline]
    fn nested(&mut self, writer: &mut Writer<'_, '_>, target: Target<'s>) -> Result<()> {
        let start = self.scanner.pos;
        let close = (self.scanner.open_message()).ok_or_else(|| self.scanner.refuse(target))?;
        let written = writer.message(target, |writer| {
            self.message(writer, target.inner(), Some(close))
        });
        written.map_err(|error| error.at_byte(start))
    }

    /// Says whether the value was written, which an ignored value of an enum is not.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scalar(&mut self, writer: &mut Writer<'_, '_>, target: Target<'s>) -> Result<bool> {
        let (start, ty) = (self.scanner, target.field.ty);
        if !ty.is_number() {
            let is_fit = |&(bytes, is_utf8): &(&[u8], bool)| {
                is_utf8 || ty != Type::String || simdutf8::basic::from_utf8(bytes).is_ok()
            };
            let bytes = self.scanner.strings(&mut self.scratch)?.filter(is_fit);
            let bytes = bytes.ok_or_else(|| start.refuse(target))?.0;
            self.is_absent =
                self.options.own.zero_is_absent && bytes.is_empty() && !target.keeps_zero();
            writer.bytes(target, bytes)?;
        } else if let Some(bits) = self.scanner.bits(target)? {
            self.is_absent = self.options.own.zero_is_absent && bits == 0 && !target.keeps_zero();
            writer.number(target, bits)?;
        } else {
            self.scanner = start;
            let is_ignored =
                ty.is_enum() && self.options.ignore_unknown && self.skip_enum_value()?;
            return if is_ignored {
                Ok(false)
            } else {
                Err(start.refuse(target))
            };
        }
        Ok(true)
    }

    /// Takes a name or a number that an enum of a newer schema could have, if one is next.
    #[cold]
    fn skip_enum_value(&mut self) -> Result<bool> {
        Ok(self.scanner.identifier().is_some() || self.scanner.integer(Type::Int32)?.is_some())
    }
}
