//! Reading a JSON value as a number of the field that it is meant for.

use super::json::Json;
use super::scalar;
use crate::convert::Target;
use crate::json::error::Error;
use crate::json::special::is_null_enum;

impl Target<'_> {
    /// The wire bits of a number, a bool or an enum.
    #[inline]
    pub(super) fn bits(self, json: Json<'_>) -> Option<u64> {
        let Self {
            message_type,
            field,
        } = self;
        let plain = || scalar::bits(field.ty, json.token);
        if !self.field.ty.is_enum() {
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
        if self.field.ty.is_enum() {
            json.instead_of(format_args!(
                "a value of {}",
                self.message_type.enum_of(self.field).name
            ))
        } else {
            json.instead_of(scalar::describe(self.field.ty))
        }
    }
}
