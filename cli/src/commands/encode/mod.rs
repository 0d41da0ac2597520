//! `wireview encode`.

mod parse;
mod rows;
mod split;
mod wrap;

use std::io::Read;

use wireview_input::failure::{Failure, Result};
use wireview_input::read::Reader;
use wireview_input::schema::Chosen;
use wireview_input::words;

use self::parse::Parser;
use self::split::Lines;
use self::wrap::Wrapper;
use crate::args::Encode;
use crate::open::{self, ToEncode};
use crate::output::{self, Content, Output};

/// The most text for one message. Base64 of the largest that protobuf allows takes two thirds of it.
const MAX_TEXT: u64 = 4 << 30;

const FOR_JSON_LINES: &str = "for JSON Lines, add --delimited or --grpc";

pub fn run(args: &Encode, chosen: Option<&Chosen>) -> Result {
    let chosen = chosen.expect("the arguments require a schema");
    let (form, parser) = (
        args.data.format.form(),
        Parser::new(args, chosen.message_type()?),
    );
    let wrapper = Wrapper::new(args, chosen)?;
    let content = if form.is_snappy {
        Content::Snappy
    } else {
        Content::Other
    };
    output::check_name(
        args.output.path.as_deref(),
        content,
        args.data.file.as_deref(),
    )?;
    Output::with(args.output.path.as_deref(), |out| {
        if out.is_terminal() && form.spelling.is_none() {
            return Err(Failure::setup("binary data would garble the terminal")
                .hint("add --hex, --base64 or -o FILE, or redirect the output"));
        }
        let limit = if form.is_stream() { u64::MAX } else { MAX_TEXT };
        let ty = chosen.message_type()?;
        let named = |failure: Failure| {
            args.data
                .file
                .iter()
                .fold(failure, |failure, path| failure.within(path.display()))
        };
        let text = match open::to_encode(&args.data, !args.text, limit, out)? {
            ToEncode::Text(text) => text,
            ToEncode::TooLong => return Err(too_long()),
            ToEncode::Table(table) if form.is_stream() => {
                return wrapper.stream(out, |write| {
                    rows::each(table, ty, args, write).map_err(named)
                });
            }
            ToEncode::Table(table) => {
                return wrapper.one(rows::only(table, ty, args).map_err(named)?, out);
            }
        };
        if !form.is_stream() {
            return wrapper.one(single(text, &parser, args)?, out);
        }
        let lines = Lines::new(text, args.data.limits.max_frame);
        wrapper.stream(out, |write| match args.text {
            true => lines.each_of_text_format(&parser, write),
            false => lines.each_of_json(&parser, write),
        })
    })
}

fn too_long() -> Failure {
    Failure::data(format_args!(
        "the input reaches the limit of {}",
        words::size(MAX_TEXT)
    ))
    .hint(FOR_JSON_LINES)
}

fn single(reader: Reader<'_>, parser: &Parser<'_>, args: &Encode) -> Result<Vec<u8>> {
    let (mut text, is_text_format) = (String::new(), args.text);
    if reader.take(MAX_TEXT).read_to_string(&mut text)? as u64 == MAX_TEXT {
        return Err(too_long());
    }
    // A comment ends only at a line feed, so with carriage returns alone it would hide all the rest.
    if is_text_format && text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if let Some(line) = (is_text_format && !args.data.format.as_is)
        .then(|| split::second_message(&text))
        .flatten()
    {
        return Err(Failure::data(format_args!(
            "the comment at line {line} starts a second message"
        ))
        .hint("add --delimited to write each, or --as-is to merge them into one"));
    }
    let is_json_lines = || {
        let mut lines = text.trim_ascii().split(['\n', '\r']);
        lines
            .next()
            .is_some_and(|first| parser.parse(first, 1).is_ok())
            && lines.next().is_some()
    };
    (parser.parse(&text, 1)).map_err(|failure| {
        failure.or_hint(|| (!is_text_format && is_json_lines()).then(|| FOR_JSON_LINES.into()))
    })
}
