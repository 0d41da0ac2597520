//! Floating-point numbers as protoc prints them: by C's `%g`, with 15 digits (6 for a `float`) if
//! those read back as the same number, and else with 17 (or 9).

use alloc::vec::Vec;
use core::str::{self, FromStr};
use std::io::Write;

/// Adds the digits of a `double`.
pub fn double(number: f64, out: &mut Vec<u8>) {
    if !print_simple(number, 1e15, out) && !print_if(number, 15, Some(number), out) {
        print_if(number, 17, None::<f64>, out);
    }
}

/// Adds the digits of a `float`.
pub fn float(number: f32, out: &mut Vec<u8>) {
    let wide = f64::from(number);
    // C reports an underflow on reading a subnormal number, so protoc never takes its short form.
    let is_printed = print_simple(wide, 1e6, out)
        || print_everyday(number, out)
        || number.is_normal() && print_if(wide, 6, Some(number), out);
    if !is_printed {
        print_if(wide, 9, None::<f32>, out);
    }
}

/// As `as f32`, except that protoc rounds down halfway between the largest `float` and infinity.
pub fn narrow(number: f64) -> f32 {
    const HALFWAY: f64 = 3.4028235677973366e38;
    match number.abs() == HALFWAY {
        true => f32::MAX.copysign(number as f32),
        false => number as f32,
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

/// Prints a float that needs no exponent, by exact arithmetic on integers. Says whether it was one.
fn print_everyday(number: f32, out: &mut Vec<u8>) -> bool {
    const BOUNDS: [f64; 11] = [1e-4, 1e-3, 1e-2, 1e-1, 1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6];
    let size = number.abs();
    let passed = BOUNDS
        .iter()
        .filter(|&&bound| f64::from(size) >= bound)
        .count() as u32;
    if !(1..=10).contains(&passed) {
        return false;
    }
    // The size is a mantissa of 24 bits over a power of two. With 12 decimals that fits 64 bits.
    let (mantissa, shift) = (
        u64::from(size.to_bits() & 0x7f_ffff | 1 << 23),
        150 - (size.to_bits() >> 23),
    );
    let rounded = |decimals| {
        let (unit, half) = (10_u64.pow(decimals), 1 << (shift - 1));
        let scaled = mantissa * unit;
        // A tie goes to the even number.
        ((scaled + half - 1 + (scaled >> shift & 1)) >> shift, unit)
    };
    // Six digits and their unit are exact as floats, so dividing them rounds as parsing would.
    let (digits, unit) = match rounded(10 - passed) {
        (digits, unit) if digits as f32 / unit as f32 == size => (digits, unit),
        _ => rounded(13 - passed),
    };
    if number < 0.0 {
        out.push(b'-');
    }
    let mut room = itoa::Buffer::new();
    out.extend_from_slice(room.format(digits / unit).as_bytes());
    // The unit in front keeps the zeros that start the decimals.
    let decimals = room.format(unit + digits % unit)[1..].trim_end_matches('0');
    if !decimals.is_empty() {
        out.push(b'.');
        out.extend_from_slice(decimals.as_bytes());
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integer_arithmetic_gives_the_digits_of_formatting() {
        let mut random = fastrand::Rng::with_seed(1);
        let near_powers = (-5..8)
            .flat_map(|power| (0..9).map(move |step| 10_f32.powi(power).to_bits() + step - 4));
        let mut all = Vec::from_iter(near_powers.map(f32::from_bits));
        for _ in 0..10_000 {
            let bits = random.u32(0x3800_0000..0x4a00_0000);
            // Few bits make ties, and few digits make the short form.
            all.extend([bits, bits & !0xfff, bits | 1 << 31].map(f32::from_bits));
            all.push(random.u32(1..1_000_000) as f32 / 10_f32.powi(random.i32(0..10)));
        }
        all.retain(|&number| {
            let (mut fast, mut plain) = (Vec::new(), Vec::new());
            if !print_if(number.into(), 6, Some(number), &mut plain) {
                print_if(number.into(), 9, None::<f32>, &mut plain);
            }
            let is_everyday = print_everyday(number, &mut fast);
            assert!(!is_everyday || fast == plain, "{number:e}");
            is_everyday
        });
        assert!(all.len() > 30_000);
    }
}
