//! Printing one value.

use super::output::Output;
use super::printer::{Printer, text_of};
use crate::dynamic::Value;
use crate::json::error::Result;
use crate::json::special::is_null_enum;
use crate::schema::{Field, MessageRef, Type};

impl<'s, 'a, O: Output> Printer<'s, 'a, O> {
    /// One value of a field of `schema`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn value(
        &mut self,
        message_type: MessageRef<'s>,
        field: &Field,
        value: Value<'s, 'a>,
    ) -> Result<()> {
        match value {
            Value::I32(number) => self.out.signed(number.into()),
            Value::U32(number) => self.out.signed(number.into()),
            Value::I64(number) => self.out.quoted_signed(number),
            Value::U64(number) => self.out.quoted_unsigned(number),
            Value::F32(number) if number.is_finite() => self.out.float(number),
            Value::F64(number) if number.is_finite() => self.out.double(number),
            Value::F32(number) => self.out.string(name_of_non_finite(number.into())),
            Value::F64(number) => self.out.string(name_of_non_finite(number)),
            Value::Bool(truth) => self.out.bool(truth),
            Value::Enum(_) if is_null_enum(message_type, field) => self.out.null(),
            Value::Enum(number) if self.options.enum_numbers || self.options.otlp => {
                self.out.signed(number.into())
            }
            Value::Enum(number) => match message_type.enum_of(field).name_of(number) {
                Some(name) => self.out.string(name),
                None => self.out.signed(number.into()),
            },
            Value::Bytes(bytes) if field.ty == Type::Bytes && self.options.is_hex(field) => {
                let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
                self.scratch.clear();
                self.scratch
                    .extend(digits.flat_map(|digit| char::from_digit(digit.into(), 16)));
                self.out.string(&self.scratch);
            }
            Value::Bytes(bytes) if field.ty == Type::Bytes => self.out.bytes(bytes),
            Value::Str(text) => self.out.string(text),
            Value::Bytes(_) => self.out.string(text_of(value)?),
            Value::Message(node) => self.message(node)?,
        }
        self.out.relieve()
    }
}

fn name_of_non_finite(number: f64) -> &'static str {
    if number.is_nan() {
        "NaN"
    } else if number > 0.0 {
        "Infinity"
    } else {
        "-Infinity"
    }
}
