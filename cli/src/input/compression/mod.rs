//! Decompression, with a cap.

mod gzip;
mod snappy;
mod zstd;

use std::io::{self, Read};

use super::reader::{Reader, buffered, peek};
use crate::failure::{Failure, Result};
use crate::words;

pub const DEFAULT_CAP: Cap = Cap::on_input(256 << 20);

#[derive(Clone, Copy, PartialEq)]
pub enum Codec {
    Gzip,
    Zstd,
    Snappy,
}

const MAGIC: [(&[u8], Codec); 4] = [
    (b"\x1f\x8b\x08", Codec::Gzip),
    (b"\x28\xb5\x2f\xfd", Codec::Zstd),
    // pzstd starts with a frame of four bytes that is to be skipped.
    (b"\x50\x2a\x4d\x18\x04\0\0\0", Codec::Zstd),
    (snappy::MAGIC, Codec::Snappy),
];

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
        let found = MAGIC.iter().find(|(magic, _)| head.starts_with(magic));
        found.map(|&(_, codec)| codec)
    }

    /// Whether `head` is long enough for [`of`](Self::of).
    pub fn is_decided(head: &[u8]) -> bool {
        !(MAGIC.iter()).any(|(magic, _)| head.len() < magic.len() && magic.starts_with(head))
    }

    /// The reader fails once `packed` has given more than `cap`.
    pub fn unpack<'a>(self, packed: Reader<'a>, cap: Cap) -> Result<Reader<'a>> {
        let (name, decoder): (_, Box<dyn Read + 'a>) = match self {
            Self::Gzip => ("the gzip data", Box::new(gzip::Decoder::new(packed))),
            Self::Zstd => ("the zstd data", Box::new(zstd::Decoder::new(packed))),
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
}

/// Decompresses `reader` if it starts as gzip or zstd does.
///
/// A message or a length can start with the same bytes by chance: `1f 8b 08` is also a two-byte
/// length of 8,075 and the tag of field 1. So a start that `is_plain` and does not unpack is left.
pub fn unpack_if_packed<'a>(
    reader: Reader<'a>,
    cap: Cap,
    is_plain: impl Fn(&[u8]) -> bool,
) -> Result<Reader<'a>> {
    let (head, reader) = peek(reader, Codec::is_decided)?;
    match Codec::of(&head) {
        None | Some(Codec::Snappy) => Ok(reader),
        Some(codec) if is_plain(&head) && !codec.can_start(&head) => Ok(reader),
        Some(codec) => codec.unpack(reader, cap),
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
