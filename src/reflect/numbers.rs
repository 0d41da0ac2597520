//! Packed lists, a block of numbers at a time.

use core::ops::Range;

use zerocopy::FromBytes;

use super::Field;
use crate::little_endian as le;
use crate::schema::Type;
use crate::wire::packed::{self, Block};
use crate::wire::{MAX_LEN, Span};

/// Some elements of a list that follow each other. Its variants are those of [`Value`](super::Value).
///
/// Numbers of a fixed width are not copied, so all are little-endian and unaligned: `get` gives the value.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "`Value` explains them")]
pub enum Numbers<'n> {
    I32(&'n [le::I32]),
    I64(&'n [le::I64]),
    U32(&'n [le::U32]),
    U64(&'n [le::U64]),
    F32(&'n [le::F32]),
    F64(&'n [le::F64]),
    Enum(&'n [le::I32]),
}

impl Field<'_> {
    /// Gives `take` the numbers of the packed run at `run` in `buffer`, as a [`Visitor`](super::Visitor) would get them.
    ///
    /// It returns false, having given none, if the run is malformed, and for a field of bools, of a closed enum or of no numbers.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// use wireview::reflect::Numbers;
    ///
    /// let mut all = Vec::new();
    /// let take = |block: Numbers<'_>| if let Numbers::I32(block) = block { all.extend_from_slice(block) };
    /// assert!(user_type.field("id").unwrap().unpack(b"\x0a\x03\x07\x96\x01", 2..5, take));
    /// assert_eq!(all, [7, 150]);
    /// # Ok::<(), wireview::reflect::Error>(())
    /// ```
    #[inline]
    pub fn unpack(
        self,
        buffer: &[u8],
        run: Range<usize>,
        mut take: impl FnMut(Numbers<'_>),
    ) -> bool {
        let (ty, span) = (self.entry().ty, Span::new(run.start, run.end));
        let take = |numbers: Numbers<'_>| {
            take(numbers);
            Some(())
        };
        ty.is_number()
            && !matches!(ty, Type::Bool | Type::ClosedEnum)
            && buffer.len() <= MAX_LEN
            && buffer.get(run).is_some()
            && packed::is_well_formed(buffer, span, ty.wire_type())
            && unpack(ty, buffer, span, take).is_some()
    }
}

/// Gives `take` the blocks of a well-formed run, until that gives `None`.
#[inline(always)]
pub(super) fn unpack(
    ty: Type,
    buffer: &[u8],
    mut run: Span,
    mut take: impl FnMut(Numbers<'_>) -> Option<()>,
) -> Option<()> {
    let mut block = Block::new();
    while run.len() > 0 {
        let lanes = match ty.packing() {
            packing if packing.is_fixed() => {
                core::mem::replace(&mut run, Span::new(0, 0)).of(buffer)
            }
            packing => {
                block.fill(buffer, &mut run, packing);
                block.unread()
            }
        };
        take(numbers(ty, lanes)?)?;
    }
    Some(())
}

/// An array of the lanes of a type's packing.
#[inline(always)]
fn numbers(ty: Type, lanes: &[u8]) -> Option<Numbers<'_>> {
    Some(match ty {
        Type::Int32 | Type::Sint32 | Type::Sfixed32 => {
            Numbers::I32(FromBytes::ref_from_bytes(lanes).ok()?)
        }
        Type::Int64 | Type::Sint64 | Type::Sfixed64 => {
            Numbers::I64(FromBytes::ref_from_bytes(lanes).ok()?)
        }
        Type::Uint32 | Type::Fixed32 => Numbers::U32(FromBytes::ref_from_bytes(lanes).ok()?),
        Type::Float => Numbers::F32(FromBytes::ref_from_bytes(lanes).ok()?),
        Type::Double => Numbers::F64(FromBytes::ref_from_bytes(lanes).ok()?),
        Type::OpenEnum => Numbers::Enum(FromBytes::ref_from_bytes(lanes).ok()?),
        _ => Numbers::U64(FromBytes::ref_from_bytes(lanes).ok()?),
    })
}
