//! The escapes in a string of text format, of a `.proto` file, or of a declared default.

use alloc::vec::Vec;

/// What to do with an escape that stands for no byte and no character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escapes {
    /// Refuse it, as the specification of text format asks.
    Strict,
    /// Do as protoc does: `\400` loses its high bit, two surrogates are joined, a lone one is encoded
    /// as if it were a character, and a number beyond Unicode stays as it was written.
    #[cfg_attr(not(all(feature = "reflect", feature = "text")), allow(dead_code))]
    LikeProtoc,
}

/// Reads the escape at the start of `text`, which follows a backslash, and adds its bytes to `out`.
/// Gives its length, or what was expected.
#[inline]
pub fn unescape(text: &[u8], escapes: Escapes, out: &mut Vec<u8>) -> Result<usize, &'static str> {
    let (byte, len) = match text {
        [a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
            (((a & 3) << 6) | ((b & 7) << 3) | (c & 7), 3)
        }
        [b'0'..=b'7', ..] => match digits(text, 8, 3) {
            (256.., _) if escapes == Escapes::Strict => {
                return Err("an octal escape up to `\\377`");
            }
            (number, len) => (number as u8, len),
        },
        [b'x' | b'X', rest @ ..] => match digits(rest, 16, 2) {
            (_, 0) => return Err("one or two hex digits after `\\x`"),
            (number, len) => (number as u8, 1 + len),
        },
        [b'u' | b'U', ..] => return unicode(text, escapes, out),
        _ => {
            let known = b"abfnrtv\\?'\""
                .iter()
                .position(|known| Some(known) == text.first());
            let position = known.ok_or("an escape like `\\n`, `\\x7f`, `\\177` or `\\u00e9`")?;
            (b"\x07\x08\x0c\n\r\t\x0b\\?'\""[position], 1)
        }
    };
    out.push(byte);
    Ok(len)
}

#[inline(never)]
fn unicode(text: &[u8], escapes: Escapes, out: &mut Vec<u8>) -> Result<usize, &'static str> {
    let (wanted, expected) = match text[0] {
        b'u' => (4, "four hex digits after `\\u`"),
        _ => (8, "eight hex digits after `\\U`, up to `0010ffff`"),
    };
    let (mut number, mut len) = match digits(&text[1..], 16, wanted) {
        (number @ ..0x20_0000, found) if found == wanted => (number, 1 + wanted),
        _ => return Err(expected),
    };
    if let (0xd800..0xdc00, Escapes::LikeProtoc, [b'\\', b'u', rest @ ..]) =
        (number, escapes, &text[len..])
    {
        if let (low @ 0xdc00..0xe000, _) = digits(rest, 16, 4) {
            (number, len) = (0x1_0000 + ((number & 0x3ff) << 10) + (low & 0x3ff), len + 6);
        }
    }
    match (char::from_u32(number), escapes) {
        (Some(letter), _) => out.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
        (None, Escapes::Strict) if number > 0xffff => return Err(expected),
        (None, Escapes::Strict) => {
            return Err("a whole character, as in `\\U0001f600`, not a surrogate");
        }
        (None, _) if number > 0xffff => out.extend(alloc::format!("\\U{number:08x}").bytes()),
        (None, _) => out.extend([
            0xed,
            0x80 | (number >> 6) as u8 & 0x3f,
            0x80 | number as u8 & 0x3f,
        ]),
    }
    Ok(len)
}

/// The number that the first `most` digits or fewer spell, and how many those are.
fn digits(text: &[u8], radix: u32, most: usize) -> (u32, usize) {
    let values = text
        .iter()
        .take(most)
        .map_while(|&byte| char::from(byte).to_digit(radix));
    values.fold((0, 0), |(number, len), digit| {
        (number * radix + digit, len + 1)
    })
}
