//! Inputs that are no messages: text, tables and descriptor sets.

use std::io;
use std::path::Path;

use super::compression::{self, DEFAULT_CAP, Fit};
use super::plan::Plan;
use super::reader::{Reader, TOO_LARGE, buffered, peek, read_whole};
use super::source::Source;
use super::unicode;
use crate::args::Data;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::table::{self, Table};

pub enum ToEncode {
    /// UTF-8 without a byte order mark.
    Text(Reader<'static>),
    /// A file of text that reaches the limit.
    TooLong,
    Table(Table),
}

/// The input of `encode`, of whose text there may be `limit` bytes.
pub fn to_encode(data: &Data, may_be_table: bool, limit: u64, output: &Output) -> Result<ToEncode> {
    let (plan, path) = (Plan::new(data, None), data.file.as_deref());
    let mut source = Source::open(path)?;
    source.read_for(output, plan.form.is_stream());
    let is_too_long = source.reaches(limit);
    let reader =
        compression::unpack_if_packed(buffered(source), plan.input_cap(), true, |_| Fit::No)?;
    let (head, reader) = peek(reader, table::is_decided)?;
    Ok(if may_be_table && table::starts_table(&head) {
        ToEncode::Table(Table::open(&head, reader, path)?)
    } else if is_too_long {
        ToEncode::TooLong
    } else {
        ToEncode::Text(unicode::to_utf8(reader))
    })
}

fn whole(path: &Path) -> Result<Reader<'static>> {
    match Source::open(Some(path))? {
        file if file.reaches(TOO_LARGE) => Err(Failure::data(wireview::ErrorKind::TooLarge)),
        file => compression::unpack_if_packed(buffered(file), DEFAULT_CAP, true, |_| Fit::No),
    }
}

/// All of a file that need not be a stream, such as a descriptor set.
pub fn whole_file(path: &Path) -> Result<Vec<u8>> {
    read_whole(whole(path)?)
}

/// All of a file of text.
pub fn whole_text(path: &Path) -> Result<String> {
    Ok(io::read_to_string(unicode::to_utf8(whole(path)?))?)
}
