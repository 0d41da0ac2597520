//! The lines of a text, whichever way they end.

use std::io::BufRead;

use super::reader::Reader;
use crate::failure::{Failure, Result};
use crate::form::Spelling;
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
    pub fn next_line(&mut self) -> Result<Option<(u64, &[u8])>> {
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

/// The texts of the messages on a line, each with the number of bytes before it.
///
/// That is the whole line, unless it is a JSON array of strings or a part of one. `["08", "96"]` is
/// one message all the same, since each of its strings holds one byte.
pub fn pieces(line: &[u8], spelling: Spelling) -> Vec<(usize, &[u8])> {
    let is_punctuation = |byte: &u8| byte.is_ascii_whitespace() || b"[],".contains(byte);
    let (mut strings, mut at) = (Vec::new(), 0);
    loop {
        at += line[at..]
            .iter()
            .take_while(|byte| is_punctuation(byte))
            .count();
        let Some(quote) = line.get(at) else { break };
        match memchr::memchr(*quote, &line[at + 1..]).filter(|_| b"\"'".contains(quote)) {
            Some(len) => strings.push((at, &line[at..at + len + 2])),
            None => return vec![(0, line)],
        }
        at += strings[strings.len() - 1].1.len();
    }
    let is_byte = |(_, string): &(usize, &[u8])| {
        string.len() <= 4 || (string.len() <= 6 && string[2] == b'x')
    };
    match spelling {
        Spelling::Literal => vec![(0, line)],
        Spelling::Hex if strings.len() > 1 && strings.iter().all(is_byte) => vec![(0, line)],
        _ => strings,
    }
}
