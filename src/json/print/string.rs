//! Writing strings. A window of bytes is copied whole, and its mask says how much of that stays.

use super::digits;
use super::text::Text;
use crate::json::escape::{is_plain, is_suspect, mask_of};
use crate::wire::high_bits::{self, WINDOW};
use crate::wire::{Span, utf8};

impl Text {
    /// Adds the string at `span`, unless it is not UTF-8. Windows may reach past it into `buffer`.
    #[inline(always)]
    pub(super) fn string_at(&mut self, buffer: &[u8], span: Span) -> Option<()> {
        let len = span.len();
        let window = buffer.get(span.start..).and_then(<[u8]>::first_chunk);
        let (Some(window), ..=WINDOW) = (window, len) else {
            return self.long_string_at(buffer, span);
        };
        if (mask_of(window, is_suspect).trailing_zeros() as usize) < len {
            return self.long_string_at(buffer, span);
        }
        let is_ascii = high_bits::mask(window).trailing_zeros() as usize >= len;
        self.fill::<{ WINDOW + 3 }>(|room| {
            room[0] = b'"';
            room[1..=WINDOW].copy_from_slice(window);
            room[len + 1..][..2].copy_from_slice(b"\",");
            len + 3
        });
        if !is_ascii && utf8::check(buffer, span).is_none() {
            self.rewind(self.len() - (len + 3));
            return None;
        }
        Some(())
    }

    #[inline(never)]
    fn long_string_at(&mut self, buffer: &[u8], span: Span) -> Option<()> {
        let bytes = buffer.get(span.start..span.end)?;
        let start = self.len();
        if bytes.len() < WINDOW && is_plain(bytes) {
            self.quoted(bytes.len(), |room| room.copy_from_slice(bytes));
        } else if !self.escaped(&buffer[span.start..], bytes.len())
            && utf8::check(buffer, span).is_none()
        {
            self.rewind(start);
            return None;
        }
        Some(())
    }

    #[inline]
    pub(super) fn string(&mut self, text: &str) {
        let bytes = text.as_bytes();
        if is_plain(bytes) {
            self.quoted(bytes.len(), |room| room.copy_from_slice(bytes));
        } else {
            self.escaped(bytes, bytes.len());
        }
    }

    /// Adds the first `len` of `bytes` as a string. If it gives `true`, they are ASCII.
    #[inline(never)]
    fn escaped(&mut self, bytes: &[u8], len: usize) -> bool {
        self.push([b'"']);
        let (mut at, mut high_bits) = (0, 0);
        while at < len {
            let Some(window) = bytes[at..].first_chunk() else {
                // A window that ends with the string covers the rest, if the string is that long.
                let plain = match bytes[..len].last_chunk() {
                    Some(last) => {
                        high_bits |= high_bits::mask(last);
                        (mask_of(last, is_suspect) >> (WINDOW - (len - at))).trailing_zeros()
                            as usize
                    }
                    None => {
                        high_bits |= u32::from(!bytes[at..len].is_ascii());
                        bytes[at..len]
                            .iter()
                            .take_while(|&&byte| !is_suspect(byte))
                            .count()
                    }
                };
                let end = len.min(at + plain);
                self.extend(&bytes[at..end]);
                at = end
                    + if end < len {
                        self.escape(&bytes[end..len])
                    } else {
                        0
                    };
                continue;
            };
            let count = WINDOW.min(len - at);
            let plain = count.min(mask_of(window, is_suspect).trailing_zeros() as usize);
            high_bits |= high_bits::mask(window) << (WINDOW - count);
            self.fill(|room| {
                *room = *window;
                plain
            });
            at += plain;
            if plain < count {
                at += self.escape(&bytes[at..len]);
            }
        }
        self.push(*b"\",");
        high_bits == 0
    }

    /// Adds what starts `rest` with a suspect byte, and says how many bytes that was.
    fn escape(&mut self, rest: &[u8]) -> usize {
        let letter = match *rest {
            [byte @ (b'"' | b'\\'), ..] => byte,
            [b'\n', ..] => b'n',
            [b'\r', ..] => b'r',
            [b'\t', ..] => b't',
            [0x08, ..] => b'b',
            [0x0c, ..] => b'f',
            [0xc2, code @ 0x80..=0x9f, ..] | [code @ ..=0x7f, ..] => {
                let [high, low] = digits::hex(code);
                self.push([b'\\', b'u', b'0', b'0', high, low]);
                return 1 + usize::from(code >> 7);
            }
            _ => {
                self.push([0xc2]);
                return 1;
            }
        };
        self.push([b'\\', letter]);
        1
    }
}
