//! The two kinds of header, read and written.

use zerocopy::big_endian::U32;
use zerocopy::{FromBytes, IntoBytes};

use super::ErrorKind;
use crate::wire::varint;
use crate::{Delimited, Encode};

/// A flag byte and a big-endian length.
const GRPC_HEADER_LEN: usize = 1 + size_of::<U32>();

/// How a stream marks where each message ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Framing {
    /// A varint length before each message, as Java's `writeDelimitedTo` writes.
    Delimited,
    /// A byte that tells whether the payload is compressed, then its length in four bytes.
    Grpc,
}

/// What a header says, before any limit is applied.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) len: usize,
    pub(super) payload_len: u64,
    pub(super) is_compressed: bool,
}

impl Framing {
    /// The header that starts `bytes`, or `None` if more bytes could still make one.
    #[inline]
    pub(super) fn header(self, bytes: &[u8]) -> Result<Option<Header>, ErrorKind> {
        match self {
            Self::Delimited => delimited_header(bytes),
            Self::Grpc => grpc_header(bytes),
        }
    }

    /// Writes one frame to the start of `buffer` with no heap, and gives its length.
    ///
    /// It costs and fails as [`Encode::encode_to_slice`] does.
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
        match self {
            Self::Delimited => Delimited(message).encode_to_slice(buffer),
            Self::Grpc => {
                let (header, payload) = buffer
                    .split_first_chunk_mut()
                    .ok_or_else(|| crate::Error::new(crate::ErrorKind::BufferTooSmall, 0))?;
                let len = message.encode_to_slice(payload)?;
                *header = plain_grpc_header(len);
                Ok(GRPC_HEADER_LEN + len)
            }
        }
    }

    /// Replaces the contents of `scratch` with one frame.
    #[cfg(feature = "std")]
    pub(super) fn encode_over(
        self,
        message: &impl Encode,
        scratch: &mut alloc::vec::Vec<u8>,
    ) -> std::io::Result<()> {
        scratch.clear();
        match self {
            Self::Delimited => Delimited(message).encode_append(scratch)?,
            Self::Grpc => {
                scratch.resize(GRPC_HEADER_LEN, 0);
                message.encode_append(scratch)?;
                let (header, payload) = scratch.split_at_mut(GRPC_HEADER_LEN);
                header.copy_from_slice(&plain_grpc_header(payload.len()));
            }
        }
        Ok(())
    }
}

#[inline]
fn delimited_header(bytes: &[u8]) -> Result<Option<Header>, ErrorKind> {
    match varint::decode(bytes) {
        None if bytes.len() < varint::MAX_BYTES => Ok(None),
        // Dropping the excess bits of a tenth byte would turn a huge length into a small one.
        Some((payload_len, len)) if len < varint::MAX_BYTES || bytes[len - 1] <= 1 => {
            Ok(Some(Header {
                len,
                payload_len,
                is_compressed: false,
            }))
        }
        _ => Err(ErrorKind::InvalidLength),
    }
}

#[inline]
fn grpc_header(bytes: &[u8]) -> Result<Option<Header>, ErrorKind> {
    match *bytes {
        [] => Ok(None),
        [flag, ..] if flag > 1 => Err(ErrorKind::InvalidFlag(flag)),
        [flag, ref rest @ ..] => Ok(U32::ref_from_prefix(rest).ok().map(|(len, _)| Header {
            len: GRPC_HEADER_LEN,
            payload_len: len.get().into(),
            is_compressed: flag == 1,
        })),
    }
}

/// The header of an uncompressed message, whose length the encoder has kept below 2 GiB.
fn plain_grpc_header(len: usize) -> [u8; GRPC_HEADER_LEN] {
    let mut header = [0; GRPC_HEADER_LEN];
    header[1..].copy_from_slice(U32::new(len as u32).as_bytes());
    header
}
