//! `wireview encode`.

use std::fmt::Display;
use std::io::{BufRead, Read, Write};

use wireview::frame::{Framing, Writer};
use wireview::json;
use wireview::reflect::MessageType;

use crate::args::{Data, Encode};
use crate::failure::{Failure, Result};
use crate::input::{self, Reader};
use crate::output::{Output, text};
use crate::schema::Chosen;
use crate::words;

/// The most JSON for one message. Base64 of the largest that protobuf allows takes two thirds of it.
const MAX_TEXT: u64 = 4 << 30;
/// Names and punctuation make JSON longer than its message, so a line may be this many frames long.
const FRAMES_PER_LINE: u64 = 64;
/// However small the frames, a line may be this long.
const MIN_LINE_LIMIT: u64 = 16 << 20;

pub fn run(args: &Encode, chosen: Option<&Chosen>) -> Result {
    let (data, ty) = (
        &args.data,
        chosen
            .expect("the arguments require a schema")
            .message_type(),
    );
    let encoder = Encoder {
        data,
        ty,
        options: json::Options::new().with_limits(data.limits.of_parser()),
    };
    Output::with(args.output.path.as_deref(), |out| {
        if out.is_terminal() && !data.format.hex && !data.format.base64 {
            return Err(Failure::setup("binary data would garble the terminal")
                .hint("add --hex, --base64 or -o FILE, or redirect the output"));
        }
        let json = input::text(data, out)?;
        text::spell(data.format, out, |out| match data.format.framing() {
            Some(framing) => encoder.stream(json, framing, out),
            None => encoder.single(json, out),
        })
    })
}

struct Encoder<'a> {
    data: &'a Data,
    ty: MessageType<'a>,
    options: json::Options,
}

impl Encoder<'_> {
    fn single(&self, reader: Reader, out: &mut dyn Write) -> Result {
        let mut json = Vec::new();
        if reader.take(MAX_TEXT).read_to_end(&mut json)? as u64 == MAX_TEXT {
            let limit = words::size(MAX_TEXT);
            return Err(
                Failure::data(format_args!("the JSON reaches the limit of {limit}"))
                    .hint("for JSON Lines, add --delimited or --grpc"),
            );
        }
        if json.trim_ascii().is_empty() {
            return Err(Failure::data("the input is empty").hint("a message with no fields is {}"));
        }
        let is_json_lines = || {
            let mut lines = json.trim_ascii().split(|byte| *byte == b'\n');
            lines.next().is_some_and(|first| self.encode(first).is_ok()) && lines.next().is_some()
        };
        let hint = || is_json_lines().then(|| "for JSON Lines, add --delimited or --grpc".into());
        Ok(out.write_all(
            &self
                .encode(&json)
                .map_err(|failure| failure.or_hint(hint))?,
        )?)
    }

    fn stream(&self, mut reader: Reader, framing: Framing, out: &mut dyn Write) -> Result {
        let mut frames = Writer::new(out, framing);
        let mut line = Vec::new();
        for number in 1_u64.. {
            if !self.read_line(&mut reader, &mut line, number)? {
                break;
            }
            if line.trim_ascii().is_empty() {
                continue;
            }
            let is_opening = || matches!(line.trim_ascii().last(), Some(b'{' | b'[' | b','));
            let hint = || {
                is_opening()
                    .then(|| "each message must be on one line, as `jq -c` prints it".into())
            };
            let message = self.encode(&line).and_then(|message| self.limited(message));
            let in_line =
                |failure: Failure| failure.within(format_args!("line {number}")).or_hint(hint);
            frames.write_encoded(&message.map_err(in_line)?)?;
        }
        Ok(())
    }

    /// Replaces `line` by the next one, without its line feed, and says whether there was one.
    fn read_line(&self, reader: &mut Reader, line: &mut Vec<u8>, number: u64) -> Result<bool> {
        let limit = self.data.limits.max_frame.saturating_mul(FRAMES_PER_LINE);
        let limit = limit.clamp(MIN_LINE_LIMIT, MAX_TEXT);
        line.clear();
        reader.take(limit).read_until(b'\n', line)?;
        if line.last() == Some(&b'\n') {
            line.pop();
            return Ok(true);
        }
        if line.len() as u64 == limit {
            let problem = format!("line {number} reaches the limit of {}", words::size(limit));
            let hint = "each message must be on a line of its own; --max-frame raises the limit";
            return Err(Failure::data(problem).or_hint(|| (limit < MAX_TEXT).then(|| hint.into())));
        }
        Ok(!line.is_empty())
    }

    fn encode(&self, json: &[u8]) -> Result<Vec<u8>> {
        let text = std::str::from_utf8(json).map_err(|error| {
            let lines = json[..error.valid_up_to()].split(|byte| *byte == b'\n');
            let (line, column) = lines.fold((0, 0), |(line, _), text| (line + 1, text.len() + 1));
            self.locate(format_args!("invalid UTF-8 at line {line} column {column}"))
                .hint("save the JSON as UTF-8")
        })?;
        self.ty
            .json_to_wire(text, &self.options)
            .map_err(|error| match error.kind() {
                json::ErrorKind::Syntax => self.locate(format_args!("invalid JSON: {error}")),
                _ => error.into(),
            })
    }

    /// In a stream each line is parsed alone, so the line number in `problem` means nothing.
    fn locate(&self, problem: impl Display) -> Failure {
        match self.data.format.is_stream() {
            true => Failure::data(
                problem
                    .to_string()
                    .replace(" at line 1 column ", " at column "),
            ),
            false => Failure::data(problem),
        }
    }

    /// Refuses a message that a reader with the same limit would refuse.
    fn limited(&self, message: Vec<u8>) -> Result<Vec<u8>> {
        let (len, limit) = (message.len() as u64, self.data.limits.max_frame);
        if len > limit {
            let (len, limit) = (words::count(len, "byte"), words::size(limit));
            return Err(Failure::data(format_args!(
                "a message of {len} is above the limit of {limit}"
            ))
            .hint("--max-frame raises the limit"));
        }
        Ok(message)
    }
}
