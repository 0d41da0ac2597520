//! One frame of a stream.

use super::{Error, ErrorKind};
use crate::View;

/// A whole frame, borrowed from the buffer that it was found in. Its payload is not yet checked.
///
/// ```
/// use wireview::frame::{ErrorKind, Frames, Framing};
///
/// let stream = b"\x00\0\0\0\x02\x08\x07\x01\0\0\0\x03zip";
/// let frames: Vec<_> = Frames::new(stream, Framing::Grpc).collect::<Result<_, _>>()?;
/// assert_eq!(frames[0].message()?, b"\x08\x07");
/// assert_eq!(frames[1].compressed(), Some(&b"zip"[..]));
/// assert_eq!(frames[1].message().unwrap_err().kind(), ErrorKind::Compressed);
/// assert_eq!((frames[1].offset(), frames[1].payload_offset()), (7, 12));
/// # Ok::<(), wireview::frame::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) head: Head,
}

/// All of a frame but its bytes, so that a reader can hold it while it changes its buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Head {
    pub(super) index: u64,
    pub(super) offset: u64,
    pub(super) header_len: usize,
    pub(super) footer_len: u8,
    pub(super) is_compressed: bool,
    pub(super) is_trailers: bool,
}

impl Head {
    #[inline]
    fn payload_offset(&self) -> u64 {
        self.offset + self.header_len as u64
    }

    #[cold]
    pub(super) fn locate(&self, error: crate::Error) -> Error {
        // A byte of a decompressed message has no place in the stream.
        let offset = if self.is_compressed {
            self.offset
        } else {
            self.payload_offset() + error.offset() as u64
        };
        Error {
            kind: ErrorKind::Message(error),
            index: self.index,
            offset,
        }
    }

    /// Fails if these `trailers` say that the call failed, so that the messages before may not be all.
    #[cfg(feature = "std")]
    #[cold]
    pub(super) fn expect_success(&self, trailers: &[u8]) -> Result<(), Error> {
        let status = trailers.split(|&byte| byte == b'\n').find_map(|line| {
            let (name, value) = core::str::from_utf8(line).ok()?.split_once(':')?;
            // gRPC takes a status that it cannot read for UNKNOWN.
            (name.eq_ignore_ascii_case("grpc-status")).then(|| value.trim().parse().unwrap_or(2))
        });
        match status {
            None | Some(0) => Ok(()),
            Some(status) => Err(Error {
                kind: ErrorKind::FailedCall(status),
                index: self.index,
                offset: self.offset,
            }),
        }
    }

    /// Fails unless the payload is a message as it stands.
    #[inline]
    pub(super) fn expect_message(&self) -> Result<(), Error> {
        if self.is_compressed || self.is_trailers {
            return Err(Error {
                kind: match self.is_trailers {
                    true => ErrorKind::Trailers,
                    false => ErrorKind::Compressed,
                },
                index: self.index,
                offset: self.offset,
            });
        }
        Ok(())
    }
}

impl<'a> Frame<'a> {
    /// The bytes of the message. Fails if they are [`compressed`](Self::compressed), or if the
    /// frame holds [`trailers`](Self::trailers).
    #[inline]
    pub fn message(&self) -> Result<&'a [u8], Error> {
        self.head.expect_message()?;
        Ok(self.payload())
    }

    /// The payload, if it is that of a gRPC frame marked as compressed.
    ///
    /// The frame does not say how: the call's `grpc-encoding` header does.
    #[inline]
    pub fn compressed(&self) -> Option<&'a [u8]> {
        self.head.is_compressed.then(|| self.payload())
    }

    /// The payload, if this is the frame that ends a gRPC-Web response: lines of HTTP headers with
    /// the call's status. It may be [`compressed`](Self::compressed) too, so ask for this first.
    ///
    /// ```
    /// use wireview::frame::{Frames, Framing};
    ///
    /// let body = b"\0\0\0\0\x02\x08\x07\x80\0\0\0\x0fgrpc-status:0\r\n";
    /// let last = Frames::new(body, Framing::GrpcWeb).last().unwrap()?;
    /// assert_eq!(last.trailers(), Some(&b"grpc-status:0\r\n"[..]));
    /// # Ok::<(), wireview::frame::Error>(())
    /// ```
    #[inline]
    pub fn trailers(&self) -> Option<&'a [u8]> {
        self.head.is_trailers.then(|| self.payload())
    }

    /// The message as a view. It costs and fails as [`message`](Self::message) and
    /// [`View::parse`] do.
    #[inline]
    pub fn parse<V: View<'a>>(&self) -> Result<V, Error> {
        V::parse(self.message()?).map_err(|error| self.locate(error))
    }

    /// Gives an error from this frame's message its place in the stream.
    ///
    /// ```
    /// use wireview::frame::{Frames, Framing};
    /// # #[derive(wireview::View)]
    /// # struct Line<'a> { #[wire(1)] text: &'a str }
    ///
    /// let frame = Frames::new(b"\x00\x03\x0a\x01\xff", Framing::Delimited).last().unwrap()?;
    /// let error = frame.parse::<LineView>()?.text().unwrap_err();
    /// assert_eq!((error.offset(), frame.locate(error).offset()), (2, 4));
    /// # Ok::<(), wireview::frame::Error>(())
    /// ```
    pub fn locate(&self, error: crate::Error) -> Error {
        self.head.locate(error)
    }

    /// The whole frame as it arrived, to pass on unchanged.
    #[inline]
    pub fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// How many frames came before this one, those that a filter skipped included.
    #[inline]
    pub fn index(&self) -> u64 {
        self.head.index
    }

    /// Where in the stream the header starts.
    #[inline]
    pub fn offset(&self) -> u64 {
        self.head.offset
    }

    /// Where in the stream the payload starts.
    #[inline]
    pub fn payload_offset(&self) -> u64 {
        self.head.payload_offset()
    }

    #[inline]
    pub(super) fn payload(&self) -> &'a [u8] {
        &self.bytes[self.head.header_len..self.bytes.len() - usize::from(self.head.footer_len)]
    }
}
