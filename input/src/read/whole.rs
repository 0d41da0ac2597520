//! Inputs that are no messages: text, tables and descriptor sets.

use std::io;
use std::path::Path;

use super::compression::{self, DEFAULT_CAP, Fit};
use super::plan::{Plan, Settings};
use super::reader::{Reader, TOO_LARGE, buffered, read_whole};
use super::source::Source;
use super::unicode;
use crate::failure::{Failure, Result};

/// The bytes of `source` without their compression.
pub fn unpacked(source: Source, settings: Settings) -> Result<Reader<'static>> {
    let cap = Plan::new(settings, None).input_cap();
    compression::unpack_if_packed(buffered(source), cap, true, |_| Fit::No)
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
