//! Rust spellings of values.

use wireview::reflect::__internal::descriptor::{DefaultValue, Type, TypeId};

use super::Scope;

pub(super) fn string(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        // `\0` before a digit looks like an octal escape, and clippy says so.
        '\0' => "\\x00".into(),
        '\'' => "'".into(),
        _ => c.escape_debug().to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// The default of a field of type `ty`. `None` if it must be text and is not UTF-8.
pub(super) fn default(
    scope: &Scope<'_>,
    value: &DefaultValue,
    ty: Type,
    as_text: bool,
) -> Option<String> {
    Some(match (value, ty) {
        (DefaultValue::Integer(number), _) => number.to_string(),
        (DefaultValue::Bool(flag), _) => flag.to_string(),
        (DefaultValue::Float(number), _) => float(format!("{number:?}"), "f32"),
        (DefaultValue::Double(number), _) => float(format!("{number:?}"), "f64"),
        (DefaultValue::Bytes(bytes), _) if as_text => string(std::str::from_utf8(bytes).ok()?),
        (DefaultValue::Bytes(bytes), _) => format!("b\"{}\"", bytes.escape_ascii()),
        (DefaultValue::Enum(number), Type::Enum(id)) => {
            let variant = scope.plan.variants[id].get(number)?;
            format!("{}::{variant}", scope.type_path(TypeId::Enum(id)))
        }
        (DefaultValue::Enum(_), _) => return None,
    })
}

/// Whether `value` is what `Default` gives for the field's Rust type anyway.
pub(super) fn is_zero(scope: &Scope<'_>, value: &DefaultValue, ty: Type) -> bool {
    match value {
        DefaultValue::Integer(number) => *number == 0,
        DefaultValue::Bool(flag) => !flag,
        DefaultValue::Float(number) => number.to_bits() == 0,
        DefaultValue::Double(number) => number.to_bits() == 0,
        DefaultValue::Bytes(bytes) => bytes.is_empty(),
        DefaultValue::Enum(number) => {
            matches!(ty, Type::Enum(id) if scope.plan.pool.enums[id].values[0].number == *number)
        }
    }
}

fn float(debug: String, ty: &str) -> String {
    match debug.as_str() {
        "inf" => format!("{ty}::INFINITY"),
        "-inf" => format!("{ty}::NEG_INFINITY"),
        "NaN" => format!("{ty}::NAN"),
        _ => debug,
    }
}
