//! Decompression, with a cap.

mod gzip;
mod snappy;
mod zlib;

use std::io::{self, Read};

use super::reader::{Contents, Reader, TOO_LARGE, buffered, peek};
use crate::failure::{Failure, Result};
use crate::words;

pub const DEFAULT_CAP: Cap = Cap::on_input(256 << 20);

#[derive(Clone, Copy, PartialEq)]
pub enum Codec {
    Gzip,
    Zlib,
    Zstd,
    Snappy,
}

/// No mark is longer.
const LONGEST_MARK: usize = snappy::MAGIC.len();

/// How well some bytes pass for the input as it is, with no compression.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    No,
    /// They are well formed, but end inside the first frame.
    SoFar,
    Yes,
}

/// What became of unpacking the start of an input.
#[derive(Clone, Copy, PartialEq)]
enum Trial {
    Whole,
    /// It gave something before the start ran out.
    Begun,
    Undecided,
    Damaged,
}

/// The most that data may grow to, and the flag that sets it.
#[derive(Clone, Copy)]
pub struct Cap {
    pub bytes: u64,
    pub flag: &'static str,
}

impl Cap {
    pub const fn on_input(bytes: u64) -> Self {
        let flag = "--max-decompressed";
        Self { bytes, flag }
    }

    /// The failure of passing it.
    pub fn passed_by(self, what: &str) -> Failure {
        let limit = words::size(self.bytes);
        Failure::data(format_args!("{what} grows beyond the limit of {limit}"))
            .hint(format_args!("{} raises the limit", self.flag))
    }
}

impl Codec {
    /// The codec whose data starts as `head` does. Raw snappy has no such mark.
    pub fn of(head: &[u8]) -> Option<Self> {
        Some(match head {
            [0x1f, 0x8b, 8, ..] => Self::Gzip,
            [0x78, 0x01 | 0x5e | 0x9c | 0xda, ..] => Self::Zlib,
            // The second is a frame that is to be skipped.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Self::Zstd,
            _ if head.starts_with(snappy::MAGIC) => Self::Snappy,
            _ => return None,
        })
    }

    /// Whether `head` is long enough for [`of`](Self::of).
    pub fn is_decided(head: &[u8]) -> bool {
        let needed = match head {
            [] | [0x78] | [0x1f | 0x28 | 0x50..=0x5f] => 2,
            [0x1f, 0x8b, ..] => 3,
            [0x28, 0xb5, ..] | [0x50..=0x5f, 0x2a, ..] => 4,
            _ if snappy::MAGIC.starts_with(head) => LONGEST_MARK,
            _ => 0,
        };
        head.len() >= needed
    }

    /// The reader fails once `packed` has given more than `cap`.
    pub fn unpack<'a>(self, packed: Reader<'a>, cap: Cap) -> Result<Reader<'a>> {
        let (name, decoder): (_, Box<dyn Read + 'a>) = match self {
            Self::Gzip => ("the gzip data", Box::new(gzip::Decoder::new(packed))),
            Self::Zlib => ("the zlib data", Box::new(zlib::Decoder::new(packed))),
            Self::Zstd => (
                "the zstd data",
                Box::new(zstd::Decoder::with_buffer(packed)?),
            ),
            Self::Snappy => (snappy::NAME, snappy::decoder(packed, cap)?),
        };
        Ok(buffered(Capped {
            decoder,
            name,
            produced: 0,
            cap,
        }))
    }

    /// Whether `head` is all that it takes to unpack something, or nothing without a fault.
    pub fn can_start(self, head: &[u8]) -> bool {
        (self.unpack(Box::new(head), DEFAULT_CAP))
            .is_ok_and(|mut reader| reader.read(&mut [0]).is_ok())
    }

    fn try_on(self, head: &[u8]) -> Trial {
        const ENOUGH: u64 = 1 << 20;
        let Ok(reader) = self.unpack(Box::new(head), DEFAULT_CAP) else {
            return Trial::Damaged;
        };
        match Contents::read(reader.take(ENOUGH), u64::MAX) {
            Contents { end: Ok(()), bytes } if (bytes.len() as u64) < ENOUGH => Trial::Whole,
            Contents {
                end: Err(failure), ..
            } if !failure.is_cut() => Trial::Damaged,
            Contents { bytes, .. } if bytes.is_empty() => Trial::Undecided,
            _ => Trial::Begun,
        }
    }
}

/// Decompresses `reader` if it starts as gzip, zlib or zstd does.
///
/// A message or a length can start with the same bytes by chance: `1f 8b 08` is also a two-byte length
/// of 8,075 and the tag of field 1. So both readings are tried, and `fit` judges the plain one. A mark
/// that is well-formed protobuf, as zlib's `78 01` is, takes all of a single message to decide.
pub fn unpack_if_packed<'a>(
    reader: Reader<'a>,
    cap: Cap,
    is_stream: bool,
    fit: impl Fn(&[u8]) -> Fit,
) -> Result<Reader<'a>> {
    let is_weak =
        |head: &[u8]| matches!(head, [0x78 | 0x50..=0x5f, ..]) && Codec::of(head).is_some();
    let is_enough = |head: &[u8]| {
        Codec::is_decided(head)
            && (is_stream || !is_weak(head) || head.len() as u64 > cap.bytes.min(TOO_LARGE))
    };
    let (head, reader) = peek(reader, is_enough)?;
    let Some(codec) = Codec::of(&head).filter(|codec| *codec != Codec::Snappy) else {
        return Ok(reader);
    };
    match (fit(&head), codec.try_on(&head), is_weak(&head)) {
        (Fit::Yes, Trial::Undecided | Trial::Damaged, _) | (Fit::Yes, Trial::Begun, true) => {
            Ok(reader)
        }
        (Fit::SoFar, Trial::Damaged, _) if is_stream => Ok(reader),
        _ => codec.unpack(reader, cap),
    }
}

struct Capped<'a> {
    decoder: Box<dyn Read + 'a>,
    name: &'static str,
    produced: u64,
    cap: Cap,
}

impl Capped<'_> {
    fn explain(&self, error: io::Error) -> Failure {
        let (name, produced) = (self.name, words::count(self.produced, "byte"));
        // A failure of a layer below passes through.
        error.downcast().unwrap_or_else(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => Failure::cut(format_args!(
                "{name} is cut short after {produced} of output"
            )),
            // The library has only its words for this.
            _ if error.to_string().contains("too much memory") => {
                Failure::data(format_args!("{name} needs a window above 128 MiB"))
                    .hint("unpack it first, with `zstd -d --long=31`")
            }
            _ => Failure::data(format_args!(
                "{name} is damaged ({error}) after {produced} of output"
            )),
        })
    }
}

impl Read for Capped<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Everything up to the cap is delivered; one byte more shows that it was passed.
        let room = (self.cap.bytes.saturating_sub(self.produced).max(1)).min(buffer.len() as u64);
        let read = self.decoder.read(&mut buffer[..room as usize]);
        let len = read.map_err(|error| self.explain(error))?;
        self.produced += len as u64;
        match self.produced > self.cap.bytes {
            true => Err(self.cap.passed_by(self.name).into()),
            false => Ok(len),
        }
    }
}
