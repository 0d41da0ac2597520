//! Reads bytes that are spelled out as text, and keeps track of the line and column.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use crate::failure::Failure;

/// A way to spell bytes. An error says what is wrong, but not where.
pub trait Digits {
    const NAME: &str;

    /// Takes the next character. White space arrives as a line feed or a plain space.
    fn push(&mut self, c: char, bytes: &mut VecDeque<u8>) -> Result<(), String>;

    fn finish(&mut self, bytes: &mut VecDeque<u8>) -> Result<(), String>;

    /// Takes the next character as it stands in the text.
    fn take(&mut self, c: char, bytes: &mut VecDeque<u8>) -> Result<(), String> {
        match c {
            // Web pages and joined files bring invisible characters along.
            '\u{200b}' | '\u{feff}' => Ok(()),
            '\n' | '\r' => self.push('\n', bytes),
            _ if c.is_whitespace() => self.push(' ', bytes),
            _ => self.push(c, bytes),
        }
    }
}

pub struct Reader<R, S> {
    text: R,
    speller: Speller<S>,
    /// How the text ended. It is told once the bytes before it have been read.
    end: Option<Result<(), String>>,
    /// Whether all of the text has been read, so that a fault lies in its being cut short.
    is_exhausted: bool,
}

struct Speller<S> {
    spelling: S,
    ready: VecDeque<u8>,
    /// The start of a character of several bytes.
    partial: Vec<u8>,
    line: u64,
    column: u64,
}

impl<R: BufRead, S: Digits> Reader<R, S> {
    /// A reader for `text`, which starts at this line and column.
    pub fn new(text: R, spelling: S, (line, column): (u64, u64)) -> Self {
        let speller = Speller {
            spelling,
            ready: VecDeque::new(),
            partial: Vec::new(),
            line,
            column,
        };
        Self {
            text,
            speller,
            end: None,
            is_exhausted: false,
        }
    }
}

impl<S: Digits> Speller<S> {
    fn push(&mut self, byte: u8) -> Result<(), String> {
        let c = if byte.is_ascii() && self.partial.is_empty() {
            char::from(byte)
        } else {
            self.partial.push(byte);
            match std::str::from_utf8(&self.partial) {
                Ok(text) => text.chars().next().unwrap_or_default(),
                Err(error) if error.error_len().is_none() => return Ok(()),
                Err(_) => return Err(self.not_text()),
            }
        };
        self.partial.clear();
        self.spelling.take(c, &mut self.ready)?;
        (self.line, self.column) = match c {
            '\n' => (self.line + 1, 1),
            _ => (self.line, self.column + 1),
        };
        Ok(())
    }

    fn finish(&mut self) -> Result<(), String> {
        match self.partial.is_empty() {
            true => self.spelling.finish(&mut self.ready),
            false => Err(self.not_text()),
        }
    }

    fn not_text(&self) -> String {
        format!("the byte 0x{:02x} is not text", self.partial[0])
    }
}

impl<R: BufRead, S: Digits> Read for Reader<R, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let speller = &mut self.speller;
        while speller.ready.is_empty() {
            match &self.end {
                Some(Ok(())) => break,
                Some(Err(problem)) => {
                    let (name, line, column) = (S::NAME, speller.line, speller.column);
                    let message =
                        format!("invalid {name} at line {line}, column {column}: {problem}");
                    let failure = if self.is_exhausted {
                        Failure::cut(message)
                    } else {
                        Failure::data(message)
                    };
                    return Err(failure.into());
                }
                None => {}
            }
            let text = self.text.fill_buf()?;
            let text = &text[..text.len().min(1 << 16)];
            self.is_exhausted = text.is_empty();
            self.end = match text {
                [] => Some(speller.finish()),
                _ => text
                    .iter()
                    .try_for_each(|&byte| speller.push(byte))
                    .err()
                    .map(Err),
            };
            let len = text.len();
            self.text.consume(len);
        }
        speller.ready.read(buffer)
    }
}
