//! The handle of a repeated field.

use core::marker::PhantomData;

use crate::encoding::Plain;
use crate::index::{ListSlot, Runs};
use crate::view::codec::{Checked, Codec, FieldRef, Readable};
use crate::wire;

/// What a list of `T` yields: `Result<T>` for strings and messages, `T` for the rest.
pub type ItemOf<'a, T, E = Plain> = Checked<'a, <T as Readable<'a, E>>::Codec>;

/// A repeated field of a view.
///
/// `T` is the type read: a number, an enum, `&'a str`, `&'a [u8]` or a view. Strings and messages
/// are checked as they are reached, so they come as `Result`s. Numbers were checked when the
/// accessor returned, and come plain. Packed varints are decoded many at a time by vector
/// instructions, however you go through them.
///
/// ```
/// use wireview::View;
///
/// #[derive(View)]
/// struct Row<'a> {
///     #[wire(1)]
///     cells: &'a [u32],
///     #[wire(2)]
///     labels: &'a [&'a str],
/// }
///
/// let row = RowView::parse(b"\x0a\x02\x01\x02\x12\x01a\x08\x03")?;
/// assert_eq!(row.cells()?.len(), 3);
/// assert_eq!(row.cells()?.iter().sum::<u32>(), 6);
/// for label in row.labels() {
///     assert_eq!(label?, "a");
/// }
/// # Ok::<(), wireview::Error>(())
/// ```
pub struct Repeated<'a, T, E = Plain> {
    pub(super) field: FieldRef<'a>,
    /// Its packed runs have been checked.
    pub(super) slot: ListSlot,
    elements: PhantomData<fn() -> (T, E)>,
}

impl<T, E> Clone for Repeated<'_, T, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, E> Copy for Repeated<'_, T, E> {}

impl<'a, T, E> Repeated<'a, T, E> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::view) fn new(field: FieldRef<'a>, slot: ListSlot) -> Self {
        Self {
            field,
            slot,
            elements: PhantomData,
        }
    }
}

impl<'a, T: Readable<'a, E>, E> Repeated<'a, T, E> {
    /// The tag of an element that is not packed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn tag(&self) -> u32 {
        wire::tag(self.field.number, T::Codec::WIRE_TYPE)
    }

    /// The runs of a list of numbers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn runs(&self) -> Runs<'a> {
        Runs::new(self.field.source, self.slot, self.tag())
    }
}
