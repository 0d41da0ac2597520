//! The kinds of header, read and written.

use super::ErrorKind;
#[cfg(feature = "tfrecord")]
use super::tfrecord;
use crate::wire::varint;
use crate::{Delimited, Encode};

/// The bits of a gRPC header's first byte. Only gRPC-Web has the second.
const COMPRESSED: u8 = 0x01;
pub(super) const TRAILERS: u8 = 0x80;

/// How a stream marks where each message ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Framing {
    /// A varint length before each message, as Java's `writeDelimitedTo` writes.
    Delimited,
    /// A byte that tells whether the payload is compressed, then its length in four bytes.
    Grpc,
    /// As `Grpc`, but a frame may hold the call's [`trailers`](super::Frame::trailers).
    GrpcWeb,
    /// A length in two big-endian bytes, so that no message has more than 65,535.
    Be16,
    /// A length in four big-endian bytes, as Java's `writeInt` and Netty write.
    Be32,
    /// A length in four little-endian bytes.
    Le32,
    /// TensorFlow's records: a length in eight little-endian bytes, its checksum, the message and
    /// its checksum. Readers verify both, which costs a pass over each message.
    #[cfg(feature = "tfrecord")]
    TfRecord,
}

/// What a header says, before any limit is applied.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) len: usize,
    pub(super) payload_len: u64,
    pub(super) is_compressed: bool,
    pub(super) is_trailers: bool,
}

impl Header {
    #[inline]
    fn plain(len: usize, payload_len: impl Into<u64>) -> Self {
        Self {
            len,
            payload_len: payload_len.into(),
            is_compressed: false,
            is_trailers: false,
        }
    }
}

impl Framing {
    /// The header that starts `bytes`, or `None` if more bytes could still make one.
    #[inline]
    pub(super) fn header(self, bytes: &[u8]) -> Result<Option<Header>, ErrorKind> {
        match self {
            Self::Delimited => delimited_header(bytes),
            Self::Grpc => grpc_header(bytes, COMPRESSED),
            Self::GrpcWeb => grpc_header(bytes, COMPRESSED | TRAILERS),
            Self::Be16 => Ok(fixed_header(bytes, u16::from_be_bytes)),
            Self::Be32 => Ok(fixed_header(bytes, u32::from_be_bytes)),
            Self::Le32 => Ok(fixed_header(bytes, u32::from_le_bytes)),
            #[cfg(feature = "tfrecord")]
            Self::TfRecord => {
                let len = tfrecord::payload_len(bytes)?;
                Ok(len.map(|len| Header::plain(tfrecord::HEADER_LEN, len)))
            }
        }
    }

    /// The length of every header, unless it varies.
    fn header_len(self) -> Option<usize> {
        match self {
            Self::Delimited => None,
            Self::Grpc | Self::GrpcWeb => Some(5),
            Self::Be16 => Some(2),
            Self::Be32 | Self::Le32 => Some(4),
            #[cfg(feature = "tfrecord")]
            Self::TfRecord => Some(tfrecord::HEADER_LEN),
        }
    }

    /// How many bytes follow each payload.
    #[inline]
    pub(super) fn footer_len(self) -> usize {
        match self {
            #[cfg(feature = "tfrecord")]
            Self::TfRecord => tfrecord::FOOTER_LEN,
            _ => 0,
        }
    }

    /// Whether a whole frame agrees with its footer, if it has one.
    #[inline]
    #[cfg_attr(not(feature = "tfrecord"), allow(unused_variables))]
    pub(super) fn is_intact(self, frame: &[u8]) -> bool {
        match self {
            #[cfg(feature = "tfrecord")]
            Self::TfRecord => tfrecord::is_intact(frame),
            _ => true,
        }
    }

    /// Fills in the fixed header and the footer round a payload of `len` bytes, which the encoder
    /// has kept below 2 GiB. `None` if the header cannot state that length.
    fn seal(self, frame: &mut [u8], len: usize) -> Option<()> {
        let len = len as u32;
        match self {
            Self::Delimited => return None,
            Self::Grpc | Self::GrpcWeb => {
                frame[0] = 0;
                frame[1..5].copy_from_slice(&len.to_be_bytes());
            }
            Self::Be16 => frame[..2].copy_from_slice(&u16::try_from(len).ok()?.to_be_bytes()),
            Self::Be32 => frame[..4].copy_from_slice(&len.to_be_bytes()),
            Self::Le32 => frame[..4].copy_from_slice(&len.to_le_bytes()),
            #[cfg(feature = "tfrecord")]
            Self::TfRecord => tfrecord::seal(frame),
        }
        Some(())
    }

