//! Oneofs in views. A oneof takes two slots: the number of the member that is set, and its value.

use core::fmt;

use super::codec::{Codec, FieldRef, Readable, ValidOf, ValueOf};
use super::field::{scan_singular, slot_is_well_formed};
use crate::Result;
use crate::index::{Pass, Slot, SlotId};
use crate::schema::{Field, FieldType, Label, Table};
use crate::source::Source;

/// An enum with `#[derive(View)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a oneof that a view can read",
    note = "it must be an enum with `#[derive(wireview::View)]` and `#[wire(N)]` on each variant"
)]
pub trait Oneof {
    /// Its view.
    type View<'a>;
    /// What a validated view gives in its place.
    type Valid<'a>;
    /// A struct with a field for each variant, whose type tells `build!` how it is written.
    #[doc(hidden)]
    type Specs;
    /// Its members.
    #[doc(hidden)]
    const MEMBERS: &'static [Field<'static>];
    /// The numbers of its members.
    #[doc(hidden)]
    const NUMBERS: &'static [u32];

    /// The step of the generated pass for the `nth` oneof of a message.
    #[doc(hidden)]
    fn scan<const CHECKS: bool>(index: &mut [Slot], nth: u32, pass: &mut Pass<'_>) -> bool;

    /// The accessor, given what [`oneof_slots`] gives.
    #[doc(hidden)]
    fn get<'a>(
        source: Source<'a>,
        table: &'static Table<'static>,
        slots: (u32, Slot),
    ) -> Result<Option<Self::View<'a>>>;

    /// The accessor of a validated view.
    #[doc(hidden)]
    fn get_valid<'a>(
        source: Source<'a>,
        table: &'static Table<'static>,
        slots: (u32, Slot),
    ) -> Option<Self::Valid<'a>>;

    /// Whether the member that is set is known to be well formed at every depth.
    #[doc(hidden)]
    fn is_well_formed(source: Source<'_>, slots: (u32, Slot)) -> bool;
}

/// The number of the member of the `nth` oneof that is set, or zero, and its slot.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn oneof_slots(index: &[Slot], nth: u32) -> (u32, Slot) {
    (
        SlotId::Oneof(nth).member(index),
        SlotId::Oneof(nth).get(index),
    )
}

/// The step of the generated pass for one member.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn scan_member<'a, T: Readable<'a, E>, E, const CHECKS: bool>(
    index: &mut [Slot],
    nth: u32,
    number: u32,
    pass: &mut Pass<'a>,
) -> bool {
    scan_singular::<T::Codec, CHECKS>(index, SlotId::Oneof(nth), number, Label::Optional, pass)
}

/// Reads the member that is set, and wraps it by `variant`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn get_member<'a, T: Readable<'a, E>, E, O>(
    field: FieldRef<'a>,
    slot: Slot,
    variant: impl FnOnce(ValueOf<'a, T, E>) -> O,
) -> Result<Option<O>> {
    Ok(Some(variant(
        T::Codec::read_slot(field, slot).map_err(Into::into)?,
    )))
}

/// As [`get_member`], in a validated view.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn get_valid_member<'a, T: Readable<'a, E>, E, O>(
    field: FieldRef<'a>,
    slot: Slot,
    variant: impl FnOnce(ValidOf<'a, T, E>) -> O,
) -> Option<O> {
    Some(variant(T::Codec::read_valid(field, slot)))
}

/// `Debug` for one variant.
pub fn debug_member(
    f: &mut fmt::Formatter<'_>,
    variant: &str,
    value: &dyn fmt::Debug,
) -> fmt::Result {
    f.debug_tuple(variant).field(value).finish()
}

/// Whether the member that is set is known to be well formed at every depth.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn member_is_well_formed<'a, T: Readable<'a, E>, E>(source: Source<'a>, slot: Slot) -> bool {
    slot_is_well_formed::<T::Codec>(source, slot)
}

/// The protobuf type of a member.
pub const fn member_type<'a, T: Readable<'a, E>, E>() -> FieldType {
    T::Codec::FIELD_TYPE
}
