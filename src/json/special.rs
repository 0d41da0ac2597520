//! Recognising the well-known types, whose JSON is not an object of their fields.

use super::options::table_of;
use crate::schema::{Field, Label, MessageRef, Table, Type};
use crate::well_known as known;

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
        let (table, special) = find(message_type.name().strip_prefix(PACKAGE)?)?;
        let fields = message_type.fields().iter().map(shape);
        special.filter(|_| fields.eq(table.fields.iter().map(shape)))
    }
}

/// Our own table for the well-known type of this full name.
pub(super) fn table(name: &str) -> Option<&'static Table> {
    Some(find(name.strip_prefix(PACKAGE)?)?.0)
}

/// Whether the field's type is the enum whose JSON is `null`.
pub(super) fn is_null_enum(message_type: MessageRef<'_>, field: &Field) -> bool {
    is_enum(field) && message_type.enum_of(field).name().strip_prefix(PACKAGE) == Some("NullValue")
}

pub(super) fn is_enum(field: &Field) -> bool {
    matches!(field.ty, Type::OpenEnum | Type::ClosedEnum)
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

fn find(name: &str) -> Option<(&'static Table, Option<Special>)> {
    let transparent = Some(Special::Transparent);
    Some(match name {
        "Any" => (table_of::<known::Any>(), Some(Special::Any)),
        "Duration" => (table_of::<known::Duration>(), Some(Special::Duration)),
        "FieldMask" => (table_of::<known::FieldMask>(), Some(Special::FieldMask)),
        "Timestamp" => (table_of::<known::Timestamp>(), Some(Special::Timestamp)),
        "Value" => (table_of::<known::Value>(), Some(Special::Value)),
        "Empty" => (table_of::<known::Empty>(), None),
        "Struct" => (table_of::<known::Struct>(), transparent),
        "ListValue" => (table_of::<known::ListValue>(), transparent),
        "DoubleValue" => (table_of::<known::DoubleValue>(), transparent),
        "FloatValue" => (table_of::<known::FloatValue>(), transparent),
        "Int64Value" => (table_of::<known::Int64Value>(), transparent),
        "UInt64Value" => (table_of::<known::UInt64Value>(), transparent),
        "Int32Value" => (table_of::<known::Int32Value>(), transparent),
        "UInt32Value" => (table_of::<known::UInt32Value>(), transparent),
        "BoolValue" => (table_of::<known::BoolValue>(), transparent),
        "StringValue" => (table_of::<known::StringValue>(), transparent),
        "BytesValue" => (table_of::<known::BytesValue>(), transparent),
        _ => return None,
    })
}
