//! What every codec offers.

use core::convert::Infallible;

use crate::encoding::Plain;
use crate::index::Slot;
use crate::schema::{FieldType, MessageRef, Table, Type};
use crate::source::Source;
use crate::table::Node;
use crate::view::validated::trust;
use crate::wire::{Cursor, Peeked, Raw};
use crate::{Error, Result};

/// A field of one message: what an accessor needs to read it and to name it in an error.
#[derive(Clone, Copy)]
pub struct FieldRef<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) table: &'static Table<'static>,
    pub(crate) number: u32,
}

impl<'a> FieldRef<'a> {
    /// The field with this number.
    #[inline(always)]
    pub fn new(source: Source<'a>, table: &'static Table<'static>, number: u32) -> Self {
        Self {
            source,
            table,
            number,
        }
    }

    /// The message that has the field.
    #[inline(always)]
    pub(crate) fn node(self) -> Node<'a, 'a> {
        Node::new(self.table, self.source)
    }

    /// Names this field in an error.
    #[inline(always)]
    pub(crate) fn name_field(self, error: Error) -> Error {
        error.at(MessageRef::from(self.table).error_names(self.number))
    }
}

/// How reading can fail: with an [`Error`], or not at all. An accessor returns a `Result` only if it can.
pub trait Failure: Into<Error> + Sized {
    /// `T`, or `Result<T>`.
    type Or<T>;

    /// Drops the `Result` if it cannot be an error.
    #[doc(hidden)]
    fn output<T>(result: Result<T, Self>) -> Self::Or<T>;

    /// The inverse of `output`.
    #[doc(hidden)]
    fn result<T>(output: Self::Or<T>) -> Result<T, Self>;
}

impl Failure for Infallible {
    type Or<T> = T;

    #[inline(always)]
    fn output<T>(Ok(value): Result<T, Self>) -> T {
        value
    }

    #[inline(always)]
    fn result<T>(value: T) -> Result<T, Self> {
        Ok(value)
    }
}

impl Failure for Error {
    type Or<T> = Result<T>;

    #[inline(always)]
    fn output<T>(result: Result<T>) -> Result<T> {
        result
    }

    #[inline(always)]
    fn result<T>(output: Result<T>) -> Result<T> {
        output
    }
}

/// `Result<T>` if the codec `C` reads strings or messages, which may be malformed, and otherwise `T`.
pub type Checked<'a, C, T = <C as Codec<'a>>::Value> =
    <<C as Codec<'a>>::Failure as Failure>::Or<T>;

/// The reader of one protobuf type.
pub trait Codec<'a> {
    /// What it gives.
    type Value: Copy;
    /// How reading one value can fail.
    type Failure: Failure;
    /// How getting a list can fail. Packed runs are checked then, so that elements need not be.
    #[doc(hidden)]
    type ListFailure: Failure;
    /// What it gives in a validated view.
    type Valid: Copy;
    /// The encoding of a list of those, given the field's.
    type ValidEncoding<E>;

    /// The protobuf type.
    #[doc(hidden)]
    const FIELD_TYPE: FieldType;
    /// The protobuf type, without the link to a message's or an enum's table.
    #[doc(hidden)]
    const TYPE: Type = Self::FIELD_TYPE.ty;
    /// The wire type of one value.
    #[doc(hidden)]
    const WIRE_TYPE: u32 = Self::TYPE.wire_type();
    /// Whether a list of them can be packed.
    #[doc(hidden)]
    const IS_NUMBER: bool = Self::TYPE.is_number();

    /// A value that lies in a validated message.
    #[doc(hidden)]
    fn to_valid(value: Self::Value) -> Self::Valid;

    /// Reads a singular field's slot in a validated message.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_valid(field: FieldRef<'a>, slot: Slot) -> Self::Valid {
        Self::to_valid(trust(Self::read_slot(field, slot)))
    }

    /// As `read_valid`, for a required field, which a default view lacks.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_required(field: FieldRef<'a>, slot: Slot) -> Self::Valid {
        Self::read_valid(field, slot)
    }

    /// Whether `bits` is a value of this type: only a closed enum refuses any.
    #[doc(hidden)]
    #[inline(always)]
    fn admits(_bits: u64) -> bool {
        true
    }

    /// Reads one occurrence.
    #[doc(hidden)]
    fn read(field: FieldRef<'a>, raw: Raw) -> Result<Self::Value, Self::Failure>;

    /// Reads a singular field's slot, where a message may be split or, in a map, absent.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_slot(field: FieldRef<'a>, slot: Slot) -> Result<Self::Value, Self::Failure> {
        Self::read(field, slot.raw())
    }

    /// The value of one decoded element of a list of numbers, unless a closed enum does not declare it.
    #[doc(hidden)]
    #[inline(always)]
    fn read_lane(_lane: u64) -> Option<Self::Value> {
        None
    }

    /// [`Cursor::take`], which the codec of a group can do faster.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(cursor: &mut Cursor<'a>, tag: u32, peeked: Peeked) -> Option<Raw> {
        cursor.take(tag, peeked)
    }

    /// As [`take`](Self::take), if the occurrence is known to be well formed at every depth.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_checked(cursor: &mut Cursor<'a>, tag: u32, peeked: Peeked) -> Option<Raw> {
        let raw = cursor.take(tag, peeked)?;
        Self::is_well_formed(cursor.buffer(), raw, cursor.depth()).then_some(raw)
    }

    /// Reads the group that `cursor` has entered and moves past it, if one pass can do both.
    #[doc(hidden)]
    #[inline(always)]
    fn read_group(_parent: Source<'a>, _cursor: &mut Cursor<'a>) -> Option<Self::Value> {
        None
    }

    /// Whether one occurrence is known to be well formed at every depth. `depth` is that of its parent.
    #[doc(hidden)]
    #[inline(always)]
    fn is_well_formed(_buffer: &'a [u8], _raw: Raw, _depth: u16) -> bool {
        true
    }

    /// Checks the packed runs of a list.
    #[doc(hidden)]
    #[inline(always)]
    fn check_list(_field: FieldRef<'a>, _slot: Slot) -> Result<(), Self::ListFailure> {
        Ok(())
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

/// What one value declared as `T` is read as: the view of a message, or an enum itself.
pub type ValueOf<'a, T, E = Plain> = <<T as Readable<'a, E>>::Codec as Codec<'a>>::Value;

/// As [`ValueOf`], in a [`Validated`](crate::Validated) view.
pub type ValidOf<'a, T, E = Plain> = <<T as Readable<'a, E>>::Codec as Codec<'a>>::Valid;
