//! Repeated fields.

use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

use zerocopy::little_endian as le;

use super::codec::{Checked, Codec, Failure, FieldRef, Readable};
use crate::Result;
use crate::dynamic::{Location, Occurrences, Source, slot};
use crate::encoding::{Fixed, Plain};
use crate::schema::Type;
use crate::wire::Span;
use crate::wire::packed::{self, Run};

/// What a list of `T` yields: `Result<T>` for strings and messages, `T` for the rest.
pub type Element<'a, T, E = Plain> = Checked<'a, <T as Readable<'a, E>>::Codec>;

/// A repeated field of a view.
///
/// `T` is the type read: a number, an enum, `&'a str`, `&'a [u8]` or a view. Strings and messages
/// are checked as they are reached, so they come as `Result`s. Numbers were checked when the
/// accessor returned, and come plain; `fold`, `for_each` and `sum` are the fastest ways over them.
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
    pub(super) spot: FieldRef<'a>,
    /// The occurrences after `first`.
    slot: u64,
    /// The only run of a list of numbers, or an empty one.
    first: Run<'a>,
    elements: PhantomData<fn() -> (T, E)>,
}

impl<T, E> Clone for Repeated<'_, T, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, E> Copy for Repeated<'_, T, E> {}

impl<'a, T, E> Repeated<'a, T, E> {
    /// The list in `slot`, given what [`check_runs`] said of it.
    #[inline(always)]
    pub(super) fn new(spot: FieldRef<'a>, slot: u64, only: Option<Run<'a>>) -> Self {
        let (slot, first) = only.map_or((slot, Run::default()), |only| (slot::ANY_RUN, only));
        Self {
            spot,
            slot,
            first,
            elements: PhantomData,
        }
    }
}

impl<'a, T: Readable<'a, E>, E> Repeated<'a, T, E> {
    /// The elements in wire order.
    #[inline(always)]
    pub fn iter(&self) -> RepeatedIter<'a, T, E> {
        let occurrences = Occurrences::new(self.spot.source, self.slot);
        RepeatedIter {
            list: *self,
            occurrences,
            run: self.first,
        }
    }

    /// How many elements there are.
    ///
    /// It takes constant time, except that packed varints are counted without being decoded, and
    /// closed enums are read.
    #[inline]
    pub fn len(&self) -> usize {
        if T::Codec::TYPE == Type::ClosedEnum {
            return self.iter().count();
        }
        if !T::Codec::TYPE.is_number() || self.slot & slot::ANY_RUN == 0 {
            return slot::occurrences(self.slot) as usize;
        }
        let mut occurrences = Occurrences::new(self.spot.source, self.slot);
        let mut len = packed::count(
            self.spot.source.buffer,
            self.first.span(),
            T::Codec::WIRE_TYPE,
        );
        while let Some((run, _)) = occurrences.next_run(self.spot.number, T::Codec::WIRE_TYPE) {
            len += packed::count(self.spot.source.buffer, run, T::Codec::WIRE_TYPE);
        }
        len
    }

    /// Whether there are no elements. It reads at most up to the first.
    #[inline]
    pub fn is_empty(&self) -> bool {
        if T::Codec::TYPE.is_number() {
            self.iter().next().is_none()
        } else {
            self.slot == 0
        }
    }

    /// The elements in place, if they have a fixed width and arrived as one run or not at all.
    ///
    /// The items are zerocopy's [`little_endian`](crate::little_endian) types, which need no alignment.
    ///
    /// ```
    /// # use wireview::View;
    /// #[derive(View)]
    /// struct Tensor<'a> {
    ///     #[wire(1)]
    ///     values: &'a [f32],
    /// }
    ///
    /// let tensor = TensorView::parse(b"\x0a\x08\0\0\x80\x3f\0\0\0\x40")?;
    /// assert_eq!(tensor.values()?.as_slice().unwrap()[1].get(), 2.0);
    /// # Ok::<(), wireview::Error>(())
    /// ```
    #[inline]
    pub fn as_slice(&self) -> Option<&'a [T::LittleEndian]>
    where
        T: FixedWidth<E>,
    {
        let mut occurrences = Occurrences::new(self.spot.source, self.slot);
        if occurrences.len() > 1 {
            return None;
        }
        let run = occurrences.next_run(self.spot.number, T::Codec::WIRE_TYPE);
        zerocopy::FromBytes::ref_from_bytes(
            run.map_or(self.first.span(), |(run, _)| run)
                .of(self.spot.source.buffer),
        )
        .ok()
    }
}

/// A number whose packed run is an array.
pub trait FixedWidth<E> {
    /// The type of that array's items.
    type LittleEndian: zerocopy::FromBytes + zerocopy::Immutable + zerocopy::KnownLayout;
}

macro_rules! fixed_width {
    ($($rust:ty, $encoding:ty => $le:ty;)*) => {$(
        impl FixedWidth<$encoding> for $rust {
            type LittleEndian = $le;
        }
    )*};
}

fixed_width! {
    f32, Plain => le::F32;
    f64, Plain => le::F64;
    u32, Fixed => le::U32;
    u64, Fixed => le::U64;
    i32, Fixed => le::I32;
    i64, Fixed => le::I64;
}

