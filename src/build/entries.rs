//! The fields of one `build!`, and writing them in number order.
//!
//! They are a balanced tree of pairs, so that a wide message stays far below the compiler's
//! recursion limit. Every walk over the tree is inlined, and leaves straight-line code.

use core::marker::PhantomData;

use super::Checked;
use super::field::FieldValue;
use super::order::Numbers;
use super::spec::{Kind, Spec};
use crate::encode::field::{Effect, EncodeField, Style};
use crate::encode::oneof::NONE;
use crate::encode::{Sink, Step, Stop, Visitor};
use crate::encoding::Plain;
use crate::schema::Type;

/// A value for the field that has the spec `F`.
pub struct Entry<F, Shape, V> {
    /// The value as it was given.
    pub value: V,
    /// The proof that it fits.
    pub checked: Checked<(F, Shape, V)>,
}

impl<F, Shape, V: Clone> Clone for Entry<F, Shape, V> {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            value: self.value.clone(),
            checked: PhantomData,
        }
    }
}

impl<F, Shape, V: Copy> Copy for Entry<F, Shape, V> {}

impl<F: Spec, Shape, V: FieldValue<Shape>> EncodeField<Plain> for Entry<F, Shape, V> {
    const TYPE: Type = F::TYPE;
    const IS_LIST: bool = matches!(F::KIND, Kind::List);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(&self, number: u32, style: Style, sink: &mut S) -> Step {
        self.value.write(number, style, sink)
    }

    #[inline(always)]
    fn effect(&self) -> Effect {
        self.value.effect()
    }
}

/// What one entry does, whatever its type.
#[derive(Clone, Copy)]
pub struct Summary {
    /// Its number, or those of its oneof in rising order.
    pub(super) numbers: &'static [u32],
    /// The number that it writes, or [`NONE`] for a oneof with no member.
    pub(super) number: u32,
    pub(super) kind: Kind,
    pub(super) effect: Effect,
    pub(super) appends: bool,
}

/// What is written between the entries.
pub trait Surroundings {
    /// Writes what belongs before this entry.
    fn before<V: Visitor>(&mut self, entry: Summary, visitor: &mut V) -> Step;
}

/// A tree of entries.
pub trait Entries {
    /// Their numbers.
    const NUMBERS: Numbers;

    /// Whether `test` holds for any of them.
    fn any(&self, test: &mut impl FnMut(Summary) -> bool) -> bool;

    /// Shows the entry with this key, if it is here.
    fn show<V: Visitor>(&self, key: u32, around: &mut impl Surroundings, visitor: &mut V) -> Step;

    /// For each entry, shows the one of `all` that takes its place when they are sorted.
    fn show_sorted<All: Entries, V: Visitor>(
        &self,
        all: &All,
        around: &mut impl Surroundings,
        visitor: &mut V,
    ) -> Step;
}

/// Shows all entries in number order.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn show_all<All: Entries, V: Visitor>(
    all: &All,
    around: &mut impl Surroundings,
    visitor: &mut V,
) -> Step {
    if all.any(&mut |entry| {
        entry.kind == Kind::Oneof && visitor.oneof(entry.numbers, entry.effect).is_err()
    }) {
        return Err(Stop);
    }
    if const { !All::NUMBERS.is_interleaved(&All::NUMBERS) } {
        return all.show_sorted(all, around, visitor);
    }
    let mut from = 0;
    loop {
        let (mut next, mut key) = (NONE, NONE);
        all.any(&mut |entry| {
            if (from..next).contains(&entry.number) {
                (next, key) = (entry.number, entry.numbers[0]);
            }
            false
        });
        if next == NONE {
            return Ok(());
        }
        all.show(key, around, visitor)?;
        from = next + 1;
    }
}

/// The entry of `All` that, after sorting, stands where the one with the spec `F` was given.
struct InPlaceOf<F, All>(PhantomData<(F, All)>);

impl<F: Spec, All: Entries> InPlaceOf<F, All> {
    const KEY: u32 = All::NUMBERS.sorted_in_place_of(F::NUMBERS[0]);
}

impl<F: Spec, Shape, T: FieldValue<Shape>> Entry<F, Shape, T> {
    const KEY: u32 = F::NUMBERS[0];

    #[inline(always)]
    fn summary(&self) -> Summary {
        Summary {
            numbers: F::NUMBERS,
            number: if F::KIND == Kind::Oneof {
                self.value.member()
            } else {
                Self::KEY
            },
            kind: F::KIND,
            effect: self.value.effect(),
            appends: self.value.appends(),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn show_own<V: Visitor>(&self, around: &mut impl Surroundings, visitor: &mut V) -> Step {
        let summary = self.summary();
        if summary.number == NONE {
            return Ok(());
        }
        around.before(summary, visitor)?;
        visitor.field(self, summary.number, F::style())
    }
}

impl<F: Spec, Shape, T: FieldValue<Shape>> Entries for Entry<F, Shape, T> {
    const NUMBERS: Numbers = Numbers::Entry(F::NUMBERS);

    #[inline(always)]
    fn any(&self, test: &mut impl FnMut(Summary) -> bool) -> bool {
        test(self.summary())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn show<V: Visitor>(&self, key: u32, around: &mut impl Surroundings, visitor: &mut V) -> Step {
        if key == Self::KEY {
            self.show_own(around, visitor)
        } else {
            Ok(())
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn show_sorted<All: Entries, V: Visitor>(
        &self,
        all: &All,
        around: &mut impl Surroundings,
        visitor: &mut V,
    ) -> Step {
        if const { InPlaceOf::<F, All>::KEY == Self::KEY } {
            self.show_own(around, visitor)
        } else {
            all.show(InPlaceOf::<F, All>::KEY, around, visitor)
        }
    }
}

impl<A: Entries, B: Entries> Entries for (A, B) {
    const NUMBERS: Numbers = Numbers::Pair(&A::NUMBERS, &B::NUMBERS);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any(&self, test: &mut impl FnMut(Summary) -> bool) -> bool {
        self.0.any(test) || self.1.any(test)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn show<V: Visitor>(&self, key: u32, around: &mut impl Surroundings, visitor: &mut V) -> Step {
        self.0.show(key, around, visitor)?;
        self.1.show(key, around, visitor)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn show_sorted<All: Entries, V: Visitor>(
        &self,
        all: &All,
        around: &mut impl Surroundings,
        visitor: &mut V,
    ) -> Step {
        self.0.show_sorted(all, around, visitor)?;
        self.1.show_sorted(all, around, visitor)
    }
}

impl Entries for () {
    const NUMBERS: Numbers = Numbers::Empty;

    #[inline(always)]
    fn any(&self, _: &mut impl FnMut(Summary) -> bool) -> bool {
        false
    }

    #[inline(always)]
    fn show<V: Visitor>(&self, _: u32, _: &mut impl Surroundings, _: &mut V) -> Step {
        Ok(())
    }

    #[inline(always)]
    fn show_sorted<All, V>(&self, _: &All, _: &mut impl Surroundings, _: &mut V) -> Step {
        Ok(())
    }
}