    /// Writes one frame to the start of `buffer` with no heap, and gives its length.
    ///
    /// It costs and fails as [`Encode::encode_to_slice`] does. A message too long for
    /// [`Be16`](Self::Be16) fails with [`InvalidLength`](crate::ErrorKind::InvalidLength).
    ///
    /// ```
    /// use wireview::frame::Framing;
    /// # #[derive(wireview::Encode)]
    /// # struct Ping { #[wire(1)] id: u32 }
    ///
    /// let mut buffer = [0; 16];
    /// let len = Framing::Grpc.encode_to_slice(&Ping { id: 7 }, &mut buffer)?;
    /// assert_eq!(buffer[..len], [0, 0, 0, 0, 2, 8, 7]);
    /// # Ok::<(), wireview::Error>(())
    /// ```
    pub fn encode_to_slice(self, message: &impl Encode, buffer: &mut [u8]) -> crate::Result<usize> {
        let Some(start) = self.header_len() else {
            return Delimited(message).encode_to_slice(buffer);
        };
        let end = buffer.len().saturating_sub(self.footer_len());
        let room = (buffer.get_mut(start..end))
            .ok_or_else(|| crate::Error::new(crate::ErrorKind::BufferTooSmall, 0))?;
        let len = message.encode_to_slice(room)?;
        let frame = &mut buffer[..start + len + self.footer_len()];
        self.seal(frame, len)
            .ok_or_else(|| crate::Error::new(crate::ErrorKind::InvalidLength, 0))?;
        Ok(frame.len())
    }

    /// Replaces the contents of `scratch` with one frame.
    #[cfg(feature = "std")]
    pub(super) fn encode_over(
        self,
        message: &impl Encode,
        scratch: &mut alloc::vec::Vec<u8>,
    ) -> std::io::Result<()> {
        scratch.clear();
        let Some(start) = self.header_len() else {
            Delimited(message).encode_append(scratch)?;
            return Ok(());
        };
        scratch.resize(start, 0);
        message.encode_append(scratch)?;
        let len = scratch.len() - start;
        scratch.resize(scratch.len() + self.footer_len(), 0);
        self.seal(scratch, len).ok_or_else(|| {
            let problem = alloc::format!("a length of {len} does not fit {start} bytes");
            std::io::Error::new(std::io::ErrorKind::InvalidInput, problem)
        })
    }
}

#[inline]
fn delimited_header(bytes: &[u8]) -> Result<Option<Header>, ErrorKind> {
    match varint::decode(bytes) {
        None if bytes.len() < varint::MAX_BYTES => Ok(None),
        // Dropping the excess bits of a tenth byte would turn a huge length into a small one.
        Some((payload_len, len)) if len < varint::MAX_BYTES || bytes[len - 1] <= 1 => {
            Ok(Some(Header::plain(len, payload_len)))
        }
        _ => Err(ErrorKind::InvalidLength),
    }
}

#[inline]
fn fixed_header<const N: usize, T: Into<u64>>(
    bytes: &[u8],
    read: impl FnOnce([u8; N]) -> T,
) -> Option<Header> {
    Some(Header::plain(N, read(*bytes.first_chunk()?)))
}

/// A flag byte with no bits but the `allowed` ones, and a big-endian length.
#[inline]
fn grpc_header(bytes: &[u8], allowed: u8) -> Result<Option<Header>, ErrorKind> {
    match *bytes {
        [] => Ok(None),
        [flag, ..] if flag & !allowed != 0 => Err(ErrorKind::InvalidFlag(flag)),
        [flag, ref rest @ ..] => Ok(fixed_header(rest, u32::from_be_bytes).map(|length| Header {
            len: 1 + length.len,
            payload_len: length.payload_len,
            is_compressed: flag & COMPRESSED != 0,
            is_trailers: flag & TRAILERS != 0,
        })),
    }
}
