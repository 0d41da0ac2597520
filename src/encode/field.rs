//! Writing a field, for each shape that one can have.

use super::value::EncodeValue;
use super::{Sink, Step};
use crate::encoding::{Fixed, Group, Plain, Sint, Text};
use crate::schema::Type;

/// The options of `#[wire]` that change how a field is written.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Whether a zero is written too.
    pub always: bool,
    /// Whether each number of a list gets its own tag.
    pub unpacked: bool,
}

/// What a field does to its number when its struct is a patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The old occurrences stay.
    Keep,
    /// They go, and nothing takes their place.
    Clear,
    /// They give way to the field.
    Set,
}

/// A Rust type that can be a field of a message being written when it has the encoding `E`.
#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` cannot be written with the encoding `{E}`",
    label = "not the type of a protobuf field",
    note = "use a protobuf type, or an `Option`, list or map of one; wrap any other collection in `Iter`",
    note = "messages need `#[derive(wireview::Encode)]`, and enums `#[derive(wireview::Enum)]`"
)]
pub trait EncodeField<E> {
    /// The protobuf type of its values.
    const TYPE: Type;
    /// Whether it is a list or a map.
    const IS_LIST: bool;

    /// Writes every occurrence.
    fn write<S: Sink>(&self, number: u32, style: Style, sink: &mut S) -> Step;

    /// What it does in a patch.
    #[inline(always)]
    fn effect(&self) -> Effect {
        Effect::Set
    }
}

macro_rules! bare {
    ($($encoding:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<V: EncodeValue<$encoding>> EncodeField<$encoding> for V {
            const TYPE: Type = V::TYPE;
            const IS_LIST: bool = false;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<S: Sink>(&self, number: u32, style: Style, sink: &mut S) -> Step {
                if style.always || !self.is_zero() { V::write(self, number, sink) } else { Ok(()) }
            }
        }
    )*};
}
bare!(Plain, Sint, Fixed, Group, Text);

#[diagnostic::do_not_recommend]
impl<V: EncodeValue<E>, E> EncodeField<E> for Option<V> {
    const TYPE: Type = V::TYPE;
    const IS_LIST: bool = false;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(&self, number: u32, _: Style, sink: &mut S) -> Step {
        match self {
            Some(value) => value.write(number, sink),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn effect(&self) -> Effect {
        if self.is_some() {
            Effect::Set
        } else {
            Effect::Clear
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_slice<V: EncodeValue<E>, E, S: Sink>(
    values: &[V],
    number: u32,
    style: Style,
    sink: &mut S,
) -> Step {
    if style.unpacked || !V::TYPE.is_number() {
        for value in values {
            value.write(number, sink)?;
        }
        Ok(())
    } else if values.is_empty() {
        Ok(())
    } else if let Some(run) = V::as_run(values) {
        sink.payload(number, run)
    } else {
        let mark = sink.open(number)?;
        V::write_elements(values, sink)?;
        sink.close(mark)
    }
}

macro_rules! list {
    ($rust:ty $(, $len:ident)?) => {
        #[diagnostic::do_not_recommend]
        impl<V: EncodeValue<E>, E $(, const $len: usize)?> EncodeField<E> for $rust {
            const TYPE: Type = V::TYPE;
            const IS_LIST: bool = true;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<S: Sink>(&self, number: u32, style: Style, sink: &mut S) -> Step {
                write_slice(&self[..], number, style, sink)
            }
        }
    };
}
list!(&[V]);
list!([V; N], N);
#[cfg(feature = "alloc")]
list!(alloc::vec::Vec<V>);

#[cfg(feature = "alloc")]
macro_rules! map {
    ($rust:ty $(, $hasher:ident)?) => {
        #[diagnostic::do_not_recommend]
        impl<K, V, E: crate::schema::MapEncoding $(, $hasher)?> EncodeField<E> for $rust
        where
            K: EncodeValue<E::Key>,
            V: EncodeValue<E::Value>,
        {
            const TYPE: Type = Type::Message;
            const IS_LIST: bool = true;

            #[inline]
            fn write<S: Sink>(&self, number: u32, _: Style, sink: &mut S) -> Step {
                self.iter().try_for_each(|(key, value)| super::value::write_entry::<K, V, E, S>(key, value, number, sink))
            }
        }
    };
}
#[cfg(feature = "alloc")]
map!(alloc::collections::BTreeMap<K, V>);
#[cfg(feature = "std")]
map!(std::collections::HashMap<K, V, H>, H);
