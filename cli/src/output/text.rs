//! Writing bytes as hex, base64 or a literal.

use std::io::{self, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use wireview_input::failure::Result;
use wireview_input::form::Spelling;

/// The two digits of `byte`.
pub fn hex_digits(byte: u8) -> [u8; 2] {
    [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)])
}

/// Lets `work` write bytes, which reach `out` as they are or as one line in this `spelling`.
pub fn spell(
    spelling: Option<Spelling>,
    out: &mut impl Write,
    work: impl FnOnce(&mut dyn Write) -> Result,
) -> Result {
    match spelling {
        None => return work(out),
        Some(Spelling::Hex) => work(&mut Hex(out, b""))?,
        Some(Spelling::Base64) => {
            let mut encoder = EncoderWriter::new(&mut *out, &BASE64_STANDARD);
            work(&mut encoder)?;
            encoder.finish()?;
        }
        // With every byte escaped, C, Go, Python and Rust all read it the same.
        Some(Spelling::Literal) => {
            out.write_all(b"\"")?;
            work(&mut Hex(out, b"\\x"))?;
            out.write_all(b"\"")?;
        }
    }
    Ok(writeln!(out)?)
}

/// Writes each byte as a prefix and two digits.
struct Hex<'a, W>(&'a mut W, &'static [u8]);

impl<W: Write> Write for Hex<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            self.0.write_all(self.1)?;
            self.0.write_all(&hex_digits(byte))?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