/// Checks every packed run of the list in `slot`, and gives the run if there is nothing else.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn check_runs(spot: FieldRef<'_>, slot: u64, wire_type: u32) -> Result<Option<Run<'_>>> {
    let Source { buffer, place } = spot.source;
    if let Some(start) = slot::only_run(slot) {
        let run = spot
            .source
            .cursor(Span {
                start,
                end: buffer.len(),
            })
            .payload();
        if let Some(run) = run.filter(|&run| packed::is_well_formed(buffer, run, wire_type)) {
            return Ok(Some(Run::new(buffer, run)));
        }
    }
    if slot & slot::ANY_RUN != 0 {
        check_each_run(buffer, place, slot, spot.number, wire_type)
            .map_err(|error| spot.name_field(error))?;
    }
    Ok(None)
}

#[cold]
#[inline(never)]
fn check_each_run(
    buffer: &[u8],
    place: Location,
    slot: u64,
    number: u32,
    wire_type: u32,
) -> Result<()> {
    let mut occurrences = Occurrences::new(Source { buffer, place }, slot);
    while let Some((run, is_packed)) = occurrences.next_run(number, wire_type) {
        if is_packed && !packed::is_well_formed(buffer, run, wire_type) {
            return Err(packed::error(buffer, run, wire_type));
        }
    }
    Ok(())
}

impl<'a, T: Readable<'a, E>, E> IntoIterator for Repeated<'a, T, E> {
    type Item = Element<'a, T, E>;
    type IntoIter = RepeatedIter<'a, T, E>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T: Readable<'a, E>, E> IntoIterator for &Repeated<'a, T, E> {
    type Item = Element<'a, T, E>;
    type IntoIter = RepeatedIter<'a, T, E>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T: Readable<'a, E>, E> fmt::Debug for Repeated<'a, T, E>
where
    Element<'a, T, E>: fmt::Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

/// The elements of a [`Repeated`].
pub struct RepeatedIter<'a, T, E = Plain> {
    list: Repeated<'a, T, E>,
    occurrences: Occurrences<'a>,
    /// What is left of the current run of numbers.
    run: Run<'a>,
}

impl<'a, T: Readable<'a, E>, E> RepeatedIter<'a, T, E> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_run(&mut self) -> Option<Run<'a>> {
        let spot = self.list.spot;
        let (run, _) = self
            .occurrences
            .next_run(spot.number, T::Codec::WIRE_TYPE)?;
        Some(Run::new(spot.source.buffer, run))
    }

    /// Where the next element's value starts, and its bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next_bits(&mut self) -> Option<(usize, u64)> {
        let (spot, wire_type) = (self.list.spot, T::Codec::WIRE_TYPE);
        if !T::Codec::TYPE.is_number() {
            return Some((
                self.occurrences.pos(),
                self.occurrences
                    .next_payload(spot.number, wire_type)?
                    .pack(),
            ));
        }
        loop {
            let pos = self.run.pos();
            match self.run.pop(wire_type) {
                Some(bits) if T::Codec::admits(bits) => return Some((pos, bits)),
                Some(_) => {}
                None => self.run = self.next_run()?,
            }
        }
    }
}

impl<'a, T: Readable<'a, E>, E> Iterator for RepeatedIter<'a, T, E> {
    type Item = Element<'a, T, E>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        if const { matches!(T::Codec::TYPE, Type::Group) } && self.occurrences.len() > 0 {
            let spot = self.list.spot;
            if let Some((group, after)) = T::Codec::open_group(spot, self.occurrences.pos()) {
                self.occurrences.pass_group(spot.number, after);
                return Some(Failure::settle(Ok::<_, <T::Codec as Codec<'a>>::Failure>(
                    group,
                )));
            }
        }
        let (_, bits) = self.next_bits()?;
        Some(Failure::settle(T::Codec::load(self.list.spot, bits)))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.occurrences.len();
        let is_exact = !T::Codec::TYPE.is_number()
            || (self.list.slot & slot::ANY_RUN == 0 && T::Codec::TYPE != Type::ClosedEnum);
        if is_exact {
            (left, Some(left))
        } else {
            (0, None)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, mut state: B, mut f: F) -> B {
        let (spot, wire_type) = (self.list.spot, T::Codec::WIRE_TYPE);
        if !T::Codec::TYPE.is_number() {
            for element in self {
                state = f(state, element);
            }
            return state;
        }
        let mut step = |state, bits| {
            if T::Codec::admits(bits) {
                f(state, Failure::settle(T::Codec::load(spot, bits)))
            } else {
                state
            }
        };
        let mut run = if self.run.is_empty() {
            self.next_run()
        } else {
            Some(self.run)
        };
        while let Some(elements) = run {
            state = elements.fold(wire_type, state, &mut step);
            run = self.next_run();
        }
        state
    }
}

impl<'a, T: Readable<'a, E>, E> FusedIterator for RepeatedIter<'a, T, E> {}

impl<T, E> Clone for RepeatedIter<'_, T, E> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<T, E> fmt::Debug for RepeatedIter<'_, T, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RepeatedIter").finish_non_exhaustive()
    }
}
