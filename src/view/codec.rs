//! Reading one value out of its slot, for each type that a field can hold.

use core::convert::Infallible;
use core::marker::PhantomData;

use super::{Message, View, load};
use crate::dynamic::{Location, Node, Source, slot};
use crate::encoding::{Plain, Text};
use crate::schema::{FieldType, Framing, Link, MessageRef, Number, Table, Type, for_each_number};
use crate::wire::packed::Run;
use crate::wire::{Span, utf8};
use crate::{Error, ErrorKind, Result};

/// A field of one message: what an accessor needs to read it and to name it in an error.
#[derive(Clone, Copy)]
pub struct FieldRef<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) table: &'static Table,
    pub(crate) number: u32,
}

impl<'a> FieldRef<'a> {
    /// The field with this number.
    #[inline(always)]
    pub fn new(source: Source<'a>, table: &'static Table, number: u32) -> Self {
        Self {
            source,
            table,
            number,
        }
    }

    /// Names this field in an error.
    #[inline(always)]
    pub(crate) fn name_field(self, error: Error) -> Error {
        error.at(MessageRef::from(self.table).error_names(self.number))
    }
}

/// How reading can fail. An accessor returns a `Result` only if it can.
pub trait Failure: Into<Error> + Sized {
    /// `T`, or `Result<T>`.
    type Or<T>;

    /// Drops the `Result` if it cannot be an error.
    fn settle<T>(result: Result<T, Self>) -> Self::Or<T>;
}

impl Failure for Infallible {
    type Or<T> = T;

    #[inline(always)]
    fn settle<T>(Ok(value): Result<T, Self>) -> T {
        value
    }
}

impl Failure for Error {
    type Or<T> = Result<T>;

    #[inline(always)]
    fn settle<T>(result: Result<T>) -> Result<T> {
        result
    }
}

/// `T` as an accessor gives it, if it is made from one value of the codec `C`.
pub type Checked<'a, C, T = <C as Codec<'a>>::Value> =
    <<C as Codec<'a>>::Failure as Failure>::Or<T>;

/// The reader of one protobuf type.
pub trait Codec<'a> {
    /// What it gives.
    type Value: Copy;
    /// How reading one value can fail.
    type Failure: Failure;
    /// How getting a list can fail. Packed runs are checked then, so that elements need not be.
    type ListFailure: Failure;

    /// The protobuf type.
    const FIELD_TYPE: FieldType;
    /// The type without its link.
    const TYPE: Type = Self::FIELD_TYPE.ty;
    /// The wire type of one value.
    const WIRE_TYPE: u32 = Self::TYPE.wire_type();

    /// Whether `bits` is a value of this type: only a closed enum refuses any.
    #[inline(always)]
    fn admits(_bits: u64) -> bool {
        true
    }

    /// Reads one occurrence.
    fn load(spot: FieldRef<'a>, bits: u64) -> Result<Self::Value, Self::Failure>;

    /// Reads a singular field's slot, where a message may be split or, in a map, absent.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load_slot(spot: FieldRef<'a>, slot: u64) -> Result<Self::Value, Self::Failure> {
        Self::load(spot, slot)
    }

    /// Reads the group whose fields begin at `start` in one pass, and gives the position after it.
    #[inline(always)]
    fn open_group(_spot: FieldRef<'a>, _start: usize) -> Option<(Self::Value, usize)> {
        None
    }

    /// Whether one occurrence is well formed at every depth.
    #[inline(always)]
    fn is_well_formed(_source: Source<'a>, _bits: u64) -> bool {
        true
    }

    /// Checks the packed runs of a list. If it is one run, as it nearly always is, gives that.
    #[inline(always)]
    fn check_list(_spot: FieldRef<'a>, _slot: u64) -> Result<Option<Run<'a>>, Self::ListFailure> {
        Ok(None)
    }
}

/// A Rust type that stands for one protobuf value when it has the encoding `E`.
#[diagnostic::on_unimplemented(
    message = "a view cannot read a value of type `{Self}` with the encoding `{E}`",
    label = "not a protobuf type",
    note = "use `i32`, `i64`, `u32`, `u64`, `f32`, `f64`, `bool`, a string, bytes, a struct with \
            `#[derive(wireview::View)]` or an enum with `#[derive(wireview::Enum)]`"
)]
pub trait Readable<'a, E> {
    /// Its reader.
    type Codec: Codec<'a>;
}

/// The reader of numbers and enums.
pub struct Numeric<T, E>(PhantomData<(T, E)>);

impl<'a, T: Number<E>, E> Codec<'a> for Numeric<T, E> {
    type Value = T;
    type Failure = Infallible;
    type ListFailure = Error;
    const FIELD_TYPE: FieldType = T::FIELD_TYPE;

    #[inline(always)]
    fn admits(bits: u64) -> bool {
        T::admits(bits)
    }

