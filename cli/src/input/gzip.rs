//! Decompression, with a cap.

use std::io::{self, BufRead, Read};

use flate2::bufread::MultiGzDecoder;

use super::reader::{Reader, buffered, peek};
use crate::failure::{Failure, Result};
use crate::words;

pub const DEFAULT_CAP: u64 = 256 << 20;

/// No message starts so: the first byte would be a tag of wire type 7.
pub const MAGIC: [u8; 3] = [0x1f, 0x8b, 0x08];

/// Decompresses `reader` if it starts as gzip does.
pub fn unzip_if_zipped(reader: Reader, cap: u64) -> Result<Reader> {
    let (head, reader) = peek(reader, |head| {
        head.len() >= MAGIC.len() || !MAGIC.starts_with(head)
    })?;
    Ok(match head.starts_with(&MAGIC) {
        true => buffered(Unzip::new(reader, cap, "--max-decompressed")),
        false => reader,
    })
}

pub struct Unzip<R> {
    decoder: MultiGzDecoder<R>,
    produced: u64,
    cap: u64,
    flag: &'static str,
}

impl<R: BufRead> Unzip<R> {
    /// Fails once `zipped` has given more than `cap` bytes, which the user sets by `flag`.
    pub fn new(zipped: R, cap: u64, flag: &'static str) -> Self {
        Self {
            decoder: MultiGzDecoder::new(zipped),
            produced: 0,
            cap,
            flag,
        }
    }

    fn explain(&self, error: io::Error) -> io::Error {
        let problem = match error.kind() {
            io::ErrorKind::UnexpectedEof => "is cut short".into(),
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => {
                format!("is damaged ({error})")
            }
            _ => return error,
        };
        let produced = words::count(self.produced, "byte");
        Failure::data(format_args!(
            "the gzip data {problem} after {produced} of output"
        ))
        .into()
    }
}

impl<R: BufRead> Read for Unzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Everything up to the cap is delivered; one byte more shows that it was passed.
        let room = (self.cap.saturating_sub(self.produced).max(1)).min(buffer.len() as u64);
        let read = self.decoder.read(&mut buffer[..room as usize]);
        let len = read.map_err(|error| self.explain(error))?;
        self.produced += len as u64;
        if self.produced > self.cap {
            let cap = words::size(self.cap);
            let failure = Failure::data(format_args!(
                "the gzip data grows beyond the limit of {cap}"
            ));
            return Err(failure
                .hint(format_args!("{} raises the limit", self.flag))
                .into());
        }
        Ok(len)
    }
}
