//! The step of a visit for each kind of field but maps.

use super::Visiting;
use super::value::Give;
use crate::Result;
use crate::encoding::{Plain, Text};
use crate::schema::for_each_number;
use crate::view::codec::{Readable, for_each_payload};
use crate::view::field::Required;

/// A Rust type that can be a field of a visited message when it has the encoding `E`.
#[diagnostic::on_unimplemented(
    message = "a visitor cannot read a field of type `{Self}`",
    note = "it reads what a view does, and every message needs `#[derive(wireview::View)]` too"
)]
pub trait VisitField<'a, E = Plain> {
    /// What its method is given. For a map that is a key and a value.
    type Given;

    /// Its step. `bit` notes whether it has occurred, and the value of a map entry that has none is `absent`.
    #[doc(hidden)]
    fn step<V: ?Sized>(
        visiting: &mut Visiting<'a>,
        bit: (&mut [u64], u32),
        number: u32,
        absent: i32,
        visitor: &mut V,
        method: impl Fn(&mut V, Self::Given) -> Result<()>,
    ) -> bool;
}

/// What a visitor's method is given for a field declared as `T`: an [`Unread`](super::Unread) of a
/// message, or an enum itself. It appears where the derive cannot tell the two apart.
pub type VisitedOf<'a, T, E = Plain> = <T as VisitField<'a, E>>::Given;

/// The enum of a oneof that the visitor `V` can read.
#[diagnostic::on_unimplemented(
    message = "`{V}` cannot visit the oneof `{Self}`",
    note = "the enum needs `#[derive(wireview::Visit)]`, and `{V}` an impl of its visitor trait, which may be empty"
)]
pub trait VisitOneof<'a, V: ?Sized> {
    /// The steps of its members, which share the `nth` bit of `seen`.
    #[doc(hidden)]
    fn step(visiting: &mut Visiting<'a>, seen: &mut [u64], nth: u32, visitor: &mut V) -> bool;
}

macro_rules! field {
    ($step:ident, [$($generics:tt)*] $rust:ty, $value:ty, $encoding:ty) => {
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<'a, $($generics)*> VisitField<'a, $encoding> for $rust {
            type Given = <<$value as Readable<'a, $encoding>>::Codec as Give<'a>>::Given;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn step<V: ?Sized>(
                visiting: &mut Visiting<'a>,
                bit: (&mut [u64], u32),
                number: u32,
                _: i32,
                visitor: &mut V,
                method: impl Fn(&mut V, Self::Given) -> Result<()>,
            ) -> bool {
                visiting.$step::<<$value as Readable<'a, $encoding>>::Codec, V>(bit, number, visitor, method)
            }
        }
    };
}

macro_rules! implicit {
    ($generics:tt $rust:ty, $encoding:ty $(, $codec:ty)?) => {
        field!(singular, $generics $rust, Self, $encoding);
    };
}
for_each_number!(implicit);
for_each_payload!(implicit);

field!(singular, [T: Readable<'a, E, Codec: Give<'a>>, E] Option<T>, T, E);
field!(singular, [T: Readable<'a, E, Codec: Give<'a>>, E] Required<T>, T, E);
field!(list, [T: Readable<'a, E, Codec: Give<'a>>, E] &[T], T, E);
#[cfg(feature = "alloc")]
field!(list, [T: Readable<'a, E, Codec: Give<'a>>, E] alloc::vec::Vec<T>, T, E);
