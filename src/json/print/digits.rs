//! Spelling integers, eight digits at a time and with no branch on how many there are.

/// The bytes that one number may be written over.
pub(super) const ROOM: usize = 32;

const EIGHT_DIGITS: u64 = 100_000_000;
const ZEROS: u64 = u64::from_le_bytes(*b"00000000");

/// Writes a number and a comma, and says how many bytes that took.
#[inline(always)]
pub(super) fn bare(room: &mut [u8; ROOM], number: i64) -> usize {
    let (is_negative, size) = (number < 0, number.unsigned_abs());
    room[0] = b'-';
    let end = match size {
        ..EIGHT_DIGITS => leading(room, is_negative.into(), size),
        _ => signed(room, 0, is_negative, size),
    };
    room[end % ROOM] = b',';
    end + 1
}

/// The digits of each number below 10,000, with zero bytes after them.
static SHORT: [u32; 10_000] = {
    let (mut all, mut number) = ([0; 10_000], 0);
    while number < all.len() {
        let last = (number % 10) as u32 + b'0' as u32;
        all[number] = match number / 10 {
            0 => last,
            before => all[before] | last << (8 * number.ilog10()),
        };
        number += 1;
    }
    all
};

/// As [`bare`], and faster for up to four digits, which most numbers in long lists have.
#[inline(always)]
pub(super) fn element(room: &mut [u8; ROOM], number: i64) -> usize {
    let Some(&digits) = usize::try_from(number).ok().and_then(|at| SHORT.get(at)) else {
        return bare(room, number);
    };
    let len = (digits | 1).ilog2() as usize / 8 + 1;
    room[..4].copy_from_slice(&digits.to_le_bytes());
    room[len] = b',';
    len + 1
}

/// As [`bare`], in quotes.
#[inline(always)]
pub(super) fn quoted(room: &mut [u8; ROOM], is_negative: bool, size: u64) -> usize {
    room[0] = b'"';
    let end = signed(room, 1, is_negative, size);
    room[end..][..2].copy_from_slice(b"\",");
    end + 2
}

/// Writes any number from `at` on, and gives its end.
#[inline(never)]
fn signed(room: &mut [u8; ROOM], at: usize, is_negative: bool, size: u64) -> usize {
    room[at % 2] = b'-';
    let mut at = at % 2 + usize::from(is_negative);
    if size < EIGHT_DIGITS {
        return leading(room, at, size);
    }
    let (high, low) = (size / EIGHT_DIGITS, size % EIGHT_DIGITS);
    if high < EIGHT_DIGITS {
        at = leading(room, at, high);
    } else {
        at = leading(room, at, high / EIGHT_DIGITS);
        at = store(room, at, spread(high % EIGHT_DIGITS) | ZEROS) + 8;
    }
    store(room, at, spread(low) | ZEROS) + 8
}

/// Writes a number of up to eight digits with no zeros before it, and gives its end.
#[inline(always)]
fn leading(room: &mut [u8; ROOM], at: usize, size: u64) -> usize {
    let digits = spread(size);
    // The last digit stays even if it is zero.
    let zeros = (digits | (1 << 56)).trailing_zeros() / 8;
    store(room, at, (digits | ZEROS) >> (8 * zeros)) + 8 - zeros as usize
}

#[inline(always)]
fn store(room: &mut [u8; ROOM], at: usize, word: u64) -> usize {
    room[at..][..8].copy_from_slice(&word.to_le_bytes());
    at
}

/// The eight digits of a number, one to a byte, with the first in the lowest.
///
/// It makes two lanes of four digits, then four of two, then eight of one. Within such small numbers,
/// 10486/2^20 stands in for 1/100 and 103/2^10 for 1/10.
#[inline(always)]
fn spread(size: u64) -> u64 {
    let high = u64::from(size as u32 / 10_000);
    let fours = high | ((size - high * 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = hundreds | ((fours - hundreds * 100) << 16);
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((twos - tens * 10) << 8)
}

#[inline(always)]
pub(super) fn hex(byte: u8) -> [u8; 2] {
    [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)])
}
