//! The lines of a text, whichever way they end.

use std::io::BufRead;

use super::reader::Reader;
use crate::failure::{Failure, Result};
use crate::words;

pub struct Lines<'a> {
    text: Reader<'a>,
    limit: u64,
    line: Vec<u8>,
    /// How many lines have ended.
    ended: u64,
    /// Whether the last one ended with a carriage return, to which a line feed may still belong.
    after_return: bool,
    is_at_end: bool,
}

impl<'a> Lines<'a> {
    /// No line may reach `limit`, which comes from `--max-frame`.
    pub fn new(text: Reader<'a>, limit: u64) -> Self {
        Self {
            text,
            limit,
            line: Vec::new(),
            ended: 0,
            after_return: false,
            is_at_end: false,
        }
    }

    /// The next line that is not blank, and its number. It waits for nothing beyond that line.
    pub fn next(&mut self) -> Result<Option<(u64, &[u8])>> {
        while !self.is_at_end {
            self.read()?;
            if !self.line.trim_ascii().is_empty() {
                return Ok(Some((self.ended, &self.line)));
            }
        }
        Ok(None)
    }

    fn read(&mut self) -> Result {
        self.line.clear();
        self.ended += 1;
        loop {
            let text = self.text.fill_buf()?;
            self.is_at_end = text.is_empty();
            if std::mem::take(&mut self.after_return) && text.starts_with(b"\n") {
                self.text.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', text);
            let len = end.unwrap_or(text.len());
            self.line.extend(&text[..len]);
            self.after_return = text.get(len) == Some(&b'\r');
            self.text.consume(len + usize::from(end.is_some()));
            if self.line.len() as u64 >= self.limit {
                let problem = format!(
                    "line {} reaches the limit of {}",
                    self.ended,
                    words::size(self.limit)
                );
                return Err(Failure::data(problem).hint("--max-frame raises the limit"));
            }
            if end.is_some() || self.is_at_end {
                return Ok(());
            }
        }
    }
}
