//! Keeping the fields that a struct does not declare.

use alloc::vec::Vec;
use core::fmt;

use super::decoder::Decoder;
use crate::wire::{self, Cursor, Span, VARINT, varint};
use crate::{Encode, Result, raw};

/// The fields of an owned message that its struct does not declare, as they were on the wire.
///
/// A field of this type with `#[wire(unknown)]` lets them survive a round trip. Extensions live
/// here too. Two are compared and ordered by their bytes.
///
/// ```
/// use wireview::{Decode, Encode, UnknownFields};
///
/// #[derive(Decode, Encode)]
/// struct Old {
///     #[wire(1)]
///     id: i32,
///     #[wire(unknown)]
///     rest: UnknownFields,
/// }
///
/// let newer = b"\x08\x07\x12\x03new";
/// let old = Old::decode(newer)?;
/// assert_eq!(old.rest.iter().next().unwrap()?.number(), 2);
/// assert_eq!(old.encode_to_vec()?, newer);
/// # Ok::<(), wireview::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct UnknownFields(Vec<u8>);

impl UnknownFields {
    /// No fields. It does not allocate.
    #[inline]
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Whether there are no fields.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The fields as a message of their own, which a struct of extensions can read.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The fields in the order in which they arrived.
    pub fn iter(&self) -> raw::Fields<'_> {
        raw::fields(&self.0)
    }

    /// Adds the fields of `message` after those that are here. Fails as encoding it does.
    pub fn append(&mut self, message: &impl Encode) -> Result<()> {
        message.encode_append(&mut self.0)
    }

    /// Drops every field.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

#[cfg(feature = "serde")]
impl UnknownFields {
    /// Fails unless `bytes` are whole, well-formed fields.
    pub(crate) fn from_wire(bytes: Vec<u8>) -> Result<Self> {
        raw::fields(&bytes).try_for_each(|field| field.map(drop))?;
        Ok(Self(bytes))
    }
}

impl<'a> IntoIterator for &'a UnknownFields {
    type Item = Result<raw::Field<'a>>;
    type IntoIter = raw::Fields<'a>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for UnknownFields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().fmt(f)
    }
}

/// Where a message's unknown fields go, if it keeps them.
pub type Keeper<'k> = Option<&'k mut UnknownFields>;

/// Steps over the field that starts at `start`, and keeps it if there is a keeper.
#[inline(always)]
pub(super) fn keep_field(
    cursor: &mut Cursor<'_>,
    start: usize,
    decoder: &mut Decoder<'_>,
    keeper: Keeper<'_>,
) -> Option<()> {
    cursor.seek(skip_and_keep(
        Span::new(start, cursor.end()),
        decoder,
        keeper,
    )?);
    Some(())
}

#[inline(never)]
fn skip_and_keep(rest: Span, decoder: &mut Decoder<'_>, keeper: Keeper<'_>) -> Option<usize> {
    let start = if rest.start == decoder.padded.0 {
        decoder.padded.1
    } else {
        rest.start
    };
    let record = decoder.cursor(Span { start, ..rest }).record().ok()??;
    if let Some(keeper) = keeper {
        decoder.reserve(&mut keeper.0, record.extent.len(), record.value_at)?;
        keeper.0.extend_from_slice(record.extent.of(decoder.buffer));
    }
    Some(record.extent.end)
}

/// Keeps an undeclared number from the packed closed enum at `pos` as a field of its own.
#[cold]
pub(super) fn keep_varint(
    number: u32,
    bits: u64,
    keeper: &mut UnknownFields,
    decoder: &mut Decoder<'_>,
    pos: usize,
) -> Option<()> {
    for value in [wire::tag(number, VARINT).into(), bits] {
        let (bytes, len) = varint::encode(value);
        decoder.reserve(&mut keeper.0, len, pos)?;
        keeper.0.extend_from_slice(&bytes[..len]);
    }
    Some(())
}
