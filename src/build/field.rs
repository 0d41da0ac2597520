//! Which Rust values may stand for a whole field of a given shape.

use super::spec::{AtMostOne, Choice, List, One};
use super::value::As;
use crate::encode::field::{Effect, Style};
use crate::encode::oneof::NONE;
use crate::encode::value::EncodeValue;
use crate::encode::{Sink, Step};
use crate::{Edit, Result};

/// The value of a field that has the given shape.
pub trait FieldValue<Shape> {
    /// Writes every occurrence.
    fn write<S: Sink>(&self, number: u32, style: Style, sink: &mut S) -> Step;

    /// What it does to the base's occurrences.
    #[inline(always)]
    fn effect(&self) -> Effect {
        Effect::Set
    }

    /// Whether it is written although the base's occurrences stay.
    #[inline(always)]
    fn appends(&self) -> bool {
        false
    }

    /// For a oneof, the number of the member that is set, or [`NONE`].
    #[inline(always)]
    fn member(&self) -> u32 {
        NONE
    }
}

macro_rules! bare {
    ($($shape:ident),*) => {$(
        impl<V: EncodeValue<As<C>>, C> FieldValue<$shape<C>> for V {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<S: Sink>(&self, number: u32, style: Style, sink: &mut S) -> Step {
                if style.always || !self.is_zero() { V::write(self, number, sink) } else { Ok(()) }
            }
        }
    )*};
}
bare!(One, AtMostOne);

/// The shape of a field that may be absent.
pub trait MayBeAbsent {
    /// The shape of what an `Option` or an `Edit` holds for it.
    type Present;
}

impl<C> MayBeAbsent for AtMostOne<C> {
    type Present = Self;
}

impl<E> MayBeAbsent for List<E> {
    type Present = Self;
}

impl<Members> MayBeAbsent for Choice<Members> {
    type Present = Self;
}

impl<V: FieldValue<Shape::Present>, Shape: MayBeAbsent> FieldValue<Shape> for Option<V> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(&self, number: u32, style: Style, sink: &mut S) -> Step {
        match self {
            Some(value) => value.write(number, style, sink),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn effect(&self) -> Effect {
        self.as_ref().map_or(Effect::Clear, V::effect)
    }

    #[inline(always)]
    fn appends(&self) -> bool {
        self.as_ref().is_some_and(V::appends)
    }

    #[inline(always)]
    fn member(&self) -> u32 {
        self.as_ref().map_or(NONE, V::member)
    }
}

impl<V: FieldValue<Shape::Present>, Shape: MayBeAbsent> FieldValue<Shape> for Edit<V> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(&self, number: u32, style: Style, sink: &mut S) -> Step {
        match self.value() {
            Some(value) => value.write(number, self.style(style), sink),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn effect(&self) -> Effect {
        match self {
            Self::Set(value) => value.effect(),
            _ => self.kind(),
        }
    }

    #[inline(always)]
    fn appends(&self) -> bool {
        matches!(self, Self::Append(_)) || self.value().is_some_and(V::appends)
    }

    #[inline(always)]
    fn member(&self) -> u32 {
        self.value().map_or(NONE, V::member)
    }
}

/// Implements [`FieldValue`] for a pointer to a `$target` that has it.
macro_rules! through_pointer {
    ([$($generics:tt)*] $pointer:ty => $target:ty, $shape:ty) => {
        impl<$($generics)*> FieldValue<$shape> for $pointer
        where
            $target: FieldValue<$shape>,
        {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<S: Sink>(&self, number: u32, style: Style, sink: &mut S) -> Step {
                <$target as FieldValue<$shape>>::write(self, number, style, sink)
            }

            #[inline(always)]
            fn effect(&self) -> $crate::encode::field::Effect {
                <$target as FieldValue<$shape>>::effect(self)
            }

            #[inline(always)]
            fn appends(&self) -> bool {
                <$target as FieldValue<$shape>>::appends(self)
            }

            #[inline(always)]
            fn member(&self) -> u32 {
                <$target as FieldValue<$shape>>::member(self)
            }
        }
    };
}
pub(super) use through_pointer;

through_pointer!([V, C] &Option<V> => Option<V>, AtMostOne<C>);
through_pointer!([V, C] &Edit<V> => Edit<V>, AtMostOne<C>);
through_pointer!([V, Members] &Option<V> => Option<V>, Choice<Members>);
through_pointer!([V, Members] &Edit<V> => Edit<V>, Choice<Members>);

/// Implements [`FieldValue`] for the `Result` that an accessor gives. An error ends the writing.
macro_rules! through_result {
    ($value:ty, $shape:ident) => {
        impl<V, T> FieldValue<$shape<T>> for Result<$value>
        where
            $value: FieldValue<$shape<T>>,
        {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<S: Sink>(&self, number: u32, style: Style, sink: &mut S) -> Step {
                match self {
                    Ok(value) => FieldValue::write(value, number, style, sink),
                    Err(error) => Err(sink.fail(*error)),
                }
            }

            #[inline(always)]
            fn effect(&self) -> Effect {
                self.as_ref().map_or(Effect::Set, FieldValue::effect)
            }

            #[inline(always)]
            fn appends(&self) -> bool {
                self.as_ref().is_ok_and(FieldValue::appends)
            }

            /// An error takes its turn before every member, so that it is not passed over.
            #[inline(always)]
            fn member(&self) -> u32 {
                self.as_ref().map_or(0, FieldValue::member)
            }
        }
    };
}
// A `Result` of one value is itself a value.
through_result!(Option<V>, AtMostOne);
through_result!(Edit<V>, AtMostOne);
through_result!(V, List);
through_result!(V, Choice);
