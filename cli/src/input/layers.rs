//! Stacks the readers that the arguments ask for.

use std::path::Path;

use super::reader::{Reader, buffered, read_whole};
use super::{base64, digits, gzip, hex, source, unicode};
use crate::args::Data;
use crate::failure::Result;
use crate::output::Output;

/// The protobuf bytes of the input.
pub fn binary(data: &Data, output: &Output) -> Result<Reader> {
    let spelled = if data.format.hex {
        buffered(digits::Reader::new(
            text(data, output)?,
            hex::Hex::default(),
        ))
    } else if data.format.base64 {
        buffered(digits::Reader::new(
            text(data, output)?,
            base64::Base64::default(),
        ))
    } else {
        return unzipped(data, output);
    };
    gzip::unzip_if_zipped(spelled, decompression_cap(data))
}

/// The input as UTF-8 without a byte order mark.
pub fn text(data: &Data, output: &Output) -> Result<Reader> {
    Ok(unicode::to_utf8(unzipped(data, output)?)?)
}

/// All of a file that need not be a stream, such as a descriptor set.
pub fn whole_file(path: &Path) -> Result<Vec<u8>> {
    let file = buffered(source::Source::open(Some(path))?);
    read_whole(gzip::unzip_if_zipped(file, gzip::DEFAULT_CAP)?)
}

fn unzipped(data: &Data, output: &Output) -> Result<Reader> {
    let mut source = source::Source::open(data.file.as_deref())?;
    if data.format.is_stream() {
        source.stream_to(output);
    }
    gzip::unzip_if_zipped(buffered(source), decompression_cap(data))
}

/// A stream is not held in memory, so it has no cap unless one is asked for.
fn decompression_cap(data: &Data) -> u64 {
    let default = if data.format.is_stream() {
        u64::MAX
    } else {
        gzip::DEFAULT_CAP
    };
    data.limits.max_decompressed.unwrap_or(default)
}
