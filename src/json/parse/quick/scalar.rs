//! Scalars in their usual form: no escapes, no exponents, and integers of up to 19 digits.

use super::{Known, Quick};
use crate::json::escape::{is_reserved, mask_of};
use crate::json::parse::input::Token;
use crate::json::parse::number::{POWERS_OF_TEN, leading_digits};
use crate::json::parse::scalar;
use crate::json::plan::{Expected, Form};
use crate::schema::Type;
pub(super) use crate::wire::high_bits::WINDOW;
use crate::wire::varint::encode_zigzag;

/// The position after what was read, or `None` if that is not in its usual form. The outer `None`
/// gives up.
type Read = Option<Option<usize>>;

#[inline(always)]
pub(super) fn window(text: &[u8], pos: usize) -> Option<&[u8; WINDOW]> {
    text.get(pos..pos.wrapping_add(WINDOW))?.first_chunk()
}

#[inline(always)]
fn word(window: &[u8; WINDOW], at: usize) -> u64 {
    window[at..]
        .first_chunk()
        .map_or(0, |&word| u64::from_le_bytes(word))
}

/// The wire bits of the integer that starts the window, and how many bytes it takes.
#[inline(always)]
fn integer(window: &[u8; WINDOW], field: &Expected) -> Option<(u64, usize)> {
    let is_quoted = window[0] == b'"';
    let is_negative = window[usize::from(is_quoted)] == b'-';
    let start = usize::from(is_quoted) + usize::from(is_negative);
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
    let is_ended = if is_quoted {
        after == b'"'
    } else {
        (after != b'.') & (after | 0x20 != b'e')
    };
    let is_spelled_well = count > usize::from(first as u8 == b'0') * WINDOW || count == 1;
    if !(is_ended & is_spelled_well & (size <= field.most[usize::from(is_negative)])) {
        return None;
    }
    let sign = u64::from(is_negative).wrapping_neg();
    let number = (size ^ sign).wrapping_sub(sign);
    let bits = if field.is_zigzag {
        encode_zigzag(number as i64)
    } else {
        number
    };
    Some((bits, start + count + usize::from(is_quoted)))
}

/// The number that starts the window, and how many bytes it takes.
#[inline(never)]
fn decimal(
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

impl Quick<'_, '_, '_, '_, '_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn scalar(
        &mut self,
        known: &Known<'_>,
        position: usize,
        field: &Expected,
        pos: usize,
    ) -> Read {
        let Some(start) = window(self.reader.padded, pos) else {
            return Some(None);
        };
        let number = match field.form {
            Form::String if start[0] == b'"' => return self.string(field, pos + 1),
            Form::Integer => integer(start, field),
            Form::Bool if start.starts_with(b"true") => Some((1, 4)),
            Form::Bool if start.starts_with(b"false") => Some((0, 5)),
            Form::Double | Form::Float => {
                let number = decimal(start, |len| {
                    self.reader.text.get(pos..pos + len)?.parse().ok()
                });
                number.and_then(|(number, len)| match field.form {
                    Form::Double => Some((number.to_bits(), len)),
                    _ => Some((scalar::bits(Type::Float, Token::Double(number))?, len)),
                })
            }
            Form::Enum => self.enum_name(known, position, pos),
            _ => None,
        };
        let Some((bits, len)) = number else {
            return Some(None);
        };
        self.writer
            .number_after(field.header, bits)
            .ok()
            .map(|()| Some(pos + len))
    }

    /// The contents of a string, and its closing quote.
    #[inline(always)]
    fn string(&mut self, field: &Expected, start: usize) -> Read {
        let text = self.reader.padded;
        let Some(first) = window(text, start) else {
            return Some(None);
        };
        let len = mask_of(first, is_reserved).trailing_zeros() as usize;
        match first.get(len) {
            Some(b'"') => self
                .writer
                .short_bytes_after(field.header, first, len)
                .ok()
                .map(|()| Some(start + len + 1)),
            Some(_) => Some(None),
            None => self.long_string(field, start),
        }
    }

    #[inline(never)]
    fn long_string(&mut self, field: &Expected, start: usize) -> Read {
        let (text, mut end) = (self.reader.padded, start + WINDOW);
        loop {
            match window(text, end).map(|window| mask_of(window, is_reserved)) {
                None => return Some(None),
                Some(0) => end += WINDOW,
                Some(mask) => break end += mask.trailing_zeros() as usize,
            }
        }
        if text[end] != b'"' {
            return Some(None);
        }
        self.writer
            .bytes_after(field.header, &text[start..end])
            .ok()
            .map(|()| Some(end + 1))
    }

    /// The wire bits of an enum's name, and how many bytes it takes with its quotes.
    #[inline(never)]
    fn enum_name(
        &mut self,
        known: &Known<'_>,
        position: usize,
        pos: usize,
    ) -> Option<(u64, usize)> {
        self.reader.pos = pos;
        let ((start, end), field) = (
            self.reader.plain_string()?,
            known.message_type.fields().get(position)?,
        );
        let number = known
            .message_type
            .enum_of(field)
            .number_of(self.reader.text.get(start..end)?)?;
        Some((i64::from(number) as u64, end + 1 - pos))
    }

    /// Elements of a packed list of integers, as long as only commas lie between them.
    #[inline(never)]
    pub(super) fn integers(&mut self, field: &Expected, mut pos: usize) -> Read {
        let (text, mut batch, mut count) = (self.reader.padded, [0; 32], 0);
        let mut end = None;
        while let Some((window, place)) = window(text, pos).zip(batch.get_mut(count)) {
            let Some((bits, len)) = integer(window, field) else {
                break;
            };
            (*place, count, end) = (bits, count + 1, Some(pos + len));
            if window[len % WINDOW] != b',' {
                break;
            }
            pos += len + 1;
        }
        self.writer
            .numbers_after(field.header, &batch[..count])
            .ok()
            .map(|()| end)
    }
}
