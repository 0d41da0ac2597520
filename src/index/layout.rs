//! Which slot of an index belongs to which field.
//!
//! The derive and `reflect` only count: a field is the `nth` of its message outside any oneof, or a
//! member of the `nth` oneof. Fields fill the index from the front, after a slot of presence bits
//! for every 63 of them. Oneofs fill it from the back. With two fields and one oneof:
//!
//! ```text
//! | presence | field 0 | field 1 | which member | that member |
//! ```

use core::panic::{RefUnwindSafe, UnwindSafe};

use super::slots::Slot;

/// How many fields share a slot of presence bits. The lowest bit is no field's: in the first slot it
/// is the flag of [`has_hidden_payloads`].
const PER_WORD: usize = 63;

/// How many slots the index of a message takes. `fields` counts those outside any oneof.
///
/// The derive writes this number as a literal, which compiles faster. Each table checks it.
pub(crate) const fn slot_count(fields: usize, oneofs: usize) -> usize {
    1 + fields + fields.saturating_sub(1) / PER_WORD + 2 * oneofs
}

/// The array that holds a view's index. Generic code knows the auto traits of a `Shared` from these.
pub trait Slots:
    Copy + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + AsRef<[Slot]> + AsMut<[Slot]> + 'static
{
    /// The index of an empty message.
    const EMPTY: Self;
}

impl<const N: usize> Slots for [Slot; N] {
    const EMPTY: Self = [Slot::EMPTY; N];
}

/// The slot of one field, or the one that the members of a oneof share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SlotId {
    /// Made by [`SlotId::field`].
    Field { position: u32 },
    /// The `nth` oneof.
    Oneof(u32),
}

impl SlotId {
    /// The slot of the `nth` field outside any oneof.
    #[inline(always)]
    pub(crate) const fn field(nth: u32) -> Self {
        Self::Field {
            position: 1 + nth + nth / PER_WORD as u32,
        }
    }

    #[inline(always)]
    pub(crate) const fn is_oneof(self) -> bool {
        matches!(self, Self::Oneof(_))
    }

    #[inline(always)]
    const fn position(self, index: &[Slot]) -> usize {
        match self {
            Self::Field { position } => position as usize,
            Self::Oneof(nth) => index.len() - 1 - 2 * nth as usize,
        }
    }

    #[inline(always)]
    pub(crate) const fn get(self, index: &[Slot]) -> Slot {
        index[self.position(index)]
    }

    #[inline(always)]
    pub(crate) const fn get_mut(self, index: &mut [Slot]) -> &mut Slot {
        &mut index[self.position(index)]
    }

    /// The number of the member of this oneof that is set, or zero.
    #[inline(always)]
    pub(crate) const fn member(self, index: &[Slot]) -> u32 {
        index[self.position(index) - 1].0 as u32
    }

    /// Whether the field with this number has been marked as present.
    #[inline(always)]
    pub(crate) const fn is_present(self, index: &[Slot], number: u32) -> bool {
        let position = self.position(index);
        match self {
            Self::Field { .. } => index[position & !63].0 & (1 << (position & 63)) != 0,
            Self::Oneof(_) => self.member(index) == number,
        }
    }

    /// Marks the field with this number as present, and gives its slot. If the slot held another member
    /// of its oneof, it is emptied first.
    #[inline(always)]
    pub(crate) const fn claim(self, index: &mut [Slot], number: u32) -> &mut Slot {
        if self.is_oneof() && self.member(index) != number {
            *self.get_mut(index) = Slot::EMPTY;
        }
        self.mark_present(index, number);
        self.get_mut(index)
    }

    /// Marks the field with this number as present. In a oneof, that unmarks the others.
    #[inline(always)]
    pub(crate) const fn mark_present(self, index: &mut [Slot], number: u32) {
        let position = self.position(index);
        match self {
            Self::Field { .. } => index[position & !63].0 |= 1 << (position & 63),
            Self::Oneof(_) => index[position - 1].0 = number as u64,
        }
    }
}

/// Whether the message may have payloads that no slot leads to, such as a string that a later one
/// replaced. Validating must then go through the bytes, and not through the index.
#[inline(always)]
pub(crate) const fn has_hidden_payloads(index: &[Slot]) -> bool {
    index[0].0 & 1 != 0
}

#[inline(always)]
pub(crate) const fn mark_hidden_payloads(index: &mut [Slot]) {
    index[0].0 |= 1;
}
