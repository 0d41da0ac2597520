//! What a pass by a table needs to know about a usual field, in one word that its tag leads to.

use super::{Field, Type};
use crate::index::SlotId;
use crate::wire::{self, LEN};

/// How an occurrence goes into its slot.
#[derive(Clone, Copy)]
pub(crate) enum Way {
    /// It is stored as it is, if it is the first of its field or its oneof: a singular value, or a packed run.
    Store = 1,
    /// It is one element of a list.
    Count = 2,
    /// The field must be looked at: it is a closed enum.
    Consult = 3,
}

/// From the low end: the field's position in 6 bits, that of the first member of its oneof or else its own in
/// 6, its [`Way`] in 2, and the tag that a writer gives it. A zero fits no tag.
#[derive(Clone, Copy)]
pub(crate) struct Shortcut(u32);

/// Each number below 32 has a place of its own, and the others share 32 more. A field that finds its
/// place taken, or does not fit one, has no shortcut.
#[derive(Clone, Copy)]
pub(crate) struct Shortcuts([Shortcut; 64]);

impl Shortcuts {
    pub(super) const fn new(fields: &[Field<'_>]) -> Self {
        let (mut all, mut position) = ([Shortcut(0); 64], 0);
        while position < fields.len() && position < 63 && fields[position].number < 1 << 15 {
            let field = &fields[position];
            let is_closed = matches!(field.ty, Type::ClosedEnum);
            let way = match field.label.is_list() {
                true if !field.packed => Way::Count,
                false if is_closed => Way::Consult,
                _ => Way::Store,
            };
            let mut first = position;
            if let SlotId::Oneof(nth) = field.slot {
                first = 0;
                while !matches!(fields[first].slot, SlotId::Oneof(other) if other == nth) {
                    first += 1;
                }
            }
            let wire_type = if field.packed {
                LEN
            } else {
                field.ty.wire_type()
            };
            let key = Shortcut::key(wire::tag(field.number, wire_type), way) as u32;
            if all[place(field.number)].0 == 0 {
                all[place(field.number)] =
                    Shortcut((key << 12) | ((first as u32) << 6) | position as u32);
            }
            position += 1;
        }
        Self(all)
    }

    /// The only one that may be for this field number.
    #[inline(always)]
    pub(crate) const fn get(&self, number: u32) -> Shortcut {
        self.0[place(number)]
    }
}

#[inline(always)]
const fn place(number: u32) -> usize {
    (if number < 32 {
        number
    } else {
        32 | (number % 32)
    }) as usize
}

impl Shortcut {
    #[inline(always)]
    const fn key(tag: u32, way: Way) -> u64 {
        tag as u64 * 4 + way as u64
    }

    /// Whether it is for this tag, whichever way it goes.
    #[cfg(any(feature = "json", feature = "reflect"))]
    #[inline(always)]
    pub(crate) const fn is_for(self, tag: u32) -> bool {
        self.0 >> 14 == tag && tag != 0
    }

    /// Whether it is for this tag, and goes this way.
    #[inline(always)]
    pub(crate) const fn leads(self, tag: u32, way: Way) -> bool {
        (self.0 >> 12) as u64 == Self::key(tag, way)
    }

    #[inline(always)]
    pub(crate) const fn position(self) -> usize {
        self.0 as usize & 63
    }

    /// A bit that the field shares only with the other members of its oneof.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) const fn rivals(self) -> u64 {
        1 << ((self.0 >> 6) & 63)
    }
}
