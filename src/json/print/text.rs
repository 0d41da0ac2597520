//! JSON as text.
//!
//! serde_json spells the numbers and the escapes. Punctuation and strings that need no escape, which
//! are most of the text, go straight into the buffer.

use alloc::vec::Vec;
use std::io::{self, Write};

use base64::Engine;
use serde::Serializer;
use serde_json::ser::{CompactFormatter, Formatter};

use super::escape::{NoControls, is_plain};
use super::output::{BASE64, Output};
use crate::json::{Error, Result};

/// How much text gathers before it goes to the writer.
const PIECE: usize = 64 << 10;

pub(super) struct Text<'w> {
    pub(super) buffer: Vec<u8>,
    writer: Option<&'w mut dyn Write>,
    indent: usize,
    /// How many spaces start a line at this level.
    margin: usize,
    /// Whether the innermost object or array has nothing in it yet.
    is_empty: bool,
}

impl<'w> Text<'w> {
    /// Makes room for the text of a message of about `wire_len` bytes.
    pub(super) fn new(indent: u8, wire_len: usize, writer: Option<&'w mut dyn Write>) -> Self {
        Self {
            buffer: Vec::with_capacity(wire_len.min(PIECE / 2) * 3 + 64),
            writer,
            indent: indent.into(),
            margin: 0,
            is_empty: true,
        }
    }

    /// Empties the buffer into the writer, if there is one.
    pub(super) fn drain(&mut self) -> Result<()> {
        if let Some(writer) = &mut self.writer {
            writer.write_all(&self.buffer).map_err(Error::io)?;
            self.buffer.clear();
        }
        Ok(())
    }

    #[inline]
    fn open(&mut self, bracket: u8) {
        self.buffer.push(bracket);
        self.margin += self.indent;
        self.is_empty = true;
    }

    #[inline]
    fn close(&mut self, bracket: u8) {
        self.margin -= self.indent;
        if !core::mem::take(&mut self.is_empty) {
            self.break_line();
        }
        self.buffer.push(bracket);
    }

    #[inline]
    fn break_line(&mut self) {
        if self.indent > 0 {
            self.buffer.push(b'\n');
            self.buffer.resize(self.buffer.len() + self.margin, b' ');
        }
    }

    #[inline]
    fn spell<E>(&mut self, write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>) {
        // A `Vec` takes whatever is written.
        let _ = write(&mut self.buffer);
    }

    #[inline]
    fn in_quotes(&mut self, write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) {
        self.buffer.push(b'"');
        self.spell(write);
        self.buffer.push(b'"');
    }

    /// Writes a number of up to four digits, as most are, with one store and no branch on its length.
    #[inline(always)]
    fn short(&mut self, number: u32) {
        // Two lanes of two digits, and then four lanes of one. 103/1024 stands in for 1/10.
        let pairs = (number / 100) | ((number % 100) << 16);
        let tens = ((pairs * 103) >> 10) & 0x000f_000f;
        let digits = tens | ((pairs - tens * 10) << 8);
        let zeros = (digits | (1 << 24)).trailing_zeros() / 8;
        let end = self.buffer.len() + 4 - zeros as usize;
        let text = (digits | u32::from_le_bytes(*b"0000")) >> (8 * zeros);
        self.buffer.extend_from_slice(&text.to_le_bytes());
        self.buffer.truncate(end);
    }

    #[inline(never)]
    fn escaped(&mut self, text: &str) {
        self.spell(|out| {
            serde_json::Serializer::with_formatter(out, NoControls).serialize_str(text)
        });
    }
}

impl Output for Text<'_> {
    #[inline]
    fn open_object(&mut self) {
        self.open(b'{');
    }

    #[inline]
    fn close_object(&mut self) {
        self.close(b'}');
    }

    #[inline]
    fn key(&mut self, key: &str) {
        self.element();
        self.string(key);
        self.buffer.push(b':');
        if self.indent > 0 {
            self.buffer.push(b' ');
        }
    }

    #[inline]
    fn open_array(&mut self) {
        self.open(b'[');
    }

    #[inline]
    fn close_array(&mut self) {
        self.close(b']');
    }

    #[inline]
    fn element(&mut self) {
        if !core::mem::take(&mut self.is_empty) {
            self.buffer.push(b',');
        }
        self.break_line();
    }

    fn null(&mut self) {
        self.spell(|out| CompactFormatter.write_null(out));
    }

    fn bool(&mut self, truth: bool) {
        self.spell(|out| CompactFormatter.write_bool(out, truth));
    }

    #[inline(always)]
    fn signed(&mut self, number: i64) {
        if (0..10_000).contains(&number) {
            self.short(number as u32);
        } else {
            self.spell(|out| CompactFormatter.write_i64(out, number));
        }
    }

    fn quoted_signed(&mut self, number: i64) {
        self.in_quotes(|out| CompactFormatter.write_i64(out, number));
    }

    fn quoted_unsigned(&mut self, number: u64) {
        self.in_quotes(|out| CompactFormatter.write_u64(out, number));
    }

    fn float(&mut self, number: f32) {
        self.spell(|out| CompactFormatter.write_f32(out, number));
    }

    fn double(&mut self, number: f64) {
        self.spell(|out| CompactFormatter.write_f64(out, number));
    }

    #[inline]
    fn string(&mut self, text: &str) {
        if is_plain(text.as_bytes()) {
            self.in_quotes(|out| out.write_all(text.as_bytes()));
        } else {
            self.escaped(text);
        }
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.in_quotes(|out| {
            let start = out.len();
            out.resize(start + bytes.len().div_ceil(3) * 4, 0);
            let written = BASE64.encode_slice(bytes, &mut out[start..]);
            written.map(drop).map_err(io::Error::other)
        });
    }

    #[inline]
    fn relieve(&mut self) -> Result<()> {
        if self.writer.is_some() && self.buffer.len() >= PIECE {
            self.drain()?;
        }
        Ok(())
    }
}
