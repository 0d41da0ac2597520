//! The values of literals, and how a descriptor spells defaults.

use std::str;

use wireview::reflect::__internal::spelling::{self, Escapes, Number, scan, unescape};

/// The value of an integer token, if it fits.
pub fn integer(token: &[u8]) -> Option<u64> {
    match scan(token).ok()?.0 {
        Number::Decimal(value) | Number::OtherBase(value) => value,
        Number::Float => None,
    }
}

/// The value of a number token where a float is wanted.
pub fn float(token: &[u8]) -> Option<f64> {
    match scan(token).ok()?.0 {
        Number::OtherBase(value) => value.map(|value| value as f64),
        Number::Decimal(_) | Number::Float => str::from_utf8(token).ok()?.parse().ok(),
    }
}

/// Appends the value of a string token.
pub fn unquote(token: &[u8], out: &mut Vec<u8>) {
    let mut rest = token.get(1..token.len() - 1).unwrap_or_default();
    while let Some(backslash) = rest.iter().position(|&byte| byte == b'\\') {
        out.extend_from_slice(&rest[..backslash]);
        rest = &rest[backslash + 1..];
        // A bad escape was reported when the token was made.
        rest = &rest[unescape(rest, Escapes::LikeProtoc, out).unwrap_or(0)..];
    }
    out.extend_from_slice(rest);
}

/// `bytes` as printable ASCII, with the escapes of C.
pub fn escaped(bytes: &[u8]) -> String {
    let mut text = String::new();
    for &byte in bytes {
        match byte {
            b'\n' | b'\r' | b'\t' | b' '..=b'~' => text.extend(byte.escape_ascii().map(char::from)),
            _ => text += &format!("\\{byte:03o}"),
        }
    }
    text
}

/// A default, as a descriptor has it.
pub fn spell_double(value: f64) -> String {
    spelled(|digits| spelling::double(value, digits))
}

/// The same for a `float`.
pub fn spell_float(value: f64) -> String {
    spelled(|digits| spelling::float(spelling::narrow(value), digits))
}

fn spelled(spell: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut digits = Vec::new();
    spell(&mut digits);
    digits.into_iter().map(char::from).collect()
}
