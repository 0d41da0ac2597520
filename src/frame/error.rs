//! The error of reading a stream.

use core::fmt;

/// What is wrong with a frame.
///
/// After `PayloadChecksum`, `Compressed`, `Trailers` and `Message`, reading can go on with the next frame. After
/// a stream that is cut short it can if more bytes come, as in a growing log. Any other ends the stream; a bad
/// header often means the wrong [`Framing`](super::Framing). `Codec` alone never reads on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The stream ends inside the frame's header.
    TruncatedHeader,
    /// The stream ends inside the frame's payload.
    TruncatedPayload {
        /// The length that the header states.
        len: usize,
        /// How much of it arrived.
        received: usize,
    },
    /// A varint length has more than 64 bits.
    InvalidLength,
    /// The first byte of a gRPC header is neither 0 nor 1, nor the flag of gRPC-Web's trailers.
    InvalidFlag(u8),
    /// The payload is longer than the reader allows.
    TooLarge {
        /// The length that the header states.
        len: u64,
        /// The reader's limit.
        limit: usize,
    },
    /// A message was asked of a compressed gRPC frame.
    Compressed,
    /// The frame is well formed, but its message is not. This error's offset counts from the payload.
    Message(crate::Error),
    /// A message was asked of the frame that holds gRPC-Web's trailers.
    Trailers,
    /// The stream ends inside the checksum that follows a TFRecord's payload.
    TruncatedChecksum,
    /// The length of a TFRecord does not match its checksum.
    HeaderChecksum,
    /// The payload of a TFRecord does not match its checksum. Reading can go on with the next one.
    PayloadChecksum,
    /// gRPC-Web's trailers have this `grpc-status`, which is not 0.
    FailedCall(u32),
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TruncatedHeader => f.write_str("the stream ends inside the header"),
            Self::TruncatedPayload { len, received } => {
                write!(f, "the stream ends after {received} of {len} payload bytes")
            }
            Self::InvalidLength => f.write_str("the length has more than 64 bits"),
            Self::InvalidFlag(flag) => write!(f, "the gRPC flag is {flag:#04x}, not 0 or 1"),
            Self::TooLarge { len, limit } => {
                write!(f, "a length of {len} bytes is above the limit of {limit}")
            }
            Self::Compressed => f.write_str("the payload is compressed"),
            Self::Message(error) => write!(f, "{error} of the message"),
            Self::Trailers => f.write_str("the frame holds trailers, not a message"),
            Self::FailedCall(status) => write!(f, "the call ended with grpc-status {status}"),
            Self::TruncatedChecksum => f.write_str("the stream ends inside the payload's checksum"),
            Self::HeaderChecksum => f.write_str("the length does not match its checksum"),
            Self::PayloadChecksum => f.write_str("the payload does not match its checksum"),
        }
    }
}

/// A fault in a stream: what, in which frame and at which byte. It never allocates.
///
/// Readers that do I/O wrap it in a `std::io::Error`, of kind `UnexpectedEof` for a stream that is
/// cut short and otherwise `InvalidData`; `downcast` gives it back.
///
/// ```
/// use wireview::frame::{ErrorKind, Frames, Framing};
///
/// let error = Frames::new(b"\x00\x05abc", Framing::Delimited).find_map(Result::err).unwrap();
/// assert_eq!(error.kind(), ErrorKind::TruncatedPayload { len: 5, received: 3 });
/// assert_eq!(
///     error.to_string(),
///     "frame 1, byte 1 of the stream: the stream ends after 3 of 5 payload bytes",
/// );
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Error {
    pub(super) kind: ErrorKind,
    pub(super) index: u64,
    pub(super) offset: u64,
}

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// How many frames came before the one at fault.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// Where in the stream the frame starts or, for a malformed message, the byte at fault lies.
    pub fn offset(&self) -> u64 {
        self.offset
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (index, offset) = (self.index, self.offset);
        write!(
            f,
            "frame {index}, byte {offset} of the stream: {}",
            self.kind
        )
    }
}

impl core::error::Error for Error {}

#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        let kind = match error.kind {
            ErrorKind::TruncatedHeader
            | ErrorKind::TruncatedPayload { .. }
            | ErrorKind::TruncatedChecksum => std::io::ErrorKind::UnexpectedEof,
            _ => std::io::ErrorKind::InvalidData,
        };
        Self::new(kind, error)
    }
}
