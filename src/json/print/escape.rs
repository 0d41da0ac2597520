//! Which strings need escapes, and which escapes they get.

use std::io::{self, Write};

use serde_json::ser::Formatter;

use crate::wire::varint::HIGH_BITS;

/// A one in each byte of a word.
const EACH: u64 = u64::MAX / 0xff;

/// Whether the text is printable ASCII with no quote or backslash.
///
/// It tests eight bytes at once. The last eight overlap those before them, and a shorter text is
/// repeated to fill them.
#[inline]
pub(super) fn is_plain(text: &[u8]) -> bool {
    if let Some(&last) = text.last_chunk() {
        let mut rest = text;
        while let Some((&word, after @ [_, ..])) = rest.split_first_chunk() {
            if !is_plain_word(u64::from_le_bytes(word)) {
                return false;
            }
            rest = after;
        }
        is_plain_word(u64::from_le_bytes(last))
    } else if let (Some(&first), Some(&last)) = (text.first_chunk(), text.last_chunk()) {
        let [first, last] = [first, last].map(|half| u64::from(u32::from_le_bytes(half)));
        is_plain_word(first | (last << 32))
    } else {
        text.iter()
            .all(|&byte| is_plain_word(EACH * u64::from(byte)))
    }
}

/// Each term sets the high bit of the bytes that it objects to. A carry or a borrow comes only from
/// such a byte, so it cannot change the answer.
#[inline(always)]
fn is_plain_word(word: u64) -> bool {
    let below = |word: u64, bound: u8| word.wrapping_sub(EACH * u64::from(bound));
    let equal = |byte: u8| below(word ^ (EACH * u64::from(byte)), 1);
    let beyond_tilde = word | word.wrapping_add(EACH);
    (below(word, b' ') | equal(b'"') | equal(b'\\') | beyond_tilde) & HIGH_BITS == 0
}

/// Also escapes the control characters that JSON would let through, since terminals obey them.
pub(super) struct NoControls;

impl Formatter for NoControls {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        mut text: &str,
    ) -> io::Result<()> {
        if is_plain(text.as_bytes()) {
            return out.write_all(text.as_bytes());
        }
        while let Some((at, control)) = text.char_indices().find(|(_, letter)| letter.is_control())
        {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(control))?;
            text = &text[at + control.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}
