//! Which Rust values may stand for a oneof.

use super::Built;
use super::entries::Entry;
use super::field::FieldValue;
use super::spec::{ALWAYS, Choice, Spec};
use super::value::Nothing;
use crate::encode::field::{EncodeField, Style};
use crate::encode::oneof::{EncodeOneof, NONE};
use crate::encode::{Sink, Step, Visitor};
use crate::view::oneof::Oneof;

/// A member of the oneof that has this shape. `#[derive(View)]` implements it for the oneof's view.
pub trait Member<Shape> {
    /// Shows it as a field.
    fn visit<V: Visitor>(&self, visitor: &mut V) -> Step;
}

/// Shows what one variant of a oneof's view holds.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn show_member<E>(
    value: &impl EncodeField<E>,
    number: u32,
    visitor: &mut impl Visitor,
) -> Step {
    visitor.field(value, number, ALWAYS)
}

impl<O: EncodeOneof<Enum: Oneof<Specs = Members>>, Members> Member<Choice<Members>> for O {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<V: Visitor>(&self, visitor: &mut V) -> Step {
        EncodeOneof::visit(self, visitor)
    }
}

/// Takes the place of a base in what `build!(Enum::Variant(value))` gives.
#[derive(Clone, Copy)]
pub struct Variant;

macro_rules! built {
    ($($built:ty),*) => {$(
        impl<O, F, Shape, T, Members> Member<Choice<Members>> for $built
        where
            O: Oneof<Specs = Members>,
            F: Spec,
            T: FieldValue<Shape>,
        {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn visit<V: Visitor>(&self, visitor: &mut V) -> Step {
                show_member(&self.__entries, F::NUMBERS[0], visitor)
            }
        }
    )*};
}
built!(
    Built<O, Entry<F, Shape, T>, Variant>,
    &Built<O, Entry<F, Shape, T>, Variant>
);

impl<Members> Member<Choice<Members>> for Nothing {
    fn visit<V: Visitor>(&self, _: &mut V) -> Step {
        match *self {}
    }
}

impl<M: Member<Choice<Members>>, Members> FieldValue<Choice<Members>> for M {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(&self, _: u32, _: Style, sink: &mut S) -> Step {
        self.visit(sink)
    }

    #[inline(always)]
    fn member(&self) -> u32 {
        let mut found = NumberOf(NONE);
        self.visit(&mut found).map_or(NONE, |()| found.0)
    }
}

/// Notes the number of the field that it is shown, which spares each oneof a generated `match`.
struct NumberOf(u32);

impl Visitor for NumberOf {
    #[inline(always)]
    fn field<E, F: EncodeField<E>>(&mut self, _: &F, number: u32, _: Style) -> Step {
        self.0 = number;
        Ok(())
    }

    #[inline(always)]
    fn encoded(&mut self, _: &[u8]) -> Step {
        Ok(())
    }
}
