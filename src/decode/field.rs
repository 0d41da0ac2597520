//! Decoding a field, for each shape that an owned one can have.
//!
//! Each step is given the tag that was just read. It returns `None` for malformed input, and
//! `false` if the occurrence is unknown after all, in which case the caller reads it again.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::Decoder;
use super::unknown::{Keeper, keep_varint};
use super::value::DecodeValue;
use crate::encoding::{Plain, Text};
use crate::schema::{Field, FieldType, Label, Link, Pair, Table, Type, for_each_number};
use crate::wire::packed::{self, Run};
use crate::wire::{self, Cursor, LEN, Span};

/// A Rust type that can be a field of an owned message when it has the encoding `E`.
#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` cannot be decoded",
    label = "not the type of an owned protobuf field",
    note = "an enum `K` needs `wireview::Open<K>`, `Option<K>` or `#[wire(N, required)]`",
    note = "a message `M` needs `Option<M>` or `#[wire(N, required)]`, and a oneof `#[wire(oneof)]`",
    note = "messages need `#[derive(wireview::Decode)]`, and no type may borrow"
)]
pub trait DecodeField<E> {
    /// Its protobuf type and label.
    const FIELD_TYPE: FieldType;

    /// The field when it is absent.
    fn absent() -> Self;

    /// Takes one occurrence of the field with this number.
    fn take(
        &mut self,
        number: u32,
        tag: u32,
        cursor: &mut Cursor<'_>,
        decoder: &mut Decoder<'_>,
        keeper: Keeper<'_>,
    ) -> Option<bool>;
}

/// The bits of the occurrence, if it is a value of `T`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn bits_of<T: DecodeValue<E>, E>(
    number: u32,
    tag: u32,
    cursor: &mut Cursor<'_>,
) -> Option<Option<u64>> {
    let own = wire::tag(number, T::WIRE_TYPE);
    if tag != own {
        return Some(None);
    }
    let bits = cursor.value(own)?;
    Some(T::admits(bits).then_some(bits))
}

/// The step for a field with no wrapper: one without presence, or a required one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn take_bare<T: DecodeValue<E>, E>(
    value: &mut T,
    number: u32,
    tag: u32,
    cursor: &mut Cursor<'_>,
    decoder: &mut Decoder<'_>,
) -> Option<bool> {
    let Some(bits) = bits_of::<T, E>(number, tag, cursor)? else {
        return Some(false);
    };
    value.apply(decoder, bits)?;
    Some(true)
}

/// The kind of a required field.
pub const fn required_kind<T: DecodeValue<E>, E>() -> FieldType {
    T::FIELD_TYPE.labelled(Label::Required)
}

macro_rules! implicit {
    ([$($generics:tt)*] $rust:ty, $encoding:ty) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> DecodeField<$encoding> for $rust {
            const FIELD_TYPE: FieldType = <Self as DecodeValue<$encoding>>::FIELD_TYPE;

            #[inline(always)]
            fn absent() -> Self {
                DecodeValue::<$encoding>::empty()
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn take(&mut self, number: u32, tag: u32, cursor: &mut Cursor<'_>, decoder: &mut Decoder<'_>, _: Keeper<'_>) -> Option<bool> {
                take_bare::<Self, $encoding>(self, number, tag, cursor, decoder)
            }
        }
    };
}
for_each_number!(implicit);
implicit!([] String, Plain);
implicit!([] Vec<u8>, Plain);
implicit!([] Vec<u8>, Text);
#[cfg(feature = "bytes")]
implicit!([] bytes::Bytes, Plain);
#[cfg(feature = "bytes")]
implicit!([] bytes::Bytes, Text);

