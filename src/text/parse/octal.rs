//! Reading long strings that are mostly octal escapes, which is how binary data is printed.
//!
//! Whether the next byte is a backslash cannot be predicted. So a block is decoded as if an element
//! started at each of its bytes, in loops that become vector code, and then the bytes that lie inside
//! an escape are dropped:
//!
//! ```text
//! text     A  \  3  7  7  B
//! value    41 ff 33 37 37 42
//! starts   1  1  0  0  0  1
//! ```

use alloc::vec::Vec;
use core::array;

const BLOCK: usize = 32;
/// How many digits an escape has, and so how far a block looks to each side.
const DIGITS: usize = 3;

/// Adds to `out` the plain bytes and three-digit escapes from `pos` on, where one of them starts. Gives
/// where it stopped: at the closing `quote`, a line break or another escape, or earlier.
#[inline]
pub(super) fn take(text: &[u8], mut pos: usize, quote: u8, out: &mut Vec<u8>) -> usize {
    let follows_backslash = |pos: usize| text[pos - DIGITS..pos].contains(&b'\\');
    // Looking back would take a shorter escape for an octal one.
    if pos < DIGITS || follows_backslash(pos) {
        return pos;
    }
    while let Some(window) = text[pos - DIGITS..].first_chunk::<{ BLOCK + 2 * DIGITS }>() {
        let is_backslash = |at: usize| window[at] == b'\\';
        let starts: [bool; BLOCK] =
            array::from_fn(|at| !(is_backslash(at) | is_backslash(at + 1) | is_backslash(at + 2)));
        let (mut values, mut stops) = ([0; BLOCK], [0; BLOCK]);
        for at in 0..BLOCK {
            let [byte, a, b, c] = [0, 1, 2, 3].map(|ahead| window[DIGITS + at + ahead]);
            let is_octal = (a & !3 == b'0') & (b & !7 == b'0') & (c & !7 == b'0');
            let escaped = (a << 6) | ((b & 7) << 3) | (c & 7);
            values[at] = if byte == b'\\' { escaped } else { byte };
            stops[at] = u8::from((byte == quote) | (byte == b'\n') | ((byte == b'\\') & !is_octal));
        }
        let (mut kept, mut len) = ([0; BLOCK], 0);
        let mut keep = |at: usize| {
            kept[len % BLOCK] = values[at];
            len += usize::from(starts[at]);
        };
        let mut end = BLOCK;
        if stops == [0; BLOCK] {
            (0..BLOCK).for_each(keep);
        } else {
            end = stops.iter().take_while(|&&stop| stop == 0).count();
            (0..end).for_each(&mut keep);
        }
        let filled = out.len() + len;
        out.extend_from_slice(&kept);
        out.truncate(filled);
        pos += end;
        if end < BLOCK {
            return pos;
        }
    }
    // The last block may have ended inside an escape that it has decoded.
    while follows_backslash(pos) {
        pos += 1;
    }
    pos
}

#[cfg(test)]
mod tests {
    use alloc::{format, vec::Vec};

    #[test]
    fn it_stops_between_elements_and_gives_their_bytes() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let bytes = Vec::from_iter((0..random.usize(..80)).map(|_| random.u8(..)));
            let (mut text, mut ends) = (b"a: '".to_vec(), Vec::from([4]));
            for &byte in &bytes {
                match byte.is_ascii_alphanumeric() {
                    true => text.push(byte),
                    false => text.extend(format!("\\{byte:03o}").bytes()),
                }
                ends.push(text.len());
            }
            let (stop, after) = (
                ["'", "\n", "\\n", "\\400", "\\18"][random.usize(..5)],
                random.usize(..60),
            );
            text.extend(stop.bytes().chain((0..after).map(|_| b' ')));
            let mut out = Vec::new();
            let pos = super::take(&text, 4, b'\'', &mut out);
            assert_eq!((pos, &out[..]), (ends[out.len()], &bytes[..out.len()]));
            assert!(after < 40 || out.len() == bytes.len());
        }
    }
}
