//! Skipping the frames that cannot contain a string.
//!
//! Protobuf stores a string as its own bytes, in one piece, so a message without those bytes has no
//! field that contains it. The plain way is to search each payload. Log records are short, though,
//! and a vector search is fastest on long runs: so one search goes on through everything that is
//! buffered, and the frames before its hit are skipped by comparing offsets.

use memchr::memmem::Finder;

use super::Frame;

#[derive(Clone, Debug)]
pub(super) struct Filter<'n> {
    finder: Finder<'n>,
    /// No occurrence in a frame still to come ends before this offset of the stream.
    earliest_end: u64,
}

impl<'n> Filter<'n> {
    pub(super) fn new(needle: &'n [u8]) -> Self {
        Self {
            finder: Finder::new(needle),
            earliest_end: 0,
        }
    }

    #[cfg(feature = "std")]
    pub(super) fn owned(needle: &[u8]) -> Filter<'static> {
        Filter {
            finder: Finder::new(needle).into_owned(),
            earliest_end: 0,
        }
    }

    /// Whether `frame` may contain the needle. `buffered` is the frame and any bytes after it.
    #[inline]
    pub(super) fn passes(&mut self, frame: &Frame<'_>, buffered: &[u8]) -> bool {
        if frame.head.is_compressed || frame.head.is_trailers {
            return true;
        }
        let end = frame.payload_offset() + frame.payload().len() as u64;
        if end < self.earliest_end {
            return false;
        }
        let haystack = &buffered[frame.head.header_len..];
        let reach = match self.finder.find(haystack) {
            Some(start) => start + self.finder.needle().len(),
            None => haystack.len() + 1,
        };
        self.earliest_end = frame.payload_offset() + reach as u64;
        self.earliest_end <= end
    }
}
