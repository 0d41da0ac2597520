//! Going through a repeated field.

use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::repeated::{ItemOf, Repeated};
use crate::encoding::Plain;
use crate::index::{Countdown, ListWalk, Runs};
use crate::schema::{Table, Type};
use crate::view::codec::{Codec, Failure, FieldRef, Readable, ValueOf};
use crate::wire;
use crate::wire::packed::Packing;

impl<'a, T: Readable<'a, E>, E> Repeated<'a, T, E> {
    /// The elements in wire order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn iter(&self) -> RepeatedIter<'a, T, E> {
        RepeatedIter {
            walk: self.walk(),
            table: self.field.table,
            declared: Countdown::new(),
            elements: PhantomData,
        }
    }

    /// How many elements there are.
    ///
    /// It takes constant time, except that packed varints are counted without being decoded, and
    /// closed enums are read.
    #[inline]
    pub fn len(&self) -> usize {
        if T::Codec::TYPE == Type::ClosedEnum {
            self.iter().len()
        } else if T::Codec::IS_NUMBER {
            Runs::count_in(self.field.source, self.slot, self.tag())
        } else {
            self.slot.occurrences() as usize
        }
    }

    /// Whether there are no elements. It reads at most up to the first.
    #[inline]
    pub fn is_empty(&self) -> bool {
        if T::Codec::TYPE == Type::ClosedEnum {
            self.iter().next().is_none()
        } else if T::Codec::IS_NUMBER {
            self.runs().all(|run| run.len() == 0)
        } else {
            self.slot.is_absent()
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn walk(&self) -> ListWalk<'a> {
        if T::Codec::IS_NUMBER {
            ListWalk::of_numbers(self.field.source, self.slot, self.tag())
        } else {
            ListWalk::of_payloads(self.field.source, self.slot, self.tag())
        }
    }
}

impl<'a, T: Readable<'a, E>, E> IntoIterator for Repeated<'a, T, E> {
    type Item = ItemOf<'a, T, E>;
    type IntoIter = RepeatedIter<'a, T, E>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T: Readable<'a, E>, E> IntoIterator for &Repeated<'a, T, E> {
    type Item = ItemOf<'a, T, E>;
    type IntoIter = RepeatedIter<'a, T, E>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T: Readable<'a, E>, E> fmt::Debug for Repeated<'a, T, E>
where
    ItemOf<'a, T, E>: fmt::Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

/// The elements of a [`Repeated`].
///
/// Its length is exact. Asking for it costs what [`Repeated::len`] does the first time, and constant time after
/// that. For fixed-width numbers `nth` takes constant time within a packed run. It has room for up to 128 decoded varints, so it is cheaper to
/// keep the [`Repeated`] than its iterator.
pub struct RepeatedIter<'a, T, E = Plain> {
    walk: ListWalk<'a>,
    table: &'static Table<'static>,
    /// How many values of a closed enum are left, since undeclared numbers do not count.
    declared: Countdown,
    elements: PhantomData<fn() -> (T, E)>,
}

impl<'a, T: Readable<'a, E>, E> RepeatedIter<'a, T, E> {
    pub(super) const PACKING: Packing = T::Codec::TYPE.packing();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn element(value: ValueOf<'a, T, E>) -> ItemOf<'a, T, E> {
        Failure::output(Ok::<_, <T::Codec as Codec<'a>>::Failure>(value))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_number(&mut self) -> Option<ItemOf<'a, T, E>> {
        loop {
            if let Some(value) = T::Codec::read_lane(self.walk.next_lane(Self::PACKING)?) {
                if T::Codec::TYPE == Type::ClosedEnum {
                    self.declared.subtract(1);
                }
                return Some(Self::element(value));
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_payload(&mut self) -> Option<ItemOf<'a, T, E>> {
        let (occurrences, number) = self.walk.payloads()?;
        let (field, tag) = (
            FieldRef::new(occurrences.source(), self.table, number),
            wire::tag(number, T::Codec::WIRE_TYPE),
        );
        let (mut cursor, first) = occurrences.enter(tag)?;
        if const { matches!(T::Codec::TYPE, Type::Group) } {
            if let Some(group) = T::Codec::read_group(field.source, &mut cursor) {
                occurrences.leave(cursor);
                return Some(Self::element(group));
            }
        }
        let raw = cursor.value_from(tag, first)?;
        occurrences.leave(cursor);
        Some(Failure::output(T::Codec::read(field, raw)))
    }
}

impl<'a, T: Readable<'a, E>, E> Iterator for RepeatedIter<'a, T, E> {
    type Item = ItemOf<'a, T, E>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        if T::Codec::IS_NUMBER {
            self.next_number()
        } else {
            self.next_payload()
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = if T::Codec::TYPE == Type::ClosedEnum {
            self.declared
                .get(|| self.clone().fold(0, |count, _| count + 1))
        } else if T::Codec::IS_NUMBER {
            self.walk.count_numbers(Self::PACKING)
        } else {
            self.walk.count_payloads()
        };
        (len, Some(len))
    }

    #[inline]
    fn count(self) -> usize {
        self.len()
    }

    #[inline]
    fn nth(&mut self, mut n: usize) -> Option<Self::Item> {
        if !T::Codec::IS_NUMBER {
            let (occurrences, number) = self.walk.payloads()?;
            for _ in 0..n {
                occurrences.next(wire::tag(number, T::Codec::WIRE_TYPE))?;
            }
            return self.next_payload();
        }
        loop {
            if Self::PACKING.is_fixed() {
                n -= self.walk.skip_fixed(n, Self::PACKING);
            }
            let element = self.next()?;
            let Some(fewer) = n.checked_sub(1) else {
                return Some(element);
            };
            n = fewer;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, mut state: B, mut f: F) -> B {
        if T::Codec::IS_NUMBER {
            return self.walk.fold_arrays(Self::PACKING, state, |state, array| {
                let values = Self::PACKING.lanes(array).filter_map(T::Codec::read_lane);
                values.map(Self::element).fold(state, &mut f)
            });
        }
        while let Some(element) = self.next_payload() {
            state = f(state, element);
        }
        state
    }
}

impl<'a, T: Readable<'a, E>, E> ExactSizeIterator for RepeatedIter<'a, T, E> {}

impl<'a, T: Readable<'a, E>, E> FusedIterator for RepeatedIter<'a, T, E> {}

impl<T, E> Clone for RepeatedIter<'_, T, E> {
    fn clone(&self) -> Self {
        Self {
            walk: self.walk.clone(),
            declared: self.declared.clone(),
            ..*self
        }
    }
}

impl<T, E> fmt::Debug for RepeatedIter<'_, T, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RepeatedIter").finish_non_exhaustive()
    }
}
