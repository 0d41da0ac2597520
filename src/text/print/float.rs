//! Floating-point numbers as protoc prints them: by C's `%g`, with 15 digits (6 for a `float`) if
//! those read back as the same number, and else with 17 (or 9).

use alloc::vec::Vec;
use core::str::{self, FromStr};
use std::io::Write;

pub(super) fn double(number: f64, out: &mut Vec<u8>) {
    if !print_simple(number, 1e15, out) && !print_if(number, 15, Some(number), out) {
        print_if(number, 17, None::<f64>, out);
    }
}

pub(super) fn float(number: f32, out: &mut Vec<u8>) {
    let wide = f64::from(number);
    // C reports an underflow on reading a subnormal number, so protoc never takes its short form.
    let is_printed =
        print_simple(wide, 1e6, out) || number.is_normal() && print_if(wide, 6, Some(number), out);
    if !is_printed {
        print_if(wide, 9, None::<f32>, out);
    }
}

/// Prints what is not finite, and whole numbers below `bound`. Says whether it was one of those.
fn print_simple(number: f64, bound: f64, out: &mut Vec<u8>) -> bool {
    let (size, mut digits) = (number.abs(), itoa::Buffer::new());
    let text = match size {
        _ if size < bound && size == size as u64 as f64 => digits.format(size as u64),
        f64::INFINITY => "inf",
        _ if size.is_nan() => "nan",
        _ => return false,
    };
    if number.is_sign_negative() && !number.is_nan() {
        out.push(b'-');
    }
    out.extend_from_slice(text.as_bytes());
    true
}

/// Prints the number rounded to `precision` digits, unless those fail to read back as `original`.
fn print_if<T: FromStr + PartialEq>(
    number: f64,
    precision: usize,
    original: Option<T>,
    out: &mut Vec<u8>,
) -> bool {
    // The longest is `-1.2345678901234567e-308`, so writing does not fail.
    let mut room = [0; 32];
    let mut rest = &mut room[..];
    let _ = write!(rest, "{number:.*e}", precision - 1);
    let len = 32 - rest.len();
    let text = str::from_utf8(&room[..len]).unwrap_or_default();
    if original.is_some() && text.parse().ok() != original {
        return false;
    }
    let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
    let (first, others) = mantissa.split_once('.').unwrap_or_default();
    let (others, exponent) = (
        others.trim_end_matches('0'),
        exponent.parse().unwrap_or(0_i32),
    );
    let mut put = |parts: &[&str]| {
        parts
            .iter()
            .for_each(|part| out.extend_from_slice(part.as_bytes()))
    };
    let point = |decimals: &str| if decimals.is_empty() { "" } else { "." };
    const ZEROS: &str = "00000000000000000";
    let shift = exponent.unsigned_abs() as usize;
    if (-4..0).contains(&exponent) {
        let (sign, first) = first.split_at(first.len() - 1);
        put(&[sign, "0.", &ZEROS[..shift - 1], first, others]);
    } else if (0..precision as i32).contains(&exponent) {
        let (whole, decimals) = others.split_at(shift.min(others.len()));
        put(&[
            first,
            whole,
            &ZEROS[..shift - whole.len()],
            point(decimals),
            decimals,
        ]);
    } else {
        let (sign, padding) = (
            if exponent < 0 { "e-" } else { "e+" },
            &ZEROS[..usize::from(shift < 10)],
        );
        put(&[
            first,
            point(others),
            others,
            sign,
            padding,
            itoa::Buffer::new().format(shift),
        ]);
    }
    true
}
