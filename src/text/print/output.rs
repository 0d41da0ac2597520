//! The text that is being printed: its lines, numbers and strings.

use alloc::vec::Vec;
use std::io::Write;

use crate::text::error::{Error, Result};

/// How much text gathers before it goes to the writer.
const PIECE: usize = 64 << 10;

pub(super) struct Output<'w> {
    pub(super) buffer: Vec<u8>,
    writer: Option<&'w mut dyn Write>,
    indent: usize,
    /// How many spaces start a line at this level.
    margin: usize,
}

pub(super) struct LineStart {
    bytes: [u8; 48],
    len: usize,
}

impl<'w> Output<'w> {
    /// Makes room for the text of a message of about `wire_len` bytes.
    pub(super) fn new(indent: u8, wire_len: usize, writer: Option<&'w mut dyn Write>) -> Self {
        Self {
            buffer: Vec::with_capacity(wire_len.min(PIECE / 2) * 4 + 64),
            writer,
            indent: indent.into(),
            margin: 0,
        }
    }

    /// The text, unless it went to the writer.
    pub(super) fn finish(mut self) -> Result<Vec<u8>> {
        if self.indent == 0 {
            self.buffer.pop();
        }
        self.drain()?;
        Ok(self.buffer)
    }

    fn drain(&mut self) -> Result<()> {
        if let Some(writer) = &mut self.writer {
            writer.write_all(&self.buffer).map_err(Error::io)?;
            self.buffer.clear();
        }
        Ok(())
    }

    #[inline]
    fn relieve(&mut self) -> Result<()> {
        if self.buffer.len() >= PIECE && self.writer.is_some() {
            self.drain()?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn put(&mut self, text: &str) {
        self.buffer.extend_from_slice(text.as_bytes());
    }

    #[inline]
    pub(super) fn start_line(&mut self) -> Result<()> {
        self.relieve()?;
        // A copy of a fixed size takes no call.
        let end = self.buffer.len() + self.margin;
        self.buffer.extend_from_slice(&[b' '; 32]);
        match self.margin {
            ..=32 => self.buffer.truncate(end),
            _ => self.buffer.resize(end, b' '),
        }
        Ok(())
    }

    /// The margin and `name`, for many lines that start with them.
    pub(super) fn line_start(&self, name: &str) -> LineStart {
        let (mut bytes, len) = ([b' '; 48], self.margin + name.len());
        if let Some(room) = bytes.get_mut(self.margin..len) {
            room.copy_from_slice(name.as_bytes());
        }
        LineStart { bytes, len }
    }

    /// Starts a line with `name`, by one copy of a fixed size if `start` had room for it.
    #[inline]
    pub(super) fn start_line_as(&mut self, start: &LineStart, name: &str) -> Result<()> {
        if start.len > start.bytes.len() {
            return self.start_line().map(|()| self.put(name));
        }
        self.relieve()?;
        let end = self.buffer.len() + start.len;
        self.buffer.extend_from_slice(&start.bytes);
        self.buffer.truncate(end);
        Ok(())
    }

    #[inline]
    pub(super) fn end_line(&mut self) {
        self.buffer
            .push(if self.indent == 0 { b' ' } else { b'\n' });
    }

    /// Starts a message, after its name.
    #[inline]
    pub(super) fn open(&mut self) {
        self.put(" {");
        self.end_line();
        self.margin += self.indent;
    }

    #[inline]
    pub(super) fn close(&mut self) -> Result<()> {
        self.margin -= self.indent;
        self.start_line()?;
        self.put("}");
        self.end_line();
        Ok(())
    }

    #[inline]
    pub(super) fn integer(&mut self, number: impl itoa::Integer) {
        self.put(itoa::Buffer::new().format(number));
    }

    /// Prints a string in quotes, with all but printable ASCII escaped.
    pub(super) fn string(&mut self, bytes: &[u8]) -> Result<()> {
        self.put("\"");
        for piece in bytes.chunks(PIECE / 4) {
            let is_plain = |byte: u8| {
                (b' '..=b'~').contains(&byte) & (byte != b'"') & (byte != b'\'') & (byte != b'\\')
            };
            // With no early exit, this test takes many bytes at a time.
            if piece.iter().fold(true, |all, &byte| all & is_plain(byte)) {
                self.buffer.extend_from_slice(piece);
            } else {
                self.escaped(piece);
            }
            self.relieve()?;
        }
        self.put("\"");
        Ok(())
    }

    /// As [`Output::string`], but leaves the characters beyond ASCII that are no controls as they are.
    #[inline(never)]
    pub(super) fn utf8_string(&mut self, bytes: &[u8]) -> Result<()> {
        self.put("\"");
        for chunk in bytes.utf8_chunks() {
            for letter in chunk.valid().chars() {
                let room = &mut [0; 4];
                match letter.encode_utf8(room) {
                    text if letter.is_ascii() || letter.is_control() => {
                        self.escaped(text.as_bytes())
                    }
                    text => self.put(text),
                }
                self.relieve()?;
            }
            self.escaped(chunk.invalid());
            self.relieve()?;
        }
        self.put("\"");
        Ok(())
    }

    /// Writes four bytes for each, and moves on by as many as count, so that no branch depends on the data.
    fn escaped(&mut self, bytes: &[u8]) {
        let mut end = self.buffer.len();
        self.buffer.resize(end + 4 * bytes.len() + 36, 0);
        for eight in bytes.chunks(8) {
            // One test of the bounds serves eight bytes.
            let Some(room) = self.buffer[end..].first_chunk_mut::<36>() else {
                break;
            };
            let mut at = 0;
            let put = |&byte: &u8| {
                let (spelling, len) = SPELLINGS[usize::from(byte)];
                room[at % 32..][..4].copy_from_slice(&spelling);
                at += len as usize;
            };
            match <&[u8; 8]>::try_from(eight) {
                Ok(eight) => eight.iter().for_each(put),
                Err(_) => eight.iter().for_each(put),
            }
            end += at;
        }
        self.buffer.truncate(end);
    }
}

/// How each byte is written in a string, and how long that is.
static SPELLINGS: [([u8; 4], u32); 256] = {
    let (mut all, mut at) = ([([0; 4], 0); 256], 0);
    while at < all.len() {
        let byte = at as u8;
        all[at] = match byte {
            b'\n' => (*b"\\n  ", 2),
            b'\r' => (*b"\\r  ", 2),
            b'\t' => (*b"\\t  ", 2),
            b'"' | b'\'' | b'\\' => ([b'\\', byte, 0, 0], 2),
            b' '..=b'~' => ([byte, 0, 0, 0], 1),
            _ => (
                [
                    b'\\',
                    b'0' + byte / 64,
                    b'0' + byte / 8 % 8,
                    b'0' + byte % 8,
                ],
                4,
            ),
        };
        at += 1;
    }
    all
};
