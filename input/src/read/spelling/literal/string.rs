//! Strings with the escapes of C, Python, Go, Java and Rust.

use super::list::skip_space;
use super::{Fault, Found, fault};

/// The string that starts `text` with a quote, joined with those that follow it as C and Python
/// join them. `before` is all that precedes it.
pub fn quoted<'a>(text: &'a str, before: &str) -> Found<'a> {
    // Rust prints a zero byte as `\0` even before a digit, and has no octal escapes.
    let is_octal_start = |pair: &[u8]| pair[0] == b'\\' && (b'1'..=b'3').contains(&pair[1]);
    let has_octal = !(before.ends_with('b') && text.starts_with('"') && text.contains("\\x"))
        || text
            .replace("\\\\", "")
            .as_bytes()
            .windows(2)
            .any(is_octal_start);
    let (mut bytes, mut rest) = (Vec::new(), text);
    let end = loop {
        let quote = rest.chars().next();
        match unescape(&rest[1..], quote, has_octal, &mut bytes) {
            Ok(after) => match next_piece(after) {
                Some(next) => rest = next,
                None => break Ok(after),
            },
            end => break end,
        }
    };
    let at = text;
    Found { at, bytes, end }
}

/// All of `text` as the inside of a string.
pub fn bare(text: &str) -> Found<'_> {
    let mut bytes = Vec::new();
    let end = unescape(text, None, true, &mut bytes);
    let at = text;
    Found { at, bytes, end }
}

/// The next string, if it continues the last one on the same line, after `+` or `\`, or indented.
/// Strings that each start a line of their own are joined only as C writes them, with no prefix.
fn next_piece(text: &str) -> Option<&str> {
    let next = skip_space(text);
    let next = next.strip_prefix(['+', '\\']).map_or(next, skip_space);
    let gap = &text[..text.len() - next.len()];
    let is_joined = !gap.ends_with('\n') || gap.contains(['+', '\\']);
    let piece = next.strip_prefix('b').unwrap_or(next);
    (is_joined && piece.starts_with(['"', '\''])).then_some(piece)
}

/// Appends the bytes up to the closing `quote`, and gives the text after that.
fn unescape<'a>(
    mut text: &'a str,
    quote: Option<char>,
    has_octal: bool,
    bytes: &mut Vec<u8>,
) -> Result<&'a str, Fault<'a>> {
    loop {
        let mut chars = text.chars();
        match chars.next() {
            c if c == quote => return Ok(chars.as_str()),
            None => return Err(fault("", "the string is not closed")),
            Some('\\') => {
                let after = escape(chars.as_str(), has_octal, bytes);
                text = after.ok_or_else(|| {
                    match chars.as_str().len() < 3 && !chars.any(|c| Some(c) == quote) {
                        true => fault("", "the text ends inside an escape"),
                        false => fault(text, "this is no escape for a byte or a character"),
                    }
                })?;
                continue;
            }
            Some('\n' | '\r') => return Err(fault(text, "the line ends inside the string")),
            Some('\u{fffd}') => return Err(fault(text, "a byte was replaced here, and is lost")),
            Some(c) => bytes.extend(c.encode_utf8(&mut [0; 4]).as_bytes()),
        }
        text = chars.as_str();
    }
}

/// Appends what the escape after a backslash stands for, and gives the text after it.
fn escape<'a>(text: &'a str, has_octal: bool, bytes: &mut Vec<u8>) -> Option<&'a str> {
    let (first, rest) = text.split_at_checked(1)?;
    let (byte, rest) = match first.as_bytes()[0] {
        b'a' => (0x07, rest),
        b'b' => (0x08, rest),
        b't' => (b'\t', rest),
        b'n' => (b'\n', rest),
        b'v' => (0x0b, rest),
        b'f' => (0x0c, rest),
        b'r' => (b'\r', rest),
        b'e' => (0x1b, rest),
        same @ (b'\\' | b'\'' | b'"' | b'?' | b'/') => (same, rest),
        b'\n' => return Some(rest),
        b'\r' => return rest.strip_prefix('\n'),
        b'0' if !has_octal => (0, rest),
        b'0'..=b'7' => {
            let len = text
                .bytes()
                .take(3)
                .take_while(|byte| (b'0'..=b'7').contains(byte))
                .count();
            (u8::from_str_radix(&text[..len], 8).ok()?, &text[len..])
        }
        b'x' => {
            let len = rest
                .bytes()
                .take(2)
                .take_while(u8::is_ascii_hexdigit)
                .count();
            // One digit at the very end is likelier to be half of two.
            let byte = u8::from_str_radix(&rest[..len], 16)
                .ok()
                .filter(|_| rest.len() > 1)?;
            (byte, &rest[len..])
        }
        letter @ (b'u' | b'U') => {
            let (digits, rest) = match rest.strip_prefix('{') {
                Some(braced) => braced.split_once('}')?,
                None => rest.split_at_checked(if letter == b'u' { 4 } else { 8 })?,
            };
            let c = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
            bytes.extend(c.encode_utf8(&mut [0; 4]).as_bytes());
            return Some(rest);
        }
        _ => return None,
    };
    bytes.push(byte);
    Some(rest)
}
