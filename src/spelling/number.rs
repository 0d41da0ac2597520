//! The spelling of numbers, which text format and `.proto` files share.

/// A number without its sign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// Decimal digits. The value is `None` if it passes 64 bits.
    Decimal(Option<u64>),
    /// Octal digits after `0`, or hex digits after `0x`.
    OtherBase(Option<u64>),
    /// A number with a point, an exponent or the suffix `f`.
    Float,
}

/// Reads the number at the start of `text`, which starts with a digit, or with a point and a digit.
/// Gives it with its length, or what was expected.
#[inline]
pub fn scan(text: &[u8]) -> Result<(Number, usize), &'static str> {
    let (number, len) = match text {
        [b'0', b'x' | b'X', rest @ ..] => match integer(rest, 16) {
            (_, 0) => return Err("hex digits after `0x`"),
            (value, len) => (Number::OtherBase(value), 2 + len),
        },
        [b'0', b'0'..=b'9', ..] => match integer(text, 8) {
            (_, len) if matches!(text.get(len), Some(b'8' | b'9' | b'.' | b'e' | b'E')) => {
                return Err("an octal integer, since the number starts with 0");
            }
            (value, len) => (Number::OtherBase(value), len),
        },
        _ => match integer(text, 10) {
            (_, len) if matches!(text.get(len), Some(b'.' | b'e' | b'E' | b'f' | b'F')) => {
                (Number::Float, end_of_float(text, len)?)
            }
            (value, len) => (Number::Decimal(value), len),
        },
    };
    match text.get(len) {
        Some(b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'.') => {
            Err("a space after the number")
        }
        _ => Ok((number, len)),
    }
}

/// The value of the digits at the start of `text`, and how many they are.
#[inline(always)]
fn integer(text: &[u8], radix: u32) -> (Option<u64>, usize) {
    let digits = text
        .iter()
        .map_while(|&byte| char::from(byte).to_digit(radix));
    digits.fold((Some(0_u64), 0), |(value, len), digit| {
        let value =
            value.and_then(|value| value.checked_mul(radix.into())?.checked_add(digit.into()));
        (value, len + 1)
    })
}

/// Where a number ends whose whole part ends at `end`.
fn end_of_float(text: &[u8], mut end: usize) -> Result<usize, &'static str> {
    let digits = |from: usize| {
        text[from..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count()
    };
    if text.get(end) == Some(&b'.') {
        end += 1 + digits(end + 1);
    }
    if let Some(b'e' | b'E') = text.get(end) {
        end += 1 + usize::from(matches!(text.get(end + 1), Some(b'+' | b'-')));
        match digits(end) {
            0 => return Err("digits in the exponent"),
            len => end += len,
        }
    }
    Ok(end + usize::from(matches!(text.get(end), Some(b'f' | b'F'))))
}
