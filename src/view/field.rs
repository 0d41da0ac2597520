//! The shapes of a field: implicit, optional, required and repeated. Each knows its step of the
//! index pass and its accessor. The derive passes constants for all but the cursor and the tag.

use core::marker::PhantomData;

use super::Repeated;
use super::codec::{Checked, Codec, Failure, FieldRef, Readable, for_each_payload};
use crate::dynamic::{Occurrences, Source, slot};
use crate::encoding::{Plain, Text};
use crate::schema::{FieldType, Label, Type, for_each_number};
use crate::wire::{self, Cursor, LEN, Peeked};
use crate::{Result, ValueOf};

/// A Rust type that can be a field of a view when it has the encoding `E`.
#[diagnostic::on_unimplemented(
    message = "a view cannot have a field of type `{Self}`",
    label = "not the type of a protobuf field",
    note = "an enum `K` needs `wireview::Open<K>`, `Option<K>` or `#[wire(N, required)]`, since a \
            bare one would read a newer value as its default",
    note = "a message `M` needs `Option<M>` or `#[wire(N, required)]`, and a oneof `#[wire(oneof)]`",
    note = "messages need `#[derive(wireview::View)]`, and enums `#[derive(wireview::Enum)]`"
)]
pub trait ViewField<'a, E> {
    /// What the accessor returns.
    type Output;
    /// Its protobuf type and label.
    const FIELD_TYPE: FieldType;

    /// Takes the occurrences that start with `tag`, if it is this field's. Gives the next tag.
    fn scan(
        index: &mut [u64],
        at: usize,
        number: u32,
        tag: Peeked,
        cursor: &mut Cursor<'a>,
    ) -> Option<Peeked>;

    /// The accessor.
    fn get(spot: FieldRef<'a>, index: &[u64], at: usize) -> Self::Output;

    /// Whether what the slot points to is well formed at every depth.
    fn is_well_formed(spot: FieldRef<'a>, index: &[u64], at: usize) -> bool;
}

/// The tag after a field. From number 16 on, the next one will have several bytes too.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn next_tag(cursor: &mut Cursor<'_>, number: u32) -> Option<Peeked> {
    let peeked = cursor.peek()?;
    if number < 16 {
        Some(peeked)
    } else {
        cursor.widen(peeked)
    }
}

