//! The field that a JSON value is meant for.

use super::json::Json;
use super::scalar;
use crate::json::error::Error;
use crate::json::special::{is_enum, is_null_enum};
use crate::schema::{Field, MessageRef};

/// A field, and the message or the struct of extensions that declares it.
#[derive(Clone, Copy)]
pub(super) struct Target<'s> {
    pub(super) message_type: MessageRef<'s>,
    pub(super) field: &'s Field,
}

impl<'s> Target<'s> {
    pub(super) fn at(message_type: MessageRef<'s>, position: usize) -> Self {
        let field = &message_type.fields()[position];
        Self {
            message_type,
            field,
        }
    }

    /// The wire bits of a number, a bool or an enum.
    #[inline]
    pub(super) fn bits(self, json: Json<'_>) -> Option<u64> {
        let Self {
            message_type,
            field,
        } = self;
        let plain = || scalar::bits(field.ty, json.token);
        if !is_enum(self.field) {
            return plain();
        }
        if json.is_null() {
            return is_null_enum(message_type, field).then_some(0);
        }
        let named = json
            .as_str()
            .and_then(|name| message_type.enum_of(field).number_of(name));
        (named.map(|number| i64::from(number) as u64))
            .or_else(|| plain().filter(|&bits| message_type.admits(field, bits)))
    }

    #[cold]
    pub(super) fn refuse(self, json: Json<'_>) -> Error {
        if is_enum(self.field) {
            json.instead_of(format_args!(
                "a value of {}",
                self.message_type.enum_of(self.field).name()
            ))
        } else {
            json.instead_of(scalar::describe(self.field.ty))
        }
    }
}
