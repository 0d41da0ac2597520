//! From a file to messages, through a stack of readers:
//! `source`, `gzip`, then for text `unicode`, `digits` and `gzip` again, and last `messages`.

mod base64;
mod digits;
mod guess;
mod gzip;
mod hex;
mod messages;
mod source;
mod unicode;

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

pub use guess::other_format;
pub use messages::{Item, each_message, framing};

use crate::args::Data;
use crate::failure::{Failure, Result};
use crate::output::Output;

pub type Reader = Box<dyn BufRead>;

/// The protobuf bytes of the input.
fn binary(data: &Data, output: &Output) -> Result<Reader> {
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

/// Reads to the end, or to where it is clear that this is more than one message can be.
pub fn read_whole(reader: impl Read) -> Result<Vec<u8>> {
    const TOO_LARGE: u64 = 1 << 31;
    let mut bytes = Vec::new();
    if reader.take(TOO_LARGE).read_to_end(&mut bytes)? as u64 == TOO_LARGE {
        return Err(Failure::data(wireview::ErrorKind::TooLarge)
            .hint("a stream of messages needs --delimited or --grpc"));
    }
    Ok(bytes)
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

fn buffered(reader: impl Read + 'static) -> Reader {
    Box::new(BufReader::with_capacity(1 << 16, reader))
}

/// Reads until the start of the input `is_enough` or the input ends, so that a live stream is not
/// waited for needlessly. Gives that start, and a reader that still begins with it.
fn peek(mut reader: Reader, is_enough: fn(&[u8]) -> bool) -> io::Result<(Vec<u8>, Reader)> {
    let mut head = Vec::new();
    while !is_enough(&head) {
        let more = reader.fill_buf()?;
        let len = more.len();
        if len == 0 {
            // A terminal would wait for more if it were read again after its end.
            reader = Box::new(io::empty());
            break;
        }
        head.extend(more);
        reader.consume(len);
    }
    Ok((head.clone(), Box::new(io::Cursor::new(head).chain(reader))))
}
