//! Finding frames in a buffer, with no I/O. Every reader is built on this.

use super::filter::Filter;
use super::item::Head;
use super::{Error, ErrorKind, Frame, Framing};
use crate::wire::MAX_LEN;

/// The longest payload that a reader accepts unless told otherwise: 4 MiB, as in gRPC.
pub const DEFAULT_LIMIT: usize = 4 << 20;

/// Takes frames off the front of a buffer that the caller fills. It never allocates or copies.
///
/// It keeps no bytes, only the position in the stream: what one call leaves in the input must be at
/// the start of the next one's.
///
/// ```
/// use wireview::frame::{Framing, Splitter};
///
/// let mut splitter = Splitter::new(Framing::Delimited);
/// let mut input = &b"\x02\x08\x01\x02\x08"[..];
/// assert_eq!(splitter.split(&mut input)?.unwrap().message()?, b"\x08\x01");
/// assert_eq!(splitter.split(&mut input)?, None);
///
/// let refilled = [input, b"\x02"].concat();
/// let mut input = &refilled[..];
/// assert_eq!(splitter.split(&mut input)?.unwrap().message()?, b"\x08\x02");
/// assert_eq!(splitter.split_at_end(&mut input)?, None);
/// # Ok::<(), wireview::frame::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Splitter {
    pub(super) framing: Framing,
    limit: usize,
    index: u64,
    offset: u64,
}

impl Splitter {
    /// A splitter at the start of a stream, with the [`DEFAULT_LIMIT`].
    pub const fn new(framing: Framing) -> Self {
        Self {
            framing,
            limit: DEFAULT_LIMIT,
            index: 0,
            offset: 0,
        }
    }

    /// Sets the longest payload to accept. No limit lets through one of 2 GiB or more.
    #[must_use]
    pub const fn with_limit(mut self, limit: usize) -> Self {
        self.limit = if limit < MAX_LEN { limit } else { MAX_LEN };
        self
    }

    /// How many bytes of the stream the frames so far have taken.
    pub const fn offset(&self) -> u64 {
        self.offset
    }

    /// Takes the first frame off `input` in constant time, or gives `None` if it needs more bytes.
    ///
    /// Fails if the header is malformed or states a length above the limit. Then, as with `None`,
    /// nothing is taken. A TFRecord costs a pass over its payload; if that does not match its
    /// checksum, the call fails and takes the record.
    #[inline]
    pub fn split<'a>(&mut self, input: &mut &'a [u8]) -> Result<Option<Frame<'a>>, Error> {
        self.next(input, false)
    }

    /// As [`split`](Self::split), when no more bytes will come.
    ///
    /// `None` now means a clean end, and a part of a frame is an error.
    #[inline]
    pub fn split_at_end<'a>(&mut self, input: &mut &'a [u8]) -> Result<Option<Frame<'a>>, Error> {
        self.next(input, true)
    }

    /// Splits frames until one passes the filter, if there is one.
    #[inline]
    pub(super) fn find<'a>(
        &mut self,
        input: &mut &'a [u8],
        is_at_end: bool,
        filter: &mut Option<Filter<'_>>,
    ) -> Result<Option<Frame<'a>>, Error> {
        loop {
            let buffered = *input;
            match (self.next(input, is_at_end)?, &mut *filter) {
                (Some(frame), Some(filter)) => {
                    if filter.passes(&frame, buffered) {
                        return Ok(Some(frame));
                    }
                }
                (found, _) => return Ok(found),
            }
        }
    }

    #[inline]
    fn next<'a>(
        &mut self,
        input: &mut &'a [u8],
        is_at_end: bool,
    ) -> Result<Option<Frame<'a>>, Error> {
        let wait_or = |kind| {
            if is_at_end {
                Err(self.error(kind))
            } else {
                Ok(None)
            }
        };
        let header = match self.framing.header(input) {
            Ok(Some(header)) => header,
            Ok(None) if input.is_empty() => return Ok(None),
            Ok(None) => return wait_or(ErrorKind::TruncatedHeader),
            Err(kind) => return Err(self.error(kind)),
        };
        if header.payload_len > self.limit as u64 {
            return Err(self.error(ErrorKind::TooLarge {
                len: header.payload_len,
                limit: self.limit,
            }));
        }
        let len = header.payload_len as usize;
        let footer_len = self.framing.footer_len();
        let Some((bytes, rest)) = input.split_at_checked(header.len + len + footer_len) else {
            return wait_or(match input.len() - header.len {
                received if received < len => ErrorKind::TruncatedPayload { len, received },
                _ => ErrorKind::TruncatedChecksum,
            });
        };
        let head = Head {
            index: self.index,
            offset: self.offset,
            header_len: header.len,
            footer_len: footer_len as u8,
            is_compressed: header.is_compressed,
            is_trailers: header.is_trailers,
        };
        self.index += 1;
        self.offset += bytes.len() as u64;
        *input = rest;
        if !self.framing.is_intact(bytes) {
            return Err(Error {
                kind: ErrorKind::PayloadChecksum,
                index: head.index,
                offset: head.offset,
            });
        }
        Ok(Some(Frame { bytes, head }))
    }

    #[cold]
    fn error(&self, kind: ErrorKind) -> Error {
        Error {
            kind,
            index: self.index,
            offset: self.offset,
        }
    }
}