    #[inline(always)]
    fn load(_: FieldRef<'a>, bits: u64) -> Result<T, Infallible> {
        Ok(T::from_bits(bits))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_list(spot: FieldRef<'a>, slot: u64) -> Result<Option<Run<'a>>> {
        super::repeated::check_runs(spot, slot, T::WIRE_TYPE)
    }
}

macro_rules! readable_number {
    ([$($generics:tt)*] $rust:ty, $encoding:ty) => {
        #[diagnostic::do_not_recommend]
        impl<'a, $($generics)*> Readable<'a, $encoding> for $rust {
            type Codec = Numeric<Self, $encoding>;
        }
    };
}
for_each_number!(readable_number);

/// The reader of strings.
pub struct Utf8;

impl<'a> Codec<'a> for Utf8 {
    type Value = &'a str;
    type Failure = Error;
    type ListFailure = Infallible;
    const FIELD_TYPE: FieldType = FieldType::new(Type::String, Link::None);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load(spot: FieldRef<'a>, bits: u64) -> Result<&'a str> {
        if bits == 0 {
            return Ok("");
        }
        match utf8::check(spot.source.buffer, Span::unpack(bits)) {
            Some(text) => Ok(text),
            None => Err(bad_string(
                spot.source.buffer,
                bits,
                spot.table,
                spot.number,
            )),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_well_formed(source: Source<'a>, bits: u64) -> bool {
        bits == 0 || utf8::check(source.buffer, Span::unpack(bits)).is_some()
    }
}

#[cold]
#[inline(never)]
fn bad_string(buffer: &[u8], bits: u64, table: &'static Table, number: u32) -> Error {
    utf8::error(buffer, Span::unpack(bits)).at(MessageRef::from(table).error_names(number))
}

/// The reader of bytes, and of strings that are declared as bytes.
pub struct Raw<const TEXT: bool>;

impl<'a, const TEXT: bool> Codec<'a> for Raw<TEXT> {
    type Value = &'a [u8];
    type Failure = Infallible;
    type ListFailure = Infallible;
    const FIELD_TYPE: FieldType =
        FieldType::new(if TEXT { Type::Text } else { Type::Bytes }, Link::None);

    #[inline(always)]
    fn load(spot: FieldRef<'a>, bits: u64) -> Result<&'a [u8], Infallible> {
        Ok(Span::unpack(bits).of(spot.source.buffer))
    }
}

/// Calls a macro with `[] type, encoding, codec` for each type that holds a string or bytes.
macro_rules! for_each_payload {
    ($apply:ident) => {
        $apply!([] &str, Plain, Utf8);
        $apply!([] &[u8], Plain, Raw<false>);
        $apply!([] &[u8], Text, Raw<true>);
        #[cfg(feature = "alloc")]
        $apply!([] alloc::string::String, Plain, Utf8);
        #[cfg(feature = "alloc")]
        $apply!([] alloc::vec::Vec<u8>, Plain, Raw<false>);
        #[cfg(feature = "alloc")]
        $apply!([] alloc::vec::Vec<u8>, Text, Raw<true>);
        #[cfg(feature = "bytes")]
        $apply!([] bytes::Bytes, Plain, Raw<false>);
        #[cfg(feature = "bytes")]
        $apply!([] bytes::Bytes, Text, Raw<true>);
    };
}
pub(super) use for_each_payload;

macro_rules! readable_payload {
    ([] $rust:ty, $encoding:ty, $codec:ty) => {
        #[diagnostic::do_not_recommend]
        impl<'a> Readable<'a, $encoding> for $rust {
            type Codec = $codec;
        }
    };
}
for_each_payload!(readable_payload);

/// The reader of messages and groups.
pub struct Nested<V, E>(PhantomData<(V, E)>);

fn table_of<'a, V: View<'a>>() -> &'static Table {
    V::__TABLE
}

impl<'a, V: View<'a>, E: Framing> Codec<'a> for Nested<V, E> {
    type Value = V;
    type Failure = Error;
    type ListFailure = Infallible;
    const FIELD_TYPE: FieldType = FieldType::new(E::TYPE, Link::Message(table_of::<V>));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load(spot: FieldRef<'a>, bits: u64) -> Result<V> {
        match spot.source.child(Span::unpack(bits)) {
            Some(source) => load::contiguous(source),
            None => Err(too_deep(bits, spot.table, spot.number)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load_slot(spot: FieldRef<'a>, slot: u64) -> Result<V> {
        if slot::is_split(slot) {
            let Source { buffer, place } = spot.source;
            load::by_table(split_source(buffer, place, slot, spot.table, spot.number)?)
        } else {
            Self::load(spot, slot)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open_group(spot: FieldRef<'a>, start: usize) -> Option<(V, usize)> {
        load::open_group(spot.source, spot.number, start)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_well_formed(source: Source<'a>, bits: u64) -> bool {
        source.depth() > 0
            && load::is_well_formed_at::<V>(source.buffer, Span::unpack(bits), source.depth() - 1)
    }
}

#[cold]
#[inline(never)]
fn split_source<'a>(
    buffer: &'a [u8],
    place: Location,
    slot: u64,
    table: &'static Table,
    number: u32,
) -> Result<Source<'a>> {
    Node::new(table, Source { buffer, place }).nested_source(number, slot)
}

#[cold]
#[inline(never)]
pub(super) fn too_deep(bits: u64, table: &'static Table, number: u32) -> Error {
    let offset = Span::unpack(bits).start.saturating_sub(1);
    Error::new(ErrorKind::TooDeep, offset).at(MessageRef::from(table).error_names(number))
}

#[diagnostic::do_not_recommend]
impl<'a, M: Message, E: Framing> Readable<'a, E> for M {
    type Codec = Nested<M::View<'a>, E>;
}
