//! Writing bytes as hex or base64.

use std::io::{self, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;

use crate::args::Format;
use crate::failure::Result;

/// The two digits of `byte`.
pub fn hex_digits(byte: u8) -> [u8; 2] {
    [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)])
}

/// Lets `work` write bytes, which reach `out` as they are or as the one line that `format` asks for.
pub fn spell(
    format: Format,
    out: &mut impl Write,
    work: impl FnOnce(&mut dyn Write) -> Result,
) -> Result {
    if format.hex {
        work(&mut Hex(out))?;
    } else if format.base64 {
        let mut encoder = EncoderWriter::new(&mut *out, &BASE64_STANDARD);
        work(&mut encoder)?;
        encoder.finish()?;
    } else {
        return work(out);
    }
    Ok(writeln!(out)?)
}

struct Hex<'a, W>(&'a mut W);

impl<W: Write> Write for Hex<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            self.0.write_all(&hex_digits(byte))?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
