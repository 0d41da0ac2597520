//! Recognising the well-known types, whose JSON is not an object of their fields.

use super::error::{Error, ErrorKind, Result};
use crate::format::find_type;
use crate::quoted::Quoted;
use crate::schema::{Field, MessageRef};
use crate::well_known::tables::has_well_known_fields;

const PACKAGE: &str = "google.protobuf.";

/// The key for the bytes of an `Any` whose type is not known. No field has it by default.
pub(super) const OPAQUE_KEY: &str = "@value";

/// The JSON form of a well-known type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Special {
    Any,
    Duration,
    FieldMask,
    Timestamp,
    Value,
    /// That of its only field: a wrapper, `Struct` or `ListValue`.
    Transparent,
}

impl Special {
    /// The form of this type. One with a well-known name but other fields is an ordinary message,
    /// so the code for each form can rely on the fields.
    pub(super) fn of(message_type: MessageRef<'_>) -> Option<Self> {
        let special = match message_type.name().strip_prefix(PACKAGE)? {
            "Any" => Self::Any,
            "Duration" => Self::Duration,
            "FieldMask" => Self::FieldMask,
            "Timestamp" => Self::Timestamp,
            "Value" => Self::Value,
            "Empty" => return None,
            _ => Self::Transparent,
        };
        has_well_known_fields(message_type).then_some(special)
    }
}

/// Whether the field's type is the enum whose JSON is `null`.
pub(super) fn is_null_enum(message_type: MessageRef<'_>, field: &Field) -> bool {
    field.ty.is_enum()
        && message_type.enum_of(field).name.strip_prefix(PACKAGE) == Some("NullValue")
}

/// The type of the message in an `Any`, whose own type is `any`.
pub(super) fn resolve<'s>(any: MessageRef<'s>, type_url: &str) -> Result<MessageRef<'s>> {
    // Google's libraries take a URL with no slash as the name.
    let Some(name) = type_url.rsplit('/').next().filter(|name| !name.is_empty()) else {
        return Err(Error::data(format_args!(
            "expected a type URL like \"type.googleapis.com/pkg.Name\", found {}",
            Quoted(type_url)
        )));
    };
    find_type(any.registry, name).ok_or_else(|| {
        Error::new(
            ErrorKind::UnknownType,
            format_args!("unknown type {} in an Any", Quoted(name)),
        )
    })
}