/// The step for a value that lives in an `Option`, alone or as a variant of a oneof.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn take_member<O, T: DecodeValue<E>, E>(
    holder: &mut Option<O>,
    (wrap, unwrap): (impl Fn(T) -> O, impl Fn(&mut O) -> Option<&mut T>),
    number: u32,
    tag: u32,
    cursor: &mut Cursor<'_>,
    decoder: &mut Decoder<'_>,
) -> Option<bool> {
    let Some(bits) = bits_of::<T, E>(number, tag, cursor)? else {
        return Some(false);
    };
    if !T::TYPE.is_message() {
        *holder = Some(wrap(T::read(decoder, bits)?));
        return Some(true);
    }
    if holder.as_mut().and_then(&unwrap).is_some() {
        decoder.note_extension(Span::unpack(bits));
    } else {
        *holder = Some(wrap(T::empty()));
    }
    holder.as_mut().and_then(unwrap)?.apply(decoder, bits)?;
    Some(true)
}

#[diagnostic::do_not_recommend]
impl<T: DecodeValue<E>, E> DecodeField<E> for Option<T> {
    const FIELD_TYPE: FieldType = T::FIELD_TYPE.labelled(Label::Optional);

    #[inline(always)]
    fn absent() -> Self {
        None
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(
        &mut self,
        number: u32,
        tag: u32,
        cursor: &mut Cursor<'_>,
        decoder: &mut Decoder<'_>,
        _: Keeper<'_>,
    ) -> Option<bool> {
        take_member::<T, T, E>(
            self,
            (|value| value, |value| Some(value)),
            number,
            tag,
            cursor,
            decoder,
        )
    }
}

/// An enum with `#[derive(Decode)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a oneof that can be decoded",
    note = "it must be an enum with `#[derive(wireview::Decode)]` and `#[wire(N)]` on each variant"
)]
pub trait DecodeOneof: Sized {
    /// Its members.
    const MEMBERS: &'static [Field];
    /// The numbers of its members.
    const NUMBERS: &'static [u32];

    /// Takes the occurrence, if it is a member's.
    fn take(
        holder: &mut Option<Self>,
        tag: u32,
        cursor: &mut Cursor<'_>,
        decoder: &mut Decoder<'_>,
    ) -> Option<bool>;
}

#[diagnostic::do_not_recommend]
impl<T: DecodeValue<E>, E> DecodeField<E> for Vec<T> {
    const FIELD_TYPE: FieldType = T::FIELD_TYPE.labelled(Label::Repeated);

    #[inline(always)]
    fn absent() -> Self {
        Self::new()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(
        &mut self,
        number: u32,
        tag: u32,
        cursor: &mut Cursor<'_>,
        decoder: &mut Decoder<'_>,
        keeper: Keeper<'_>,
    ) -> Option<bool> {
        if T::TYPE.is_number() && tag == wire::tag(number, LEN) {
            let run = cursor.payload().filter(|run| run.end <= cursor.end())?;
            return take_run(self, decoder.buffer, run, number, keeper);
        }
        let Some(bits) = bits_of::<T, E>(number, tag, cursor)? else {
            return Some(false);
        };
        if self.capacity() == 0 && T::WIRE_TYPE == LEN {
            *self = Self::with_capacity(
                1 + following(cursor.buffer(), cursor.pos(), cursor.end(), tag),
            );
        }
        if T::TYPE.is_message() {
            // Built in place: a message can be large, and is slow to move just after its stores.
            self.extend(core::iter::once_with(T::empty));
            self.last_mut()?.apply(decoder, bits)?;
        } else {
            self.push(T::read(decoder, bits)?);
        }
        Some(true)
    }
}

/// How many whole length-delimited fields with this tag follow in a row.
#[inline(never)]
fn following(buffer: &[u8], start: usize, end: usize, tag: u32) -> usize {
    let mut cursor = Cursor::new(buffer, Span { start, end }, 0);
    let mut count = 0;
    while cursor.tag() == Some(tag) && cursor.payload().is_some_and(|span| span.end <= end) {
        count += 1;
    }
    count
}

fn take_run<T: DecodeValue<E>, E>(
    list: &mut Vec<T>,
    buffer: &[u8],
    run: Span,
    number: u32,
    mut keeper: Keeper<'_>,
) -> Option<bool> {
    if !packed::is_well_formed(buffer, run, T::WIRE_TYPE) {
        return None;
    }
    let count = packed::count(buffer, run, T::WIRE_TYPE);
    if list.capacity() == 0 {
        *list = Vec::with_capacity(count);
    }
    if T::TYPE == Type::ClosedEnum {
        Run::new(buffer, run).fold(T::WIRE_TYPE, (), |(), bits| match &mut keeper {
            _ if T::admits(bits) => list.push(T::from_bits(bits)),
            Some(keeper) => keep_varint(number, bits, keeper),
            None => {}
        });
    } else if let Some(width) = packed::width(T::WIRE_TYPE) {
        list.extend(
            run.of(buffer)
                .chunks_exact(width)
                .map(|bytes| T::from_bits(packed::fixed(bytes))),
        );
    } else {
        // A range says exactly how long it is, which spares `extend` a check for each element.
        let mut run = Run::new(buffer, run);
        list.extend((0..count).map(|_| T::from_bits(run.pop(T::WIRE_TYPE).unwrap_or(0))));
    }
    Some(true)
}

/// The reader of one map entry.
struct Entry<K, V, E>(PhantomData<(K, V, E)>);

impl<K: DecodeValue<E::Key>, V: DecodeValue<E::Value>, E: Pair> Entry<K, V, E> {
    const FIELDS: &'static [Field; 2] = &Table::entry_fields(K::FIELD_TYPE, V::FIELD_TYPE);
    const TABLE: &'static Table = &Table::entry(Self::FIELDS);

