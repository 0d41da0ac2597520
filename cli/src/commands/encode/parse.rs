//! From the text of one message to its bytes.

use std::fmt::Display;

use wireview::json;
use wireview::reflect::MessageType;

use crate::args::Encode;
use crate::failure::{Failure, Result};

pub struct Parser<'s> {
    ty: MessageType<'s>,
    json: json::Options,
    is_stream: bool,
}

impl<'s> Parser<'s> {
    pub fn new(args: &Encode, ty: MessageType<'s>) -> Self {
        Self {
            ty,
            json: args
                .json
                .options()
                .with_limits(args.data.limits.of_parser()),
            is_stream: args.data.format.form().is_stream(),
        }
    }

    pub fn parse(&self, text: &[u8]) -> Result<Vec<u8>> {
        let text = std::str::from_utf8(text).map_err(|error| {
            let lines = text[..error.valid_up_to()].split(|byte| *byte == b'\n');
            let (line, column) = lines.fold((0, 0), |(line, _), text| (line + 1, text.len() + 1));
            self.locate(format_args!("invalid UTF-8 at line {line} column {column}"))
                .hint("save the input as UTF-8")
        })?;
        self.json(text)
    }

    fn json(&self, text: &str) -> Result<Vec<u8>> {
        if text.trim_ascii().is_empty() {
            return Err(Failure::data("the input is empty").hint("a message with no fields is {}"));
        }
        (self.ty.json_to_wire(text, &self.json)).map_err(|error| match error.kind() {
            json::ErrorKind::Syntax => self.locate(format_args!("invalid JSON: {error}")),
            _ => error.into(),
        })
    }

    /// In a stream each line is parsed alone, so the line number in `problem` means nothing.
    fn locate(&self, problem: impl Display) -> Failure {
        match self.is_stream {
            true => Failure::data(
                problem
                    .to_string()
                    .replace(" at line 1 column ", " at column "),
            ),
            false => Failure::data(problem),
        }
    }
}
