//! Bytes in hex, as OpenTelemetry's JSON has its ids.

use alloc::vec::Vec;

use crate::schema::{Field, Type};

/// Whether OTLP's dialect has the field's bytes in hex.
pub(crate) fn is_otlp_id(field: &Field<'_>) -> bool {
    field.ty == Type::Bytes
        && matches!(
            field.json_name,
            "traceId" | "spanId" | "parentSpanId" | "profileId"
        )
}

/// Replaces `out` by the bytes of hex digits in either case.
pub(crate) fn decode(text: &str, out: &mut Vec<u8>) -> Option<()> {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    out.clear();
    for pair in text.as_bytes().chunks(2) {
        out.push((digit(pair[0])? * 16 + digit(*pair.get(1)?)?) as u8);
    }
    Some(())
}
