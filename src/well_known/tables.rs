//! The tables of the well-known types, by their names.

use crate::schema::{Field, Label, MessageRef, Table, Type};
use crate::view::table_of;
use crate::well_known as known;

/// Whether the message has the name of a well-known type, and that type's fields.
pub(crate) fn has_well_known_fields(message_type: MessageRef<'_>) -> bool {
    let fields = message_type.fields().iter().map(shape);
    named(message_type.name()).is_some_and(|ours| fields.eq(ours.fields.iter().map(shape)))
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

/// Our own table for the well-known type of this full name.
pub(crate) fn named(name: &str) -> Option<&'static Table<'static>> {
    Some(match name.strip_prefix("google.protobuf.")? {
        "Any" => table_of::<known::Any>(),
        "Duration" => table_of::<known::Duration>(),
        "FieldMask" => table_of::<known::FieldMask>(),
        "Timestamp" => table_of::<known::Timestamp>(),
        "Value" => table_of::<known::Value>(),
        "Empty" => table_of::<known::Empty>(),
        "Struct" => table_of::<known::Struct>(),
        "ListValue" => table_of::<known::ListValue>(),
        "DoubleValue" => table_of::<known::DoubleValue>(),
        "FloatValue" => table_of::<known::FloatValue>(),
        "Int64Value" => table_of::<known::Int64Value>(),
        "UInt64Value" => table_of::<known::UInt64Value>(),
        "Int32Value" => table_of::<known::Int32Value>(),
        "UInt32Value" => table_of::<known::UInt32Value>(),
        "BoolValue" => table_of::<known::BoolValue>(),
        "StringValue" => table_of::<known::StringValue>(),
        "BytesValue" => table_of::<known::BytesValue>(),
        _ => return None,
    })
}
