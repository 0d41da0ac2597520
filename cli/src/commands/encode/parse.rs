//! From the text of one message to its bytes.

use wireview::reflect::MessageType;
use wireview::{json, text};
use wireview_input::failure::{Failure, Result};

use crate::args::Encode;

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
        (self.ty.json_to_wire(text, &self.json)).map_err(|error| match error.column() {
            // In JSON Lines each line is parsed alone, so its number in the error means nothing.
            Some(column) if self.is_stream && error.line() == Some(1) => {
                let (path, problem) = (error.path(), error.problem());
                let colon = if path.is_empty() { "" } else { ": " };
                Failure::data(format_args!(
                    "invalid JSON: {path}{colon}{problem} at column {column}"
                ))
            }
            _ if error.kind() == json::ErrorKind::Syntax => {
                Failure::data(format_args!("invalid JSON: {error}"))
            }
            _ => error.into(),
        })
    }

    fn text_format(&self, text: &str, first: u64) -> Result<Vec<u8>> {
        self.ty.text_to_wire(text, &self.text).map_err(|error| {
            let Some((line, column)) = error.line().zip(error.column()) else {
                return error.into();
            };
            let message = format!(
                "line {}, column {column}: {}",
                line as u64 + first - 1,
                error.problem()
            );
            Failure::from(error).reworded(message)
        })
    }
}
