//! Keeps data from steering a terminal.
//!
//! Output is escaped wherever it goes, since a pipe often ends at a terminal too.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

/// Control characters, the two that separate lines and paragraphs, and all that Unicode lists as
/// `Bidi_Control`, which reorder the text around them.
fn is_dangerous(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}' | '\u{2029}')
        || wireview::reflect::__internal::is_bidi_control(c)
}

/// How many bytes of `json` come before the first that may start a dangerous character above U+007E.
fn harmless_len(json: &[u8]) -> usize {
    const BLOCK: usize = 32;
    let is_suspect = |byte: u8| (byte == 0x7f) | (byte == 0xc2) | (byte == 0xd8) | (byte == 0xe2);
    // With no early exit inside a block, the compiler tests all its bytes at once.
    let is_clear = |block: &&[u8]| {
        !block
            .iter()
            .fold(false, |any, &byte| any | is_suspect(byte))
    };
    let clear = BLOCK * json.chunks_exact(BLOCK).take_while(is_clear).count();
    let rest = json[clear..].iter().position(|&byte| is_suspect(byte));
    rest.map_or(json.len(), |at| clear + at)
}

fn write_char(f: &mut fmt::Formatter<'_>, c: char) -> fmt::Result {
    match c {
        '\t' | '\n' | '\r' => c.escape_default().fmt(f),
        '\0'..='\x1f' | '\x7f' => write!(f, "\\x{:02x}", c as u8),
        _ if is_dangerous(c) => write!(f, "\\u{:04x}", c as u32),
        _ => f.write_char(c),
    }
}

/// A name, an argument or one line of a message.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| write_char(f, c))
    }
}

/// Data as a string literal of protobuf's text format.
pub struct Quoted<'a>(pub &'a [u8]);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        match std::str::from_utf8(self.0) {
            Ok(text) => text.chars().try_for_each(|c| match c {
                '"' | '\\' => write!(f, "\\{c}"),
                _ => write_char(f, c),
            })?,
            Err(_) => self.0.escape_ascii().fmt(f)?,
        }
        f.write_char('"')
    }
}

/// Passes JSON or text format on, escaping the dangerous characters that they let stand: those above U+007E.
pub struct Safe<W> {
    out: W,
    /// The start of a character that may be dangerous.
    held: Vec<u8>,
}

impl<W: Write> Safe<W> {
    pub fn new(out: W) -> Self {
        Self {
            out,
            held: Vec::new(),
        }
    }

    fn hold(&mut self, byte: u8) -> io::Result<()> {
        self.held.push(byte);
        match std::str::from_utf8(&self.held).map(|text| text.chars().next()) {
            Err(error) if error.error_len().is_none() => return Ok(()),
            Ok(Some(c)) if is_dangerous(c) => write!(self.out, "\\u{:04x}", c as u32)?,
            _ => self.out.write_all(&self.held)?,
        }
        self.held.clear();
        Ok(())
    }
}

impl<W: Write> Write for Safe<W> {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        let plain = match self.held.is_empty() {
            true => harmless_len(json),
            false => 0,
        };
        self.out.write_all(&json[..plain])?;
        match json.get(plain) {
            Some(&byte) => self.hold(byte).map(|()| plain + 1),
            None => Ok(plain),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
