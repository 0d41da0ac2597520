//! zlib, as TensorFlow and gRPC's `deflate` write it. Streams may follow each other.

use std::io::{self, BufRead, Read};

use flate2::{Decompress, FlushDecompress, Status};

/// flate2's own reader takes input that ends too soon for a whole stream.
pub struct Decoder<R> {
    packed: R,
    /// `None` between streams.
    stream: Option<Decompress>,
}

impl<R: BufRead> Decoder<R> {
    pub fn new(packed: R) -> Self {
        Self {
            packed,
            stream: None,
        }
    }
}

impl<R: BufRead> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let packed = self.packed.fill_buf()?;
            let is_at_end = packed.is_empty();
            if buffer.is_empty() || (is_at_end && self.stream.is_none()) {
                return Ok(0);
            }
            let stream = self.stream.get_or_insert_with(|| Decompress::new(true));
            let before = (stream.total_in(), stream.total_out());
            let status = stream.decompress(packed, buffer, FlushDecompress::None)?;
            let written = (stream.total_out() - before.1) as usize;
            self.packed.consume((stream.total_in() - before.0) as usize);
            if status == Status::StreamEnd {
                self.stream = None;
            } else if is_at_end && written == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            if written > 0 {
                return Ok(written);
            }
        }
    }
}
