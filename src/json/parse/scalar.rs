//! Reading numbers and base64.

use alloc::format;
use alloc::vec::Vec;

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};

use super::token::Token;
use crate::schema::Type;
use crate::schema::integer::{describe_integer, integer_bits};

/// The wire bits of a number or a bool of this type.
#[inline]
pub(super) fn bits(ty: Type, token: Token<'_>) -> Option<u64> {
    match (ty, token) {
        (Type::Bool, Token::Bool(truth)) => Some(truth.into()),
        (Type::Double, _) => double(token).map(f64::to_bits),
        (Type::Float, _) => float(token).map(|number| number.to_bits().into()),
        _ => integer_bits(ty, integer(token)?),
    }
}

/// What a value of this type looks like, for an error.
pub(super) fn describe(ty: Type) -> &'static str {
    match ty {
        Type::Float => "a number within the range of a float",
        Type::Double => "a number",
        Type::Bool => "true or false",
        Type::OpenEnum | Type::ClosedEnum => "a name or a number",
        Type::String | Type::Text => "a string",
        Type::Bytes => "a string of base64",
        Type::Message | Type::Group => "an object",
        _ => describe_integer(ty),
    }
}

fn integer(token: Token<'_>) -> Option<i128> {
    match token {
        Token::Signed(number) => Some(number.into()),
        Token::Unsigned(number) => Some(number.into()),
        // The integers just below the range of `i64` round to its very end, so that end is refused.
        Token::Double(number) if number > i64::MIN as f64 => {
            (number.fract() == 0.0).then_some(number as i128)
        }
        Token::Str(text) => quoted_integer(text),
        _ => None,
    }
}

/// The integer that a string spells exactly, also with decimals or an exponent.
pub(super) fn quoted_integer(text: &str) -> Option<i128> {
    let Decimal {
        sign,
        whole,
        decimals,
        exponent,
    } = Decimal::split(text)?;
    // Zeros at the end only move the point, so they need not fit.
    let decimals = decimals.trim_end_matches('0');
    let kept = if decimals.is_empty() {
        whole.trim_end_matches('0')
    } else {
        whole
    };
    let shift = exponent.saturating_add((whole.len() - kept.len()) as i64 - decimals.len() as i64);
    let mut digits = kept.bytes().chain(decimals.bytes());
    let number = digits.try_fold(0_u64, |sum, digit| {
        sum.checked_mul(10)?.checked_add((digit - b'0').into())
    })?;
    if number == 0 {
        return Some(0);
    }
    let size = number.checked_mul(10_u64.checked_pow(shift.try_into().ok()?)?)?;
    Some(sign * i128::from(size))
}

/// A number in JSON's notation, though with leading zeros allowed.
struct Decimal<'t> {
    sign: i128,
    whole: &'t str,
    decimals: &'t str,
    exponent: i64,
}

impl<'t> Decimal<'t> {
    fn split(text: &'t str) -> Option<Self> {
        let digits = |text: &'t str| {
            let len = text.bytes().take_while(u8::is_ascii_digit).count();
            (len > 0).then(|| text.split_at(len))
        };
        let (sign, rest) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        let (whole, rest) = digits(rest)?;
        let (decimals, rest) = rest.strip_prefix('.').map_or(Some(("", rest)), digits)?;
        let exponent = if rest.is_empty() {
            0
        } else {
            rest.strip_prefix(['e', 'E'])?.parse().ok()?
        };
        Some(Self {
            sign,
            whole,
            decimals,
            exponent,
        })
    }
}

fn double(token: Token<'_>) -> Option<f64> {
    match token {
        Token::Signed(number) => Some(number as f64),
        Token::Unsigned(number) => Some(number as f64),
        Token::Double(number) => Some(number),
        Token::Str(text) => match text {
            "NaN" => Some(f64::NAN),
            "Infinity" => Some(f64::INFINITY),
            "-Infinity" => Some(f64::NEG_INFINITY),
            _ => Decimal::split(text)
                .and(text.parse().ok())
                .filter(|number: &f64| number.is_finite()),
        },
        _ => None,
    }
}

fn float(token: Token<'_>) -> Option<f32> {
    const DROPPED: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
    let wide = double(token)?;
    // A double that lies halfway between two floats would be rounded a second time, maybe the wrong
    // way. Its shortest digits are those of the text, and they decide.
    let is_halfway = wide.to_bits().trailing_zeros() == DROPPED - 1;
    let narrow = if is_halfway {
        format!("{wide:e}").parse().ok()?
    } else {
        wide as f32
    };
    (narrow.is_finite() == wide.is_finite()).then_some(narrow)
}

/// Replaces `out` by the bytes of base64 in either alphabet, padded or not, and maybe in lines.
pub(super) fn base64(text: &str, out: &mut Vec<u8>) -> Option<()> {
    const LENIENT: GeneralPurposeConfig = GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true);
    static STANDARD: GeneralPurpose = GeneralPurpose::new(&alphabet::STANDARD, LENIENT);
    static URL_SAFE: GeneralPurpose = GeneralPurpose::new(&alphabet::URL_SAFE, LENIENT);
    let mut decode = |engine: &GeneralPurpose, text: &str| {
        out.clear();
        engine.decode_vec(text, out).ok()
    };
    decode(&STANDARD, text).or_else(|| {
        let joined = text.replace(['\n', '\r'], "");
        decode(&URL_SAFE, &joined).or_else(|| decode(&STANDARD, &joined))
    })
}
