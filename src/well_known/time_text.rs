//! The strings of `Timestamp` and `Duration`, which are also their JSON forms.

use core::fmt;
use core::str::FromStr;

use super::calendar::{date, days_until};
use super::time::{Duration, RangeError, Timestamp};

const DAY: i64 = 86_400;

/// The string of a timestamp or a duration, on the stack.
#[derive(Default)]
pub(crate) struct TimeText {
    /// The longest is a timestamp with nine decimals, which takes 30.
    bytes: [u8; 32],
    len: usize,
}

impl TimeText {
    pub(crate) fn as_str(&self) -> &str {
        // Only ASCII is pushed.
        core::str::from_utf8(&self.bytes[..self.len]).unwrap_or_default()
    }

    fn push(&mut self, ascii: u8) {
        self.bytes[self.len] = ascii;
        self.len += 1;
    }

    /// Adds the last `width` digits of a number that is not negative.
    fn push_digits(&mut self, mut number: i64, width: usize) {
        for digit in self.bytes[self.len..][..width].iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
        self.len += width;
    }

    /// Adds 0, 3, 6 or 9 decimals: as few as are exact.
    fn push_fraction(&mut self, nanos: i32) {
        let (number, width) = match i64::from(nanos.abs()) {
            0 => return,
            nanos if nanos % 1_000_000 == 0 => (nanos / 1_000_000, 3),
            nanos if nanos % 1_000 == 0 => (nanos / 1_000, 6),
            nanos => (nanos, 9),
        };
        self.push(b'.');
        self.push_digits(number, width);
    }

    /// Writes it with the formatter's width. A precision is ignored, since `pad` would cut it short.
    fn display(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.precision() {
            None => f.pad(self.as_str()),
            Some(_) => f.write_str(self.as_str()),
        }
    }
}

impl Timestamp {
    /// Its string, if it is valid.
    pub(crate) fn text(self) -> Result<TimeText, RangeError> {
        let Self { seconds, nanos } = self.checked()?;
        let (year, month, day) = date(seconds.div_euclid(DAY));
        let (time, mut text) = (seconds.rem_euclid(DAY), TimeText::default());
        text.push_digits(year, 4);
        let parts = [month, day, time / 3600, time / 60 % 60, time % 60];
        for (&mark, part) in b"--T::".iter().zip(parts) {
            text.push(mark);
            text.push_digits(part, 2);
        }
        text.push_fraction(nanos);
        text.push(b'Z');
        Ok(text)
    }
}

impl Duration {
    /// Its string, if it is valid.
    pub(crate) fn text(self) -> Result<TimeText, RangeError> {
        let Self { seconds, nanos } = self.checked()?;
        let (whole, mut text) = (seconds.abs(), TimeText::default());
        if seconds < 0 || nanos < 0 {
            text.push(b'-');
        }
        text.push_digits(whole, whole.max(1).ilog10() as usize + 1);
        text.push_fraction(nanos);
        text.push(b's');
        Ok(text)
    }
}

/// A string is no [`Timestamp`] or [`Duration`], or one out of range.
///
/// ```
/// let error = "5 min".parse::<wireview::well_known::Duration>().unwrap_err();
/// assert_eq!(error.to_string(), r#"expected a duration of up to 10,000 years like "1.5s""#);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParseTimeError {
    pub(crate) expected: &'static str,
}

impl fmt::Display for ParseTimeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.expected)
    }
}

impl core::error::Error for ParseTimeError {}

macro_rules! text_traits {
    ($time:ident, $parse:ident, $expected:literal) => {
        /// The JSON form without its quotes. A value that is not valid has none, and prints as the
        /// word `invalid` and its fields, which does not parse.
        impl fmt::Display for $time {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self.text() {
                    Ok(text) => text.display(f),
                    Err(_) => write!(f, "invalid {self:?}"),
                }
            }
        }

        /// Reads the JSON form without its quotes.
        impl FromStr for $time {
            type Err = ParseTimeError;

            fn from_str(text: &str) -> Result<Self, ParseTimeError> {
                $parse(text).ok_or(ParseTimeError {
                    expected: $expected,
                })
            }
        }
    };
}
text_traits!(
    Timestamp,
    parse_timestamp,
    "a time in the years 1 to 9999 like \"2024-01-31T12:00:00.5Z\""
);
text_traits!(
    Duration,
    parse_duration,
    "a duration of up to 10,000 years like \"1.5s\""
);

/// The number that nothing but digits spell.
fn digits(text: &str) -> Option<i64> {
    text.bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| text.parse().ok())?
}

/// Splits off up to nine decimals, as nanoseconds.
fn split_fraction(text: &str) -> Option<(&str, i32)> {
    let Some((whole, decimals)) = text.split_once('.') else {
        return Some((text, 0));
    };
    let missing = 9_usize.checked_sub(decimals.len())?;
    Some((whole, digits(decimals)? as i32 * 10_i32.pow(missing as u32)))
}

/// The numbers of these widths that `mark` separates.
fn numbers<const N: usize>(text: &str, mark: char, widths: [usize; N]) -> Option<[i64; N]> {
    let (mut parts, mut numbers) = (text.split(mark), [0; N]);
    for (number, width) in numbers.iter_mut().zip(widths) {
        *number = digits(parts.next().filter(|part| part.len() == width)?)?;
    }
    parts.next().is_none().then_some(numbers)
}

/// Splits off `Z` or an offset from UTC, as seconds.
fn split_zone(text: &str) -> Option<(&str, i64)> {
    if let Some(time) = text.strip_suffix('Z') {
        return Some((time, 0));
    }
    let (time, offset) = text.split_once(['+', '-'])?;
    let [hours, minutes] = numbers(offset, ':', [2, 2])?;
    let sign = if text.contains('-') { -1 } else { 1 };
    // Google's parsers for Python and Go both take these bounds themselves.
    (hours <= 24 && minutes <= 60).then_some((time, sign * (hours * 3600 + minutes * 60)))
}

fn parse_timestamp(text: &str) -> Option<Timestamp> {
    let (date, time) = text.split_once('T')?;
    let [year, month, day] = numbers(date, '-', [4, 2, 2])?;
    let (time, offset) = split_zone(time)?;
    let (time, nanos) = split_fraction(time)?;
    // Google's parsers for Python and Go take an hour of one digit.
    let [hour, minute, second] =
        numbers(time, ':', [2, 2, 2]).or_else(|| numbers(time, ':', [1, 2, 2]))?;
    let days = days_until(year, month) + day - 1;
    let is_date = (1..=12).contains(&month) && day >= 1 && days < days_until(year, month + 1);
    let seconds = days * DAY + hour * 3600 + minute * 60 + second - offset;
    let stamp = Timestamp { seconds, nanos }.checked().ok()?;
    (is_date && hour < 24 && minute < 60 && second < 60).then_some(stamp)
}

fn parse_duration(text: &str) -> Option<Duration> {
    let (sign, text) = text
        .strip_prefix('-')
        .map_or((1, text.strip_prefix('+').unwrap_or(text)), |rest| {
            (-1, rest)
        });
    let number = text.strip_suffix('s')?;
    // Google's parsers for Python and Go take a point with no decimals, as in `1.s`.
    let (whole, nanos) = match number.strip_suffix('.') {
        Some(whole) => (whole, 0),
        None => split_fraction(number)?,
    };
    let (seconds, nanos) = (digits(whole)? * i64::from(sign), nanos * sign);
    Duration { seconds, nanos }.checked().ok()
}
