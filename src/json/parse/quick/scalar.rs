//! Scalars in their usual form: no escapes, no exponents, and integers of up to 19 digits.

use crate::json::escape::mask_of;
use crate::json::parse::number::{POWERS_OF_TEN, leading_digits};
use crate::json::plan::Expected;
pub(super) use crate::wire::high_bits::WINDOW;
use crate::wire::varint::encode_zigzag;

#[inline(always)]
pub(super) fn window(text: &[u8], pos: usize) -> Option<&[u8; WINDOW]> {
    // Only a text of less than 4 GiB comes this way. Saying so spares the test for overflow.
    let pos = pos as u32 as usize;
    text.get(pos..pos.wrapping_add(WINDOW))?.first_chunk()
}

#[inline(always)]
pub(super) fn word(window: &[u8; WINDOW], at: usize) -> u64 {
    window[at..]
        .first_chunk()
        .map_or(0, |&word| u64::from_le_bytes(word))
}

/// The wire bits of the integer that starts the window, and how many bytes it takes.
#[inline(always)]
pub(super) fn integer(window: &[u8; WINDOW], field: &Expected) -> Option<(u64, usize)> {
    // A field's numbers all have quotes or none does, so that gets a branch.
    match window[0] == b'"' {
        true => integer_in::<true>(window, field),
        false => integer_in::<false>(window, field),
    }
}

#[inline(always)]
fn integer_in<const IS_QUOTED: bool>(
    window: &[u8; WINDOW],
    field: &Expected,
) -> Option<(u64, usize)> {
    let is_negative = window[usize::from(IS_QUOTED)] == b'-';
    let start = usize::from(IS_QUOTED) + usize::from(is_negative);
    let first = word(window, start);
    let (mut count, mut size) = leading_digits(first);
    if count == 8 {
        let (second, more) = leading_digits(word(window, start + 8));
        (count, size) = (8 + second, size * POWERS_OF_TEN[second] + more);
        if second == 8 {
            let (third @ ..=3, more) = leading_digits(word(window, start + 16)) else {
                return None;
            };
            (count, size) = (16 + third, size * POWERS_OF_TEN[third] + more);
        }
    }
    let after = window[(start + count) % WINDOW];
    let is_ended = if IS_QUOTED {
        after == b'"'
    } else {
        after != b'.' && after | 0x20 != b'e'
    };
    if !is_ended || !is_shortest(count, size) {
        return None;
    }
    Some((
        bits(field, is_negative, size)?,
        start + count + usize::from(IS_QUOTED),
    ))
}

/// Whether `count` digits that spell `size` are some, and have no zero before them.
#[inline(always)]
pub(super) fn is_shortest(count: usize, size: u64) -> bool {
    const LEAST: [u64; WINDOW] = {
        let (mut least, mut count) = ([u64::MAX; WINDOW], 2);
        least[1] = 0;
        while count < 20 {
            least[count] = 10_u64.pow(count as u32 - 1);
            count += 1;
        }
        least
    };
    size >= LEAST[count % WINDOW]
}

/// The wire bits of an integer, if the field can hold it.
#[inline(always)]
pub(super) fn bits(field: &Expected, is_negative: bool, size: u64) -> Option<u64> {
    let sign = u64::from(is_negative).wrapping_neg();
    let number = (size ^ sign).wrapping_sub(sign);
    (size <= field.most[usize::from(is_negative)]).then(|| {
        if field.is_zigzag {
            encode_zigzag(number as i64)
        } else {
            number
        }
    })
}

/// The number that starts the window, and how many bytes it takes.
#[inline(always)]
pub(super) fn decimal(
    window: &[u8; WINDOW],
    spelling: impl FnOnce(usize) -> Option<f64>,
) -> Option<(f64, usize)> {
    let start = usize::from(window[0] == b'-');
    let others = u64::from(!mask_of(window, |byte| byte.is_ascii_digit())) | (u64::MAX << WINDOW);
    let whole = (others >> start).trailing_zeros() as usize;
    let has_point = *window.get(start + whole)? == b'.';
    let decimals = if has_point {
        (others >> (start + whole + 1)).trailing_zeros() as usize
    } else {
        0
    };
    let end = start + whole + usize::from(has_point) + decimals;
    if whole == 0
        || (whole > 1 && window[start] == b'0')
        || (has_point && decimals == 0)
        || *window.get(end)? | 0x20 == b'e'
    {
        return None;
    }
    if whole > 7 || decimals > 8 {
        return Some((spelling(end)?, end));
    }
    // Both sides of the division are exact as doubles, so it rounds correctly.
    let fraction = if has_point {
        leading_digits(word(window, start + whole + 1)).1
    } else {
        0
    };
    let digits = leading_digits(word(window, start)).1 * POWERS_OF_TEN[decimals] + fraction;
    let size = digits as i64 as f64 / POWERS_OF_TEN[decimals] as i64 as f64;
    Some((if start == 1 { -size } else { size }, end))
}
