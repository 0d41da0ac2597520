//! zstd as `zstd -d` reads it: any number of frames, some to be skipped, with their checksums
//! verified. The library decodes one frame, and leaves the rest to its caller.

use std::io::{self, BufRead, Read};

use ruzstd::decoding::errors::FrameDecoderError;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::failure::Failure;
use crate::words;

/// A decoder holds a window of its output. This is the largest that `zstd -d` accepts unasked.
const MAX_WINDOW: u64 = 128 << 20;

pub struct Decoder<R> {
    packed: Watched<R>,
    /// `None` between frames.
    frame: Option<FrameDecoder>,
    /// How many bytes this frame has given.
    produced: u64,
}

impl<R: BufRead> Decoder<R> {
    pub fn new(reader: R) -> Self {
        Self {
            packed: Watched {
                reader,
                trouble: None,
            },
            frame: None,
            produced: 0,
        }
    }

    /// Reads the header of a frame. `None` if it is one to be skipped.
    fn start(&mut self) -> io::Result<Option<FrameDecoder>> {
        // Every frame is longer than this.
        let mut head = [0; 8];
        self.packed.reader.read_exact(&mut head)?;
        if let [0x50..=0x5f, 0x2a, 0x4d, 0x18, len @ ..] = head {
            let len = u64::from(u32::from_le_bytes(len));
            return match io::copy(&mut (&mut self.packed.reader).take(len), &mut io::sink())? {
                skipped if skipped < len => Err(io::ErrorKind::UnexpectedEof.into()),
                _ => Ok(None),
            };
        }
        let (mut frame, mut rest) = (FrameDecoder::new(), &head[..]);
        frame.set_max_window_size(MAX_WINDOW);
        let started = frame.init((&mut rest).chain(&mut self.packed));
        started.map_err(|error| self.packed.explain(error))?;
        // A short header leaves the start of the first block, which has at least three bytes.
        if !rest.is_empty() {
            let source = rest.chain(&mut self.packed);
            let decoded = frame.decode_blocks(source, BlockDecodingStrategy::UptoBlocks(1));
            decoded.map_err(|error| self.packed.explain(error))?;
        }
        self.produced = 0;
        Ok(Some(frame))
    }
}

impl<R: BufRead> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match &mut self.frame {
                None if self.packed.reader.fill_buf()?.is_empty() => return Ok(0),
                None => self.frame = self.start()?,
                Some(frame) if frame.can_collect() > 0 => {
                    return frame
                        .read(buffer)
                        .inspect(|&len| self.produced += len as u64);
                }
                Some(frame) if frame.is_finished() => {
                    verify(frame, self.produced)?;
                    self.frame = None;
                }
                Some(frame) => {
                    let one = BlockDecodingStrategy::UptoBlocks(1);
                    let decoded = frame.decode_blocks(&mut self.packed, one);
                    decoded.map_err(|error| self.packed.explain(error))?;
                }
            }
        }
    }
}

/// A frame need not state its checksum or its length.
fn verify(frame: &FrameDecoder, produced: u64) -> io::Result<()> {
    let stated = frame.get_checksum_from_data();
    if stated.is_some() && stated != frame.get_calculated_checksum() {
        return Err(io::Error::other("it does not match its checksum"));
    }
    if ![0, produced].contains(&frame.content_size()) {
        return Err(io::Error::other("it does not match its length"));
    }
    Ok(())
}

/// Keeps the end or the error of a reader, which the library would bury in an error of its own.
struct Watched<R> {
    reader: R,
    trouble: Option<io::Error>,
}

impl<R> Watched<R> {
    fn explain(&mut self, error: FrameDecoderError) -> io::Error {
        if let FrameDecoderError::WindowSizeTooBig { requested, max } = error {
            let (window, limit) = (words::size(requested), words::size(max));
            let problem = format!("the zstd data needs a window of {window}, above {limit}");
            let hint = "unpack it first, with `zstd -d --long=31`";
            return Failure::data(problem).hint(hint).into();
        }
        (self.trouble.take()).unwrap_or_else(|| io::Error::other(error.to_string()))
    }
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.trouble = match self.reader.read(buffer) {
            Ok(0) if !buffer.is_empty() => Some(io::ErrorKind::UnexpectedEof.into()),
            Ok(len) => return Ok(len),
            Err(error) => Some(error),
        };
        Ok(0)
    }
}
