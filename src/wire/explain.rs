//! Works out why the cursor refused a field, by reading it again one byte at a time.
//!
//! Every offset names a byte that exists: where a missing value should have been, it is the last
//! byte before it. That keeps the offset inside the field at fault. So for the lone tag `08` it is 0.

use super::span::MAX_LEN;
use super::tags::{END_GROUP, I32, I64, LEN, START_GROUP, VARINT};
use super::varint;
use crate::{Error, ErrorKind, Result};

/// A field that cannot be read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fault {
    pub(crate) error: Error,
    /// Its tag and the position after it, if it gets that far.
    pub(crate) tag: Option<(u32, usize)>,
}

/// Why the field at `pos` is malformed. `data` ends where its message does.
#[cold]
#[inline(never)]
pub(super) fn fault(data: &[u8], pos: usize, depth: u16) -> Fault {
    match tag(data, pos) {
        Err(error) => Fault { error, tag: None },
        Ok((tag, after)) => {
            let error = value(data, pos, tag, after, depth).err();
            debug_assert!(error.is_some(), "the cursor refused a well-formed field");
            Fault {
                error: error.unwrap_or(truncated(data, pos)),
                tag: Some((tag, after)),
            }
        }
    }
}

fn truncated(data: &[u8], pos: usize) -> Error {
    Error::new(ErrorKind::Truncated, pos.min(data.len().saturating_sub(1)))
}

/// A varint of at most `max_bytes`, and the position after it.
pub(super) fn number(
    data: &[u8],
    pos: usize,
    max_bytes: usize,
    kind: ErrorKind,
) -> Result<(u64, usize)> {
    let rest = data.get(pos..).unwrap_or_default();
    match varint::decode(rest) {
        Some((value, len)) if len <= max_bytes => Ok((value, pos + len)),
        None if rest.len() < max_bytes => Err(truncated(data, pos)),
        _ => Err(Error::new(kind, pos)),
    }
}

fn tag(data: &[u8], pos: usize) -> Result<(u32, usize)> {
    let (tag, after) = number(data, pos, 5, ErrorKind::InvalidTag)?;
    match u32::try_from(tag) {
        Ok(tag @ 8..) => Ok((tag, after)),
        _ => Err(Error::new(ErrorKind::InvalidTag, pos)),
    }
}

/// The position after the value of the field whose tag lies from `tag_at` to `pos`.
fn value(data: &[u8], tag_at: usize, opening: u32, pos: usize, depth: u16) -> Result<usize> {
    let within = |end: usize| {
        if end <= data.len() {
            Ok(end)
        } else {
            Err(truncated(data, pos))
        }
    };
    match opening & 7 {
        VARINT => Ok(number(data, pos, varint::MAX_BYTES, ErrorKind::InvalidVarint)?.1),
        I64 => within(pos + 8),
        I32 => within(pos + 4),
        LEN => match number(data, pos, 5, ErrorKind::InvalidLength)? {
            (len, start) if len <= MAX_LEN as u64 => within(start + len as usize),
            _ => Err(Error::new(ErrorKind::InvalidLength, pos)),
        },
        START_GROUP => {
            let depth = depth
                .checked_sub(1)
                .ok_or(Error::new(ErrorKind::TooDeep, tag_at))?;
            let mut pos = pos;
            while pos < data.len() {
                let (inner, after) = tag(data, pos)?;
                if inner == opening - START_GROUP + END_GROUP {
                    return Ok(after);
                }
                pos = value(data, pos, inner, after, depth)?;
            }
            Err(truncated(data, tag_at))
        }
        END_GROUP => Err(Error::new(ErrorKind::UnmatchedEndGroup, tag_at)),
        _ => Err(Error::new(ErrorKind::InvalidWireType, tag_at)),
    }
}
