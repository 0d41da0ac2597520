//! Finding the type of the message in an `Any`.

use super::printable::table_of;
use crate::schema::{MessageRef, Registry, Table};
use crate::well_known as known;

/// The message with this full name: one of the registry, or else a well-known one.
pub(crate) fn find_type<'s>(registry: &'s Registry<'s>, name: &str) -> Option<MessageRef<'s>> {
    let table = registry.find(name).or_else(|| well_known(name))?;
    Some(MessageRef::new(table, registry))
}

/// Our own table for the well-known type of this full name.
pub(crate) fn well_known(name: &str) -> Option<&'static Table<'static>> {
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
