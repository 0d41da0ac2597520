//! Where each message of a stream ends, in JSON Lines and in text format.

use std::io::{BufRead, Read};

use super::MAX_TEXT;
use super::parse::Parser;
use super::wrap::Sink;
use crate::failure::{Failure, Result};
use crate::input::Reader;
use crate::words;

/// Names and punctuation make text longer than its message, so it may be this many frames long.
const FRAMES_PER_TEXT: u64 = 64;
/// However small the frames, the text of one may be this long.
const MIN_LIMIT: u64 = 16 << 20;

/// The comments that `decode --text` prints before each message of a stream start so, and go on
/// with a number.
const HEADINGS: [&[u8]; 3] = [b"# frame ", b"# line ", b"# record "];

/// Lines that end with a line feed. In JSON and text format a carriage return is white space.
pub struct Lines<'a> {
    reader: Reader<'a>,
    limit: u64,
    line: Vec<u8>,
    number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(reader: Reader<'a>, max_frame: u64) -> Self {
        let limit = (max_frame.saturating_mul(FRAMES_PER_TEXT)).clamp(MIN_LIMIT, MAX_TEXT);
        Self {
            reader,
            limit,
            line: Vec::new(),
            number: 0,
        }
    }

    /// Writes a message for each line that is not blank.
    pub fn each_of_json(mut self, parser: &Parser<'_>, write: Sink<'_>) -> Result {
        while let Some((number, line)) = self.next()? {
            if line.trim_ascii().is_empty() {
                continue;
            }
            let is_opening = || matches!(line.trim_ascii().last(), Some(b'{' | b'[' | b','));
            let hint = || {
                is_opening()
                    .then(|| "each message must be on one line, as `jq -c` prints it".into())
            };
            let written = parser.parse(line, number).and_then(&mut *write);
            written
                .map_err(|failure| failure.within(format_args!("line {number}")).or_hint(hint))?;
        }
        Ok(())
    }

    /// Writes a message for each heading. Text that has none is one message.
    pub fn each_of_text_format(mut self, parser: &Parser<'_>, write: Sink<'_>) -> Result {
        let (mut text, mut first, mut is_started, limit) = (Vec::new(), 1, false, self.limit);
        loop {
            let next = self.next()?;
            if next.is_none_or(|(_, line)| is_heading(line)) {
                if is_started {
                    write(parser.parse(&text, first)?)
                        .map_err(|failure| failure.within(format_args!("line {first}")))?;
                }
                text.clear();
                first = next.map_or(0, |(number, _)| number);
            }
            let Some((_, line)) = next else { return Ok(()) };
            is_started |=
                is_heading(line) || line.trim_ascii().first().is_some_and(|&byte| byte != b'#');
            text.extend(line);
            text.push(b'\n');
            if text.len() as u64 > limit {
                return Err(too_long(
                    format_args!("the message at line {first}"),
                    limit,
                    "",
                ));
            }
        }
    }

    /// The next line without its line feed, and its number.
    fn next(&mut self) -> Result<Option<(u64, &[u8])>> {
        self.line.clear();
        self.number += 1;
        let (number, limit) = (self.number, self.limit);
        (&mut self.reader)
            .take(limit)
            .read_until(b'\n', &mut self.line)?;
        if let Some(line) = self.line.strip_suffix(b"\n") {
            return Ok(Some((number, line)));
        }
        if self.line.len() as u64 == limit {
            return Err(too_long(
                format_args!("line {number}"),
                limit,
                "each message must be on a line of its own; ",
            ));
        }
        Ok((!self.line.is_empty()).then_some((number, &self.line[..])))
    }
}

fn is_heading(line: &[u8]) -> bool {
    let mut rests = HEADINGS
        .iter()
        .filter_map(|start| line.strip_prefix(*start));
    rests.any(|rest| rest.first().is_some_and(u8::is_ascii_digit))
}

fn too_long(what: impl std::fmt::Display, limit: u64, advice: &str) -> Failure {
    let hint = || (limit < MAX_TEXT).then(|| format!("{advice}--max-frame raises the limit"));
    Failure::data(format_args!(
        "{what} reaches the limit of {}",
        words::size(limit)
    ))
    .or_hint(hint)
}
