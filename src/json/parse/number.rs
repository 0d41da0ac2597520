//! Reading the numbers of JSON text.

use super::reader::Reader;
use super::scalar::quoted_integer;
use super::token::Token;
use crate::json::error::Result;
use crate::json::escape::EACH;

pub(super) const POWERS_OF_TEN: [u64; 9] = [
    1,
    10,
    100,
    1_000,
    10_000,
    100_000,
    1_000_000,
    10_000_000,
    100_000_000,
];

/// Each byte of the word as a digit. What is no digit comes out above 9.
#[inline(always)]
fn values(word: u64) -> u64 {
    word ^ (EACH * u64::from(b'0'))
}

/// Has the high bit of the first byte that is above 9, and none below it.
#[inline(always)]
fn above_nine(values: u64) -> u64 {
    (values | values.wrapping_add(EACH * 0x76)) & (EACH * 0x80)
}

/// The number of eight digits. Three multiplications join neighbours: digits to pairs, pairs to
/// fours, and fours to the whole.
#[inline(always)]
fn join(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// The digits that start a word: how many there are, and the number that they spell. Moving them to
/// the top puts zeros before them.
#[inline(always)]
pub(super) fn leading_digits(word: u64) -> (usize, u64) {
    let count = above_nine(values(word)).trailing_zeros() / 8;
    (
        count as usize,
        join(values(word).checked_shl(64 - 8 * count).unwrap_or(0)),
    )
}

/// The number in the first `count` bytes of a word, from 1 to 8, if they are all digits.
#[inline(always)]
pub(super) fn all_digits(word: u64, count: usize) -> Option<u64> {
    let digits = values(word) << (64 - 8 * count);
    (above_nine(digits) == 0).then(|| join(digits))
}

impl Reader<'_> {
    /// The number that the digits from `start` on spell, if it fits, and their end.
    #[inline(always)]
    fn digits(&self, start: usize) -> (Option<u64>, usize) {
        let (mut count, first) = leading_digits(self.word(start));
        let (mut number, mut end) = (Some(first), start + count);
        while count == 8 {
            let more;
            (count, more) = leading_digits(self.word(end));
            number = number
                .and_then(|number| number.checked_mul(POWERS_OF_TEN[count])?.checked_add(more));
            end += count;
        }
        (number, end)
    }

    /// Whether the digits from `start` to `end` are JSON's, which has no zeros before a number.
    #[inline(always)]
    fn is_whole_part(&self, start: usize, end: usize) -> bool {
        (end - start == 1) | ((end > start) & (self.byte(start) != b'0'))
    }

    /// The next token and its end, if it is nothing but digits, with or without a minus and quotes.
    #[inline(always)]
    pub(super) fn plain_integer(&self) -> Option<(i128, usize)> {
        let is_quoted = self.byte(self.pos) == b'"';
        let sign_at = self.pos + usize::from(is_quoted);
        let is_negative = self.byte(sign_at) == b'-';
        let start = sign_at + usize::from(is_negative);
        let (size, end) = self.digits(start);
        let is_ended = match self.byte(end) {
            b'"' => true,
            next => !is_quoted && !matches!(next, b'.' | b'e' | b'E'),
        };
        let size = i128::from(size.filter(|_| is_ended && self.is_whole_part(start, end))?);
        Some((
            if is_negative { -size } else { size },
            end + usize::from(is_quoted),
        ))
    }

    /// Reads a number. One with a point or an exponent, or beyond 64 bits, becomes the nearest double.
    pub(super) fn number(&mut self) -> Result<Token<'static>> {
        let (start, is_negative) = (self.pos, self.byte(self.pos) == b'-');
        let first = start + usize::from(is_negative);
        let (size, whole_end) = self.digits(first);
        let mut is_valid = self.is_whole_part(first, whole_end);
        let mut end = whole_end;
        let mut after_digits = |start: usize| {
            let end = self.digits(start).1;
            is_valid &= end > start;
            end
        };
        if self.byte(end) == b'.' {
            end = after_digits(end + 1);
        }
        if let b'e' | b'E' = self.byte(end) {
            end = after_digits(end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-')));
        }
        if !is_valid {
            return Err(self.fault("invalid number"));
        }
        let spelling = &self.text[start..end];
        let token = match (size.filter(|_| end == whole_end), is_negative) {
            (Some(size), false) => Token::Unsigned(size),
            (Some(size @ 1..=0x8000_0000_0000_0000), true) => {
                Token::Signed(size.wrapping_neg() as i64)
            }
            _ => match spelling.parse::<f64>() {
                // Integers below the range of `i64` round to its very end too, so there the digits decide.
                Ok(number)
                    if number == i64::MIN as f64
                        && quoted_integer(spelling) == Some(i64::MIN.into()) =>
                {
                    Token::Signed(i64::MIN)
                }
                Ok(number) if number.is_finite() => Token::Double(number),
                _ => return Err(self.fault("number out of range")),
            },
        };
        self.pos = end;
        Ok(token)
    }
}
