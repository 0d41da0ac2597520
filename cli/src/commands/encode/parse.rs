//! From the text of one message to its bytes.

use std::fmt::Display;

use wireview::reflect::MessageType;
use wireview::{json, text};

use crate::args::Encode;
use crate::failure::{Failure, Result};

pub struct Parser<'s> {
    ty: MessageType<'s>,
    json: json::Options,
    text: text::Options,
    is_text_format: bool,
    is_stream: bool,
}

impl<'s> Parser<'s> {
    pub fn new(args: &Encode, ty: MessageType<'s>) -> Self {
        let limits = args.data.limits.of_parser();
        Self {
            ty,
            json: args.json.options().with_limits(limits),
            text: (text::Options::new().with_limits(limits))
                .with_ignore_unknown(args.json.ignore_unknown),
            is_text_format: args.text,
            is_stream: args.data.format.form().is_stream(),
        }
    }

    /// Parses a message whose text starts at this `line` of the input.
    pub fn parse(&self, text: &str, line: u64) -> Result<Vec<u8>> {
        let parsed = match self.is_text_format {
            true => self.text_format(text, line),
            false => self.json(text),
        };
        parsed.map_err(|failure| match self.other_flag(text) {
            Some(hint) => failure.first_hint(hint.into()),
            None => failure,
        })
    }

    /// The change of flags with which `text` can be parsed.
    fn other_flag(&self, text: &str) -> Option<&'static str> {
        let is_json = |options: &json::Options| self.ty.json_to_wire(text, options).is_ok();
        // White space alone is text format too, and a line that fails says little of a stream.
        let is_text_format =
            || !text.trim().is_empty() && self.ty.text_to_wire(text, &self.text).is_ok();
        match self.is_text_format {
            true => is_json(&self.json).then_some("the input looks like JSON: leave out --text"),
            false => is_text_format().then_some("the input looks like text format: add --text"),
        }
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

    fn text_format(&self, text: &str, first: u64) -> Result<Vec<u8>> {
        self.ty.text_to_wire(text, &self.text).map_err(|error| {
            let Some(line) = error.line() else {
                return error.into();
            };
            let in_input = format!("line {}", line as u64 + first - 1);
            let message = error
                .to_string()
                .replacen(&format!("line {line}"), &in_input, 1);
            Failure::from(error).reworded(message)
        })
    }

    /// In JSON Lines each line is parsed alone, so the line number in `problem` means nothing.
    fn locate(&self, problem: impl Display) -> Failure {
        match self.is_stream && !self.is_text_format {
            true => Failure::data(
                problem
                    .to_string()
                    .replace(" at line 1 column ", " at column "),
            ),
            false => Failure::data(problem),
        }
    }
}
