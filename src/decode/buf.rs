//! Taking a message out of a `Buf`, whose bytes may lie in several chunks.

use bytes::{Buf, Bytes};

use crate::{Error, ErrorKind, Result, raw};

/// The varint at the front.
pub(super) fn length(buffer: &mut impl Buf) -> Result<u64> {
    let (mut bytes, mut len) = ([0; 10], 0);
    while len < bytes.len()
        && buffer.has_remaining()
        && bytes[..len].last().is_none_or(|&byte| byte >= 0x80)
    {
        bytes[len] = buffer.get_u8();
        len += 1;
    }
    Ok(raw::decode_varint(&bytes[..len])?.0)
}

/// The next `len` bytes in one piece. Nothing is allocated for a length that cannot be right.
pub(super) fn take(buffer: &mut impl Buf, len: u64) -> Result<Bytes> {
    if len > i32::MAX as u64 {
        Err(Error::new(ErrorKind::TooLarge, 0))
    } else if len > buffer.remaining() as u64 {
        Err(Error::new(ErrorKind::Truncated, buffer.remaining()))
    } else {
        Ok(buffer.copy_to_bytes(len as usize))
    }
}
