//! How Rust types and encoding markers stand for protobuf's types.

use super::{Enum, FieldType, Link, Open, Type};
use crate::encoding::{Fixed, Group, Plain, Sint};
use crate::wire::varint::{decode_zigzag, encode_zigzag};

/// A type that goes on the wire as a varint or a fixed-width number.
pub trait Number<E>: Copy {
    /// Its protobuf type.
    const FIELD_TYPE: FieldType;
    /// The type without its link.
    const TYPE: Type = Self::FIELD_TYPE.ty;
    /// Its wire type.
    const WIRE_TYPE: u32 = Self::FIELD_TYPE.ty.wire_type();

    /// Whether `bits` is a value of this type: only a closed enum refuses any.
    #[inline(always)]
    fn admits(_bits: u64) -> bool {
        true
    }

    /// The value for admitted bits.
    fn from_bits(bits: u64) -> Self;

    /// The value for an admitted lane of its packing, in which zigzag is already undone.
    #[inline(always)]
    fn from_lane(lane: u64) -> Self {
        Self::from_bits(lane)
    }

    /// The bits to send. They are zero only for the default value.
    fn to_bits(self) -> u64;

    /// The memory of `values`, if it is already their packed run.
    #[inline(always)]
    fn as_run(_values: &[Self]) -> Option<&[u8]> {
        None
    }
}

macro_rules! numbers {
    ($($rust:ty, $encoding:ty => $ty:ident, $from:expr, $to:expr $(, $from_lane:expr)?;)*) => {$(
        impl Number<$encoding> for $rust {
            const FIELD_TYPE: FieldType = FieldType::new(Type::$ty, Link::None);

            #[inline(always)]
            fn from_bits(bits: u64) -> Self {
                $from(bits)
            }

            $(
                #[inline(always)]
                fn from_lane(lane: u64) -> Self {
                    $from_lane(lane)
                }
            )?

            #[inline(always)]
            fn to_bits(self) -> u64 {
                $to(self)
            }

            #[inline(always)]
            fn as_run(values: &[Self]) -> Option<&[u8]> {
                let fixed = Type::$ty.wire_type() != crate::wire::VARINT;
                (fixed && cfg!(target_endian = "little")).then(|| zerocopy::IntoBytes::as_bytes(values))
            }
        }
    )*};
}

numbers! {
    i32, Plain => Int32, |bits| bits as i32, |n| i64::from(n) as u64;
    i64, Plain => Int64, |bits| bits as i64, |n| n as u64;
    u32, Plain => Uint32, |bits| bits as u32, u64::from;
    u64, Plain => Uint64, |bits| bits, |n| n;
    bool, Plain => Bool, |bits| bits != 0, u64::from;
    f32, Plain => Float, |bits| f32::from_bits(bits as u32), |n| f32::to_bits(n).into();
    f64, Plain => Double, f64::from_bits, f64::to_bits;
    i32, Sint => Sint32, |bits| decode_zigzag(u64::from(bits as u32)) as i32, |n| encode_zigzag(i64::from(n)), |lane| lane as i32;
    i64, Sint => Sint64, decode_zigzag, encode_zigzag, |lane| lane as i64;
    u32, Fixed => Fixed32, |bits| bits as u32, u64::from;
    u64, Fixed => Fixed64, |bits| bits, |n| n;
    i32, Fixed => Sfixed32, |bits| bits as i32, |n| u64::from(n as u32);
    i64, Fixed => Sfixed64, |bits| bits as i64, |n| n as u64;
}

/// Calls a macro with `[generics] type, encoding` for every [`Number`] but the closed enums.
///
/// Messages take the one blanket impl that each of our traits can have, so numbers get theirs
/// one by one, and `#[derive(Enum)]` adds those of its enum.
macro_rules! for_each_number {
    ($apply:ident) => {
        $apply!([] i32, $crate::encoding::Plain);
        $apply!([] i64, $crate::encoding::Plain);
        $apply!([] u32, $crate::encoding::Plain);
        $apply!([] u64, $crate::encoding::Plain);
        $apply!([] bool, $crate::encoding::Plain);
        $apply!([] f32, $crate::encoding::Plain);
        $apply!([] f64, $crate::encoding::Plain);
        $apply!([] i32, $crate::encoding::Sint);
        $apply!([] i64, $crate::encoding::Sint);
        $apply!([] u32, $crate::encoding::Fixed);
        $apply!([] u64, $crate::encoding::Fixed);
        $apply!([] i32, $crate::encoding::Fixed);
        $apply!([] i64, $crate::encoding::Fixed);
        $apply!([K: $crate::Enum] $crate::Open<K>, $crate::encoding::Plain);
    };
}
pub(crate) use for_each_number;

impl<K: Enum> Number<Plain> for K {
    const FIELD_TYPE: FieldType = FieldType::new(Type::ClosedEnum, Link::Enum(K::__TABLE));

    #[inline(always)]
    fn admits(bits: u64) -> bool {
        K::from_number(bits as i32).is_some()
    }

    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        K::from_number(bits as i32).unwrap_or(K::VALUES[0])
    }

    #[inline(always)]
    fn to_bits(self) -> u64 {
        i64::from(self.number()) as u64
    }
}

impl<K: Enum> Number<Plain> for Open<K> {
    const FIELD_TYPE: FieldType = FieldType::new(Type::OpenEnum, Link::Enum(K::__TABLE));

    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        Self::from_number(bits as i32)
    }

    #[inline(always)]
    fn to_bits(self) -> u64 {
        i64::from(self.number()) as u64
    }
}

/// An encoding of messages.
#[diagnostic::on_unimplemented(
    message = "a message cannot have the encoding `{Self}`",
    note = "remove the option from `#[wire]`; only `group` applies to messages"
)]
pub trait MessageEncoding {
    /// `Message` or `Group`.
    #[doc(hidden)]
    const TYPE: Type;
}

impl MessageEncoding for Plain {
    const TYPE: Type = Type::Message;
}

impl MessageEncoding for Group {
    const TYPE: Type = Type::Group;
}

/// The encodings of a map's keys and values.
#[diagnostic::on_unimplemented(
    message = "a map cannot have the encoding `{Self}`",
    note = "say which side it is for, as in `#[wire(1, key = sint, value = fixed)]`"
)]
pub trait MapEncoding {
    /// The encoding of the keys.
    type Key;
    /// The encoding of the values.
    type Value;
}

impl MapEncoding for Plain {
    type Key = Self;
    type Value = Self;
}

impl<K, V> MapEncoding for (K, V) {
    type Key = K;
    type Value = V;
}

/// The type of a `#[wire(oneof)]` field.
#[diagnostic::on_unimplemented(
    message = "a oneof field cannot have the type `{Self}`",
    note = "declare it as `Option<{Self}>`"
)]
pub trait HoldsOneof {
    /// The enum.
    type Oneof;
}

impl<O> HoldsOneof for Option<O> {
    type Oneof = O;
}
