//! The frames of a stream that is all in memory.

use core::iter::FusedIterator;

use super::filter::Filter;
use super::{Error, ErrorKind, Frame, Framing, Splitter};

/// An iterator over the frames of a whole stream. It never allocates or copies.
///
/// It fails as [`Splitter::split_at_end`] does, and ends after an error, unless that is the checksum of
/// one payload.
///
/// ```
/// use wireview::frame::{Frames, Framing};
///
/// let mut frames = Frames::new(b"\x02\x08\x01\x03abc", Framing::Delimited).with_limit(2);
/// assert_eq!(frames.next().unwrap()?.message()?, b"\x08\x01");
/// assert!(frames.next().unwrap().is_err());
/// assert!(frames.next().is_none());
/// # Ok::<(), wireview::frame::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Frames<'a> {
    rest: &'a [u8],
    splitter: Splitter,
    filter: Option<Filter<'a>>,
}

impl<'a> Frames<'a> {
    /// The frames of `stream`, with the [`DEFAULT_LIMIT`](super::DEFAULT_LIMIT).
    pub fn new(stream: &'a [u8], framing: Framing) -> Self {
        Self {
            rest: stream,
            splitter: Splitter::new(framing),
            filter: None,
        }
    }

    /// Sets the longest payload to accept, as [`Splitter::with_limit`] does.
    #[must_use]
    pub fn with_limit(mut self, limit: usize) -> Self {
        self.splitter = self.splitter.with_limit(limit);
        self
    }

    /// Skips, unparsed, each frame whose payload lacks the bytes of `needle`, in linear time.
    ///
    /// No frame with a string or bytes field that contains it is lost. One that passes may hold
    /// those bytes by chance, and compressed frames and trailers all pass, so check the field
    /// afterwards. A second call replaces the needle.
    #[must_use]
    pub fn containing(mut self, needle: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        self.filter = Some(Filter::new(needle.as_ref()));
        self
    }
}

impl<'a> Iterator for Frames<'a> {
    type Item = Result<Frame<'a>, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let found = self.splitter.find(&mut self.rest, true, &mut self.filter);
        if found.is_err_and(|error| error.kind() != ErrorKind::PayloadChecksum) {
            self.rest = &[];
        }
        found.transpose()
    }
}

impl FusedIterator for Frames<'_> {}
