//! Printing one value.

use super::{Output, Printer};
use crate::dynamic::Value;
use crate::json::special::is_null_enum;
use crate::json::{Error, Result};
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
            Value::Enum(number) => match message_type.enum_of(field).name_of(number) {
                Some(name) => self.out.string(name),
                None => self.out.signed(number.into()),
            },
            Value::Bytes(bytes) if field.ty == Type::Bytes => self.out.bytes(bytes),
            Value::Str(text) => self.out.string(text),
            Value::Bytes(_) => self.out.string(text_of(value)?),
            Value::Message(node) => self.message(node)?,
        }
        self.out.relieve()
    }
}

#[inline]
pub(super) fn is_zero(value: Value<'_, '_>) -> bool {
    match value {
        Value::I32(number) | Value::Enum(number) => number == 0,
        Value::I64(number) => number == 0,
        Value::U32(number) => number == 0,
        Value::U64(number) => number == 0,
        Value::F32(number) => number.to_bits() == 0,
        Value::F64(number) => number.to_bits() == 0,
        Value::Bool(truth) => !truth,
        Value::Str(text) => text.is_empty(),
        Value::Bytes(bytes) => bytes.is_empty(),
        Value::Message(_) => false,
    }
}

/// The value of a string field, also of one that the wire format does not check.
pub(super) fn text_of<'a>(value: Value<'_, 'a>) -> Result<&'a str> {
    let text = match value {
        Value::Str(text) => Some(text),
        Value::Bytes(bytes) => simdutf8::basic::from_utf8(bytes).ok(),
        _ => None,
    };
    text.ok_or_else(|| Error::data("expected a string of UTF-8, the only kind that JSON can hold"))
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
