//! Oneofs in views. One takes two slots: the number of the member that is set, and its value.

use super::codec::{Codec, FieldRef, Readable};
use super::field::next_tag;
use crate::dynamic::{Source, slot};
use crate::schema::{Field, Table};
use crate::wire::{self, Cursor, Peeked};
use crate::{Result, ValueOf};

/// An enum with `#[derive(View)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a oneof that a view can read",
    note = "it must be an enum with `#[derive(wireview::View)]` and `#[wire(N)]` on each variant"
)]
pub trait Oneof {
    /// Its view.
    type View<'a>;
    /// Its members.
    const MEMBERS: &'static [Field];
    /// The numbers of its members.
    const NUMBERS: &'static [u32];

    /// Takes the occurrence that starts with `tag`, if it is a member's. Gives the next tag.
    fn scan(index: &mut [u64], at: usize, tag: Peeked, cursor: &mut Cursor<'_>) -> Option<Peeked>;

    /// The accessor.
    fn get<'a>(
        source: Source<'a>,
        table: &'static Table,
        case: u32,
        slot: u64,
    ) -> Result<Option<Self::View<'a>>>;

    /// Whether the member that is set is well formed at every depth.
    fn is_well_formed(source: Source<'_>, case: u32, slot: u64) -> bool;
}

/// Whether `tag` is that of the member with this number.
#[inline(always)]
pub fn is_member<'a, T: Readable<'a, E>, E>(number: u32, tag: Peeked) -> bool {
    tag == Peeked::from(wire::tag(number, T::Codec::WIRE_TYPE))
}

/// The step of the index pass for the member whose tag was just read.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn scan_member<'a, T: Readable<'a, E>, E>(
    index: &mut [u64],
    at: usize,
    number: u32,
    cursor: &mut Cursor<'a>,
) -> Option<Peeked> {
    let mut bits = cursor.value(wire::tag(number, T::Codec::WIRE_TYPE))?;
    if T::Codec::admits(bits) {
        if index[at - 1] != 0 {
            wire::rarely();
            index[0] |= slot::REVISED;
            if T::Codec::TYPE.is_message() && index[at - 1] == u64::from(number) {
                bits = slot::merged(index[at], bits);
            }
        }
        (index[at - 1], index[at]) = (number.into(), bits);
    }
    next_tag(cursor, number)
}

/// The value of the member that is set.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn get_member<'a, T: Readable<'a, E>, E>(
    spot: FieldRef<'a>,
    slot: u64,
) -> Result<ValueOf<'a, T, E>> {
    T::Codec::load_slot(spot, slot).map_err(Into::into)
}

/// Whether the member that is set is well formed at every depth.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn member_is_well_formed<'a, T: Readable<'a, E>, E>(source: Source<'a>, slot: u64) -> bool {
    T::Codec::is_well_formed(source, slot)
}

/// The protobuf type of a member.
pub const fn member_kind<'a, T: Readable<'a, E>, E>() -> crate::schema::FieldType {
    T::Codec::FIELD_TYPE
}