/// Puts one occurrence of a singular field into its slot.
#[inline(always)]
pub(super) fn store(index: &mut [u64], at: usize, ty: Type, bits: u64) {
    let before = core::mem::replace(&mut index[at], bits);
    if before != 0 && (ty == Type::String || ty.is_message()) {
        wire::rarely();
        index[0] |= slot::REVISED;
        if ty.is_message() {
            index[at] = slot::merged(before, bits);
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn scan_singular<'a, C: Codec<'a>>(
    index: &mut [u64],
    at: usize,
    number: u32,
    tag: Peeked,
    cursor: &mut Cursor<'a>,
    notes_presence: bool,
) -> Option<Peeked> {
    let own = wire::tag(number, C::WIRE_TYPE);
    if tag != i64::from(own) {
        return Some(tag);
    }
    let bits = cursor.value(own)?;
    if C::admits(bits) {
        store(index, at, C::TYPE, bits);
        if notes_presence {
            let (word, bit) = slot::presence(at);
            index[word] |= bit;
        }
    } else {
        wire::rarely();
    }
    next_tag(cursor, number)
}

/// The step of the index pass for a list or a map.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn scan_list(
    slot: &mut u64,
    number: u32,
    wire_type: u32,
    is_number: bool,
    mut tag: Peeked,
    cursor: &mut Cursor<'_>,
) -> Option<Peeked> {
    if is_number && tag == i64::from(wire::tag(number, LEN)) {
        if *slot == 0 {
            *slot = slot::appended(0, cursor.pos(), true);
        } else {
            wire::rarely();
            *slot = slot::appended(*slot, 0, true);
        }
        cursor.payload()?;
        return next_tag(cursor, number);
    }
    let own = wire::tag(number, wire_type);
    if tag == i64::from(own) {
        *slot = slot::appended(*slot, cursor.pos(), false);
        loop {
            cursor.value(own)?;
            tag = next_tag(cursor, number)?;
            if tag != i64::from(own) {
                break;
            }
            *slot += slot::ONE;
        }
    }
    Some(tag)
}

macro_rules! implicit {
    ([$($generics:tt)*] $rust:ty, $encoding:ty $(, $codec:ty)?) => {
        #[diagnostic::do_not_recommend]
        impl<'a, $($generics)*> ViewField<'a, $encoding> for $rust {
            type Output = Checked<'a, <Self as Readable<'a, $encoding>>::Codec>;
            const FIELD_TYPE: FieldType = <Self as Readable<'a, $encoding>>::Codec::FIELD_TYPE;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn scan(index: &mut [u64], at: usize, number: u32, tag: Peeked, cursor: &mut Cursor<'a>) -> Option<Peeked> {
                scan_singular::<<Self as Readable<'a, $encoding>>::Codec>(index, at, number, tag, cursor, false)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn get(spot: FieldRef<'a>, index: &[u64], at: usize) -> Self::Output {
                Failure::settle(<Self as Readable<'a, $encoding>>::Codec::load(spot, index[at]))
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn is_well_formed(spot: FieldRef<'a>, index: &[u64], at: usize) -> bool {
                <Self as Readable<'a, $encoding>>::Codec::is_well_formed(spot.source, index[at])
            }
        }
    };
}
for_each_number!(implicit);
for_each_payload!(implicit);

#[diagnostic::do_not_recommend]
impl<'a, T: Readable<'a, E>, E> ViewField<'a, E> for Option<T> {
    type Output = Checked<'a, T::Codec, Option<ValueOf<'a, T, E>>>;
    const FIELD_TYPE: FieldType = T::Codec::FIELD_TYPE.labelled(Label::Optional);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan(
        index: &mut [u64],
        at: usize,
        number: u32,
        tag: Peeked,
        cursor: &mut Cursor<'a>,
    ) -> Option<Peeked> {
        // A payload's slot shows presence by itself.
        scan_singular::<T::Codec>(index, at, number, tag, cursor, T::Codec::TYPE.is_number())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get(spot: FieldRef<'a>, index: &[u64], at: usize) -> Self::Output {
        let (word, bit) = slot::presence(at);
        let is_present = if T::Codec::TYPE.is_number() {
            index[word] & bit != 0
        } else {
            index[at] != 0
        };
        Failure::settle(if is_present {
            T::Codec::load_slot(spot, index[at]).map(Some)
        } else {
            Ok(None)
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_well_formed(spot: FieldRef<'a>, index: &[u64], at: usize) -> bool {
        index[at] == 0 || T::Codec::is_well_formed(spot.source, index[at])
    }
}

/// The shape of a `required` field of type `T`.
pub struct Required<T>(PhantomData<T>);

#[diagnostic::do_not_recommend]
impl<'a, T: Readable<'a, E>, E> ViewField<'a, E> for Required<T> {
    type Output = Checked<'a, T::Codec>;
    const FIELD_TYPE: FieldType = T::Codec::FIELD_TYPE.labelled(Label::Required);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan(
        index: &mut [u64],
        at: usize,
        number: u32,
        tag: Peeked,
        cursor: &mut Cursor<'a>,
    ) -> Option<Peeked> {
        scan_singular::<T::Codec>(index, at, number, tag, cursor, true)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get(spot: FieldRef<'a>, index: &[u64], at: usize) -> Self::Output {
        Failure::settle(T::Codec::load_slot(spot, index[at]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_well_formed(spot: FieldRef<'a>, index: &[u64], at: usize) -> bool {
        // Only a default view has an empty slot here, and the table finds what that lacks.
        let (word, bit) = slot::presence(at);
        index[word] & bit != 0 && T::Codec::is_well_formed(spot.source, index[at])
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn elements_are_well_formed<'a, C: Codec<'a>>(source: Source<'a>, number: u32, slot: u64) -> bool {
    let mut occurrences = Occurrences::new(source, slot);
    while let Some(span) = occurrences.next_payload(number, C::WIRE_TYPE) {
        if !C::is_well_formed(source, span.pack()) {
            return false;
        }
    }
    true
}

macro_rules! list {
    ($rust:ty) => {
        #[diagnostic::do_not_recommend]
        impl<'a, T: Readable<'a, E>, E> ViewField<'a, E> for $rust {
            type Output = <<T::Codec as Codec<'a>>::ListFailure as Failure>::Or<
                Repeated<'a, ValueOf<'a, T, E>, E>,
            >;
            const FIELD_TYPE: FieldType = T::Codec::FIELD_TYPE.labelled(Label::Repeated);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn scan(
                index: &mut [u64],
                at: usize,
                number: u32,
                tag: Peeked,
                cursor: &mut Cursor<'a>,
            ) -> Option<Peeked> {
                scan_list(
                    &mut index[at],
                    number,
                    T::Codec::WIRE_TYPE,
                    T::Codec::TYPE.is_number(),
                    tag,
                    cursor,
                )
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn get(spot: FieldRef<'a>, index: &[u64], at: usize) -> Self::Output {
                Failure::settle(
                    T::Codec::check_list(spot, index[at])
                        .map(|only| Repeated::new(spot, index[at], only)),
                )
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn is_well_formed(spot: FieldRef<'a>, index: &[u64], at: usize) -> bool {
                match T::Codec::TYPE {
                    Type::String | Type::Message | Type::Group => {
                        elements_are_well_formed::<T::Codec>(spot.source, spot.number, index[at])
                    }
                    _ => T::Codec::check_list(spot, index[at]).is_ok(),
                }
            }
        }
    };
}
list!(&[T]);
#[cfg(feature = "alloc")]
list!(alloc::vec::Vec<T>);

/// What the accessor of an optional field returns, for `_or_default` accessors.
#[diagnostic::on_unimplemented(
    message = "this field cannot have a `default`",
    note = "`default` is for an `Option` of a number, enum, string or bytes: remove it"
)]
pub trait OrDefault {
    /// The value when it is present.
    type Value;
    /// What `_or_default` returns.
    type Output;

    /// Fills in `default` for an absent value.
    fn or_default(self, default: Self::Value) -> Self::Output;
}

impl<T> OrDefault for Option<T> {
    type Value = T;
    type Output = T;

    #[inline(always)]
    fn or_default(self, default: T) -> T {
        self.unwrap_or(default)
    }
}

impl<'a> OrDefault for Result<Option<&'a str>> {
    type Value = &'a str;
    type Output = Result<&'a str>;

    #[inline(always)]
    fn or_default(self, default: &'a str) -> Result<&'a str> {
        Ok(self?.unwrap_or(default))
    }
}
