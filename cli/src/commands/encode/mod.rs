//! `wireview encode`.

mod parse;
mod wrap;

use std::io::{BufRead, Read};

use self::parse::Parser;
use self::wrap::Wrapper;
use crate::args::Encode;
use crate::failure::{Failure, Result};
use crate::input::{self, Reader};
use crate::output::Output;
use crate::schema::Chosen;
use crate::words;

/// The most text for one message. Base64 of the largest that protobuf allows takes two thirds of it.
const MAX_TEXT: u64 = 4 << 30;
/// Names and punctuation make JSON longer than its message, so a line may be this many frames long.
const FRAMES_PER_LINE: u64 = 64;
/// However small the frames, a line may be this long.
const MIN_LINE_LIMIT: u64 = 16 << 20;

const FOR_JSON_LINES: &str = "for JSON Lines, add --delimited or --grpc";

pub fn run(args: &Encode, chosen: Option<&Chosen>) -> Result {
    let chosen = chosen.expect("the arguments require a schema");
    let (form, parser) = (
        args.data.format.form(),
        Parser::new(args, chosen.message_type()?),
    );
    let wrapper = Wrapper::new(args, chosen)?;
    Output::with(args.output.path.as_deref(), |out| {
        if out.is_terminal() && form.spelling.is_none() {
            return Err(Failure::setup("binary data would garble the terminal")
                .hint("add --hex, --base64 or -o FILE, or redirect the output"));
        }
        let text = input::text(&args.data, out)?;
        if !form.is_stream() {
            return wrapper.one(single(text, &parser)?, out);
        }
        let limit = args.data.limits.max_frame.saturating_mul(FRAMES_PER_LINE);
        let mut lines = Lines::new(text, limit.clamp(MIN_LINE_LIMIT, MAX_TEXT));
        wrapper.stream(out, |write| json_lines(&mut lines, &parser, write))
    })
}

fn single(reader: Reader<'_>, parser: &Parser<'_>) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    if reader.take(MAX_TEXT).read_to_end(&mut text)? as u64 == MAX_TEXT {
        let limit = words::size(MAX_TEXT);
        return Err(
            Failure::data(format_args!("the input reaches the limit of {limit}"))
                .hint(FOR_JSON_LINES),
        );
    }
    let is_json_lines = || {
        let mut lines = text.trim_ascii().split(|byte| *byte == b'\n');
        lines
            .next()
            .is_some_and(|first| parser.parse(first).is_ok())
            && lines.next().is_some()
    };
    (parser.parse(&text))
        .map_err(|failure| failure.or_hint(|| is_json_lines().then(|| FOR_JSON_LINES.into())))
}

fn json_lines(lines: &mut Lines<'_>, parser: &Parser<'_>, write: wrap::Sink<'_>) -> Result {
    while let Some((number, line)) = lines.next()? {
        if line.trim_ascii().is_empty() {
            continue;
        }
        let is_opening = || matches!(line.trim_ascii().last(), Some(b'{' | b'[' | b','));
        let hint = || {
            is_opening().then(|| "each message must be on one line, as `jq -c` prints it".into())
        };
        let written = parser.parse(line).and_then(&mut *write);
        written.map_err(|failure| failure.within(format_args!("line {number}")).or_hint(hint))?;
    }
    Ok(())
}

/// Lines that end with a line feed. In JSON a carriage return is white space.
struct Lines<'a> {
    reader: Reader<'a>,
    limit: u64,
    line: Vec<u8>,
    number: u64,
}

impl<'a> Lines<'a> {
    fn new(reader: Reader<'a>, limit: u64) -> Self {
        Self {
            reader,
            limit,
            line: Vec::new(),
            number: 0,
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
            let problem = format!("line {number} reaches the limit of {}", words::size(limit));
            let hint = "each message must be on a line of its own; --max-frame raises the limit";
            return Err(Failure::data(problem).or_hint(|| (limit < MAX_TEXT).then(|| hint.into())));
        }
        Ok((!self.line.is_empty()).then_some((number, &self.line[..])))
    }
}
