//! The strings of `Timestamp` and `Duration`.

use alloc::string::String;
use core::fmt::Write;

use crate::well_known::{Duration, RangeError, Timestamp};

const DAY: i64 = 86_400;

/// Days from the start of 1970 to the start of a month, which may be the 13th.
///
/// Years are taken to start in March. That puts the leap day last, and the other months' lengths
/// in a pattern of 153 days to five months.
fn days_until(year: i64, month: i64) -> i64 {
    let (year, month) = if month < 3 {
        (year - 1, month + 9)
    } else {
        (year, month - 3)
    };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (month * 153 + 2) / 5 - 719_468
}

/// The year, month and day that lie this many days after the start of 1970.
fn date(days: i64) -> (i64, i64, i64) {
    // Both guesses are the answer or one more.
    let mut year = 1970 + ((days + 2) * 400).div_euclid(146_097);
    year -= i64::from(days < days_until(year, 1));
    let mut month = ((days - days_until(year, 1)) / 29 + 1).min(12);
    month -= i64::from(days < days_until(year, month));
    (year, month, days - days_until(year, month) + 1)
}

/// Adds the last `width` digits of a number that is not negative.
fn push_digits(out: &mut String, number: i64, width: u32) {
    let digit = |place| char::from(b'0' + (number / 10_i64.pow(place) % 10) as u8);
    out.extend((0..width).rev().map(digit));
}

/// Adds 0, 3, 6 or 9 decimals: as few as are exact.
fn push_fraction(out: &mut String, nanos: i32) {
    let (number, width) = match i64::from(nanos.abs()) {
        0 => return,
        nanos if nanos % 1_000_000 == 0 => (nanos / 1_000_000, 3),
        nanos if nanos % 1_000 == 0 => (nanos / 1_000, 6),
        nanos => (nanos, 9),
    };
    out.push('.');
    push_digits(out, number, width);
}

pub(super) fn print_timestamp(stamp: Timestamp, out: &mut String) -> Result<(), RangeError> {
    let Timestamp { seconds, nanos } = stamp.checked()?;
    let (year, month, day) = date(seconds.div_euclid(DAY));
    let time = seconds.rem_euclid(DAY);
    push_digits(out, year, 4);
    let parts = [month, day, time / 3600, time / 60 % 60, time % 60];
    for (mark, part) in ['-', '-', 'T', ':', ':'].into_iter().zip(parts) {
        out.push(mark);
        push_digits(out, part, 2);
    }
    push_fraction(out, nanos);
    out.push('Z');
    Ok(())
}

pub(super) fn print_duration(span: Duration, out: &mut String) -> Result<(), RangeError> {
    let Duration { seconds, nanos } = span.checked()?;
    let sign = if seconds < 0 || nanos < 0 { "-" } else { "" };
    // A `String` takes whatever is written.
    let _ = write!(out, "{sign}{}", seconds.abs());
    push_fraction(out, nanos);
    out.push('s');
    Ok(())
}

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
    (hours < 24 && minutes < 60).then_some((time, sign * (hours * 3600 + minutes * 60)))
}

pub(super) fn parse_timestamp(text: &str) -> Option<Timestamp> {
    let (date, time) = text.split_once('T')?;
    let [year, month, day] = numbers(date, '-', [4, 2, 2])?;
    let (time, offset) = split_zone(time)?;
    let (time, nanos) = split_fraction(time)?;
    let [hour, minute, second] = numbers(time, ':', [2, 2, 2])?;
    let days = days_until(year, month) + day - 1;
    let is_date = (1..=12).contains(&month) && day >= 1 && days < days_until(year, month + 1);
    let seconds = days * DAY + hour * 3600 + minute * 60 + second - offset;
    let stamp = Timestamp { seconds, nanos }.checked().ok()?;
    (is_date && hour < 24 && minute < 60 && second < 60).then_some(stamp)
}

pub(super) fn parse_duration(text: &str) -> Option<Duration> {
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let (whole, nanos) = split_fraction(text.strip_suffix('s')?)?;
    let (seconds, nanos) = (digits(whole)? * i64::from(sign), nanos * sign);
    Duration { seconds, nanos }.checked().ok()
}
