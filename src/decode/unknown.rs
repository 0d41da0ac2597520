//! Keeping the fields that a struct does not claim.

use alloc::vec::Vec;
use core::fmt;

use crate::wire::{self, Cursor, Span, VARINT, varint};
use crate::{Encode, Result, raw};

/// The fields of an owned message that its struct does not claim, as they were on the wire.
///
/// A field of this type with `#[wire(unknown)]` lets them survive a round trip. Extensions live
/// here too.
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
#[derive(Clone, Default, PartialEq, Eq, Hash)]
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

/// Steps over the field that starts at `mark`, and keeps it if there is a keeper.
#[inline(always)]
pub fn keep_field(cursor: &mut Cursor<'_>, mark: usize, keeper: Keeper<'_>) -> Option<()> {
    let rest = Span {
        start: mark,
        end: cursor.end(),
    };
    cursor.seek(skip_and_keep(
        cursor.buffer(),
        rest,
        cursor.depth(),
        keeper,
    )?);
    Some(())
}

#[inline(never)]
fn skip_and_keep(buffer: &[u8], rest: Span, depth: u16, keeper: Keeper<'_>) -> Option<usize> {
    let extent = Cursor::new(buffer, rest, depth).record().ok()??.extent;
    if let Some(keeper) = keeper {
        keeper.0.extend_from_slice(extent.of(buffer));
    }
    Some(extent.end)
}

/// Keeps an undeclared number from a packed closed enum as a field of its own.
#[cold]
pub(super) fn keep_varint(number: u32, bits: u64, keeper: &mut UnknownFields) {
    for value in [wire::tag(number, VARINT).into(), bits] {
        let (bytes, len) = varint::encode(value);
        keeper.0.extend_from_slice(&bytes[..len]);
    }
}
