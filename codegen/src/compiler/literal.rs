//! The values of literals, and how a descriptor spells defaults.

use std::str;

use wireview::text::__literal::{Escapes, Number, scan, unescape};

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

/// With 15 digits if those give the value back, and otherwise with 17.
pub fn spell_double(value: f64) -> String {
    let short = with_digits(value, 15);
    if short.parse() == Ok(value) {
        short
    } else {
        with_digits(value, 17)
    }
}

/// With 6 digits if those give a normal value back, and otherwise with 9.
pub fn spell_float(value: f64) -> String {
    // This lies halfway between the greatest float and infinity, and protoc rounds it down.
    let is_greatest = value.abs() == 3.402_823_567_797_336_6e38;
    let value = if is_greatest {
        f32::MAX.copysign(value as f32)
    } else {
        value as f32
    };
    let short = with_digits(value.into(), 6);
    if short.parse() == Ok(value) && !value.is_subnormal() {
        short
    } else {
        with_digits(value.into(), 9)
    }
}

/// What C's `%g` prints.
fn with_digits(value: f64, digits: usize) -> String {
    let trimmed = |text: &str| match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text.to_owned(),
    };
    let scientific = format!("{value:.*e}", digits - 1);
    let Some((mantissa, exponent)) = scientific.split_once('e') else {
        return scientific.to_ascii_lowercase();
    };
    match exponent.parse::<isize>().unwrap_or(0) {
        exponent if (-4..digits as isize).contains(&exponent) => trimmed(&format!(
            "{value:.*}",
            (digits as isize - 1 - exponent) as usize
        )),
        exponent => format!("{}e{exponent:+03}", trimmed(mantissa)),
    }
}