    fn table() -> &'static Table {
        Self::TABLE
    }

    /// The key and the value, unless an undeclared number of a closed enum makes it unknown.
    fn read(decoder: &mut Decoder<'_>, span: Span) -> Option<Option<(K, V)>> {
        let (mut key, mut value) = (K::empty(), V::empty());
        let (mut has_value, mut is_known) = (false, true);
        let mut cursor = decoder.cursor(span);
        while let Some(tag) = cursor.tag() {
            if tag == wire::tag(2, V::WIRE_TYPE) {
                let bits = cursor.value(wire::tag(2, V::WIRE_TYPE))?;
                (has_value, is_known) = (true, V::admits(bits));
                value.apply(decoder, bits)?;
            } else if tag == wire::tag(1, K::WIRE_TYPE) {
                key.apply(decoder, cursor.value(wire::tag(1, K::WIRE_TYPE))?)?;
            } else {
                cursor.skip(tag)?;
            }
        }
        let lacks_required =
            || matches!(V::FIELD_TYPE.link, Link::Message(table) if table().required > 0);
        decoder.finish(&cursor, has_value || !lacks_required())?;
        Some(is_known.then_some((key, value)))
    }
}

macro_rules! map {
    ($rust:ty, [$($key:tt)*] $(, $hasher:ident)?) => {
        #[diagnostic::do_not_recommend]
        impl<K, V, E: Pair $(, $hasher: core::hash::BuildHasher + Default)?> DecodeField<E> for $rust
        where
            K: DecodeValue<E::Key> + $($key)*,
            V: DecodeValue<E::Value>,
        {
            const FIELD_TYPE: FieldType = FieldType::new(K::TYPE.entry_with_key(), Link::Message(Entry::<K, V, E>::table)).labelled(Label::Map);

            #[inline]
            fn absent() -> Self {
                Self::default()
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn take(&mut self, number: u32, tag: u32, cursor: &mut Cursor<'_>, decoder: &mut Decoder<'_>, _: Keeper<'_>) -> Option<bool> {
                if tag != wire::tag(number, LEN) {
                    return Some(false);
                }
                let span = cursor.payload()?;
                let entry = decoder.descend(|decoder| Entry::<K, V, E>::read(decoder, span))?;
                Some(entry.map(|(key, value)| self.insert(key, value)).is_some())
            }
        }
    };
}
map!(BTreeMap<K, V>, [Ord]);
#[cfg(feature = "std")]
map!(std::collections::HashMap<K, V, H>, [Eq + core::hash::Hash], H);
