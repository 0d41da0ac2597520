//! Recognising the well-known types, whose JSON is not an object of their fields.

use crate::convert::well_known;
use crate::schema::{Field, Label, MessageRef, Type};

const PACKAGE: &str = "google.protobuf.";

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
    #[inline]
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
        let ours = well_known(message_type.name())?.fields.iter().map(shape);
        (message_type.fields().iter().map(shape).eq(ours)).then_some(special)
    }
}

/// Whether the field's type is the enum whose JSON is `null`.
pub(super) fn is_null_enum(message_type: MessageRef<'_>, field: &Field) -> bool {
    field.ty.is_enum()
        && message_type.enum_of(field).name.strip_prefix(PACKAGE) == Some("NullValue")
}

fn shape(field: &Field) -> (u32, Type, Option<Label>) {
    let ty = match field.ty {
        Type::Text => Type::String,
        Type::ClosedEnum => Type::OpenEnum,
        other => other,
    };
    (
        field.number,
        ty,
        field.label.is_list().then_some(field.label),
    )
}
