//! The messages of the input: the only one, or those of a stream, one at a time.

use std::fmt::{self, Display};
use std::io::{self, Read};

use wireview::frame::{self, ErrorKind};

use super::guess;
use super::gzip::{self, Unzip};
use super::layers::binary;
use super::reader::{Reader, read_whole};
use crate::args::Data;
use crate::failure::{Failure, Result};
use crate::output::Output;

pub struct Item<'a> {
    pub bytes: &'a [u8],
    /// `None` unless the input is a stream.
    pub place: Option<FramePosition>,
}

/// Where in a stream a message lies.
#[derive(Clone, Copy)]
pub struct FramePosition {
    index: u64,
    offset: u64,
}

impl Display for FramePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "frame {} (payload at byte {} of the stream)",
            self.index, self.offset
        )
    }
}

/// Calls `visit` for each message, or for those of a stream that contain `needle`, until it fails.
pub fn each_message(
    data: &Data,
    needle: Option<&str>,
    output: &mut Output,
    mut visit: impl FnMut(&mut Output, Item<'_>) -> Result,
) -> Result {
    let reader = binary(data, output)?;
    let Some(framing) = data.format.framing() else {
        let bytes = &read_whole(reader)?;
        return visit(output, Item { bytes, place: None })
            .map_err(|failure| failure.or_hint(|| guess::other_format(bytes, data.format)));
    };
    let limit = usize::try_from(data.limits.max_frame).unwrap_or(usize::MAX);
    let mut frames = frame::Reader::new(
        Sampled {
            reader,
            head: Vec::new(),
        },
        framing,
    )
    .with_limit(limit);
    if let Some(needle) = needle {
        frames = frames.containing(needle);
    }
    let outcome = each_frame(&mut frames, data, needle, |item| visit(output, item));
    // Far into a stream, the flags have proved right.
    let is_early = frames.offset() < guess::SAMPLE as u64;
    outcome.map_err(|failure| {
        match is_early.then(|| guess::other_format(&frames.get_ref().head, data.format)) {
            Some(Some(hint)) => failure.first_hint(hint),
            _ => failure,
        }
    })
}

fn each_frame(
    frames: &mut frame::Reader<Sampled>,
    data: &Data,
    needle: Option<&str>,
    mut visit: impl FnMut(Item<'_>) -> Result,
) -> Result {
    while let Some(frame) = frames.read_frame().map_err(failure_of_reading)? {
        let place = FramePosition {
            index: frame.index(),
            offset: frame.payload_offset(),
        };
        let mut visit = |bytes: &[u8]| {
            visit(Item {
                bytes,
                place: Some(place),
            })
        };
        let outcome = match frame.compressed() {
            None => visit(frame.message().map_err(Failure::data)?),
            Some(zipped) => unzip(zipped, data).and_then(|bytes| match needle {
                // The reader's filter lets every compressed frame pass.
                Some(needle) if memchr::memmem::find(&bytes, needle.as_bytes()).is_none() => Ok(()),
                _ => visit(&bytes),
            }),
        };
        outcome.map_err(|failure| failure.within(place))?;
    }
    Ok(())
}

fn unzip(zipped: &[u8], data: &Data) -> Result<Vec<u8>> {
    if !zipped.starts_with(&gzip::MAGIC) {
        return Err(Failure::data(
            "the payload is compressed, but not with gzip",
        ));
    }
    read_whole(match data.limits.max_decompressed {
        Some(cap) if cap < data.limits.max_frame => Unzip::new(zipped, cap, "--max-decompressed"),
        _ => Unzip::new(zipped, data.limits.max_frame, "--max-frame"),
    })
}

fn failure_of_reading(error: io::Error) -> Failure {
    match error.downcast::<frame::Error>() {
        Ok(error) if matches!(error.kind(), ErrorKind::TooLarge { .. }) => {
            Failure::data(error).hint("--max-frame raises the limit")
        }
        Ok(error) => Failure::data(error),
        Err(error) => error.into(),
    }
}

/// Keeps the start of a stream, to guess from if it turns out to be something else.
struct Sampled {
    reader: Reader,
    head: Vec<u8>,
}

impl Read for Sampled {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.reader.read(buffer)?;
        self.head
            .extend(&buffer[..len.min(guess::SAMPLE - self.head.len())]);
        Ok(len)
    }
}
