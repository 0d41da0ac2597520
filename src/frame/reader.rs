//! Reading frames from `std::io::Read`.

use alloc::vec::Vec;
use core::fmt;
use std::io::{self, Read};

use super::filter::Filter;
use super::{Frame, Framing, Splitter};
use crate::View;

/// The size of the buffer until a frame outgrows it.
const FIRST_CAPACITY: usize = 64 << 10;

/// Reads frames from a file, pipe or socket, through one buffer that it reuses.
///
/// The buffer takes 64 KiB, and doubles only when the bytes of one frame have filled it. The source
/// needs no `BufReader`, and is not read while a whole frame is at hand.
///
/// ```
/// use wireview::frame::{Framing, Reader};
/// # #[derive(wireview::View)]
/// # struct Ping { #[wire(1)] id: u32 }
///
/// let mut reader = Reader::new(&b"\x02\x08\x01\x02\x08\x02"[..], Framing::Delimited);
/// let mut sum = 0;
/// while let Some(ping) = reader.read::<PingView>()? {
///     sum += ping.id();
/// }
/// assert_eq!(sum, 3);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Reader<R> {
    source: R,
    splitter: Splitter,
    filter: Option<Filter<'static>>,
    /// `start..end` is what has been read and not yet split.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
}

impl<R> Reader<R> {
    /// A reader with the [`DEFAULT_LIMIT`](super::DEFAULT_LIMIT). It reads nothing yet.
    pub fn new(source: R, framing: Framing) -> Self {
        Self {
            source,
            splitter: Splitter::new(framing),
            filter: None,
            buffer: Vec::new(),
            start: 0,
            end: 0,
        }
    }

    /// Sets the longest payload to accept, as [`Splitter::with_limit`] does.
    #[must_use]
    pub fn with_limit(mut self, limit: usize) -> Self {
        self.splitter = self.splitter.with_limit(limit);
        self
    }

    /// Skips frames as [`Frames::containing`](super::Frames::containing) does.
    #[must_use]
    pub fn containing(mut self, needle: impl AsRef<[u8]>) -> Self {
        self.filter = Some(Filter::owned(needle.as_ref()));
        self
    }

    /// How many bytes of the stream the frames so far have taken, skipped ones included.
    pub fn offset(&self) -> u64 {
        self.splitter.offset()
    }

    /// The source.
    pub fn get_ref(&self) -> &R {
        &self.source
    }

    /// The source. Reading from it takes bytes out of the stream.
    pub fn get_mut(&mut self) -> &mut R {
        &mut self.source
    }

    /// The bytes that have been read from the source and belong to no frame so far.
    pub fn buffer(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Gives the source back. What is in the [`buffer`](Self::buffer) is lost.
    pub fn into_inner(self) -> R {
        self.source
    }
}

impl<R: Read> Reader<R> {
    /// The next frame, or `None` if the stream ends between frames.
    ///
    /// Fails if the source does, or with an [`Error`](super::Error) inside the `io::Error` as
    /// [`Splitter::split_at_end`] does. No byte is lost by failing: after a timeout, `WouldBlock` or
    /// the end of a file that is still being written, a later call carries on.
    pub fn read_frame(&mut self) -> io::Result<Option<Frame<'_>>> {
        self.next(true)
    }

    #[inline]
    fn next(&mut self, wants_trailers: bool) -> io::Result<Option<Frame<'_>>> {
        let mut is_at_end = false;
        loop {
            let mut input = &self.buffer[self.start..self.end];
            let found = self.splitter.find(&mut input, is_at_end, &mut self.filter);
            self.start = self.end - input.len();
            if let Some(frame @ Frame { bytes, head }) = found? {
                if head.is_trailers && !wants_trailers {
                    head.expect_success(frame.payload())?;
                    continue;
                }
                // A fresh borrow: returning the first would keep the buffer from being refilled.
                let bytes = &self.buffer[self.start - bytes.len()..self.start];
                return Ok(Some(Frame { bytes, head }));
            }
            if is_at_end {
                return Ok(None);
            }
            is_at_end = self.fill()? == 0;
        }
    }

    /// The next message as a view: [`read_frame`](Self::read_frame), then [`Frame::parse`].
    ///
    /// After a malformed or compressed message, a later call gives the one that follows.
    /// gRPC-Web's trailers are passed over, unless they say that the call failed.
    pub fn read<'a, V: View<'a>>(&'a mut self) -> io::Result<Option<V>> {
        Ok(self.next(false)?.map(|frame| frame.parse()).transpose()?)
    }

    /// Reads once, and tells how many bytes came.
    fn fill(&mut self) -> io::Result<usize> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end == self.buffer.len() {
            let more = self.end.max(FIRST_CAPACITY);
            self.buffer.try_reserve_exact(more)?;
            self.buffer.resize(self.end + more, 0);
        }
        loop {
            match self.source.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result.inspect(|count| self.end += count),
            }
        }
    }
}

impl<R: fmt::Debug> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("source", &self.source)
            .field("splitter", &self.splitter)
            .finish_non_exhaustive()
    }
}
