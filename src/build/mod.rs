//! Writing a message by field name.
//!
//! `build!` sees only tokens, so types carry what it needs. `#[derive(View)]` declares a hidden
//! struct with the same field names, whose field types state each number and encoding (`spec`).
//! The macro pairs each value with such a type, where the two are checked against each other
//! (`check`), and gives a tree of those pairs (`entries`). Writing shows them to the same visitor
//! that `#[derive(Encode)]` does, sorted by number at compile time (`order`).

pub(crate) mod base;
pub(crate) mod check;
pub(crate) mod entries;
pub(crate) mod field;
mod list;
pub(crate) mod oneof;
mod order;
pub(crate) mod required;
pub(crate) mod spec;
pub(crate) mod value;

use core::fmt;
use core::marker::PhantomData;

use crate::{Encode, Message};

#[doc = include_str!("../../docs/building.md")]
#[macro_export]
macro_rules! build {
    ($($message:tt)*) => {
        $crate::__private::build!($crate, $($message)*)
    };
}

/// What [`build!`](crate::build!) gives: the values for a message `M`, ready to [`Encode`].
///
/// It implements that trait and [`EncodeAs<M>`]. It holds the values and the base as they were given,
/// and nothing else. Only the macro names the types `F` and `B`, so a function returns this as an
/// `impl EncodeAs<M>`.
///
/// ```
/// use wireview::{Built, Encode, View, build};
///
/// #[derive(View)]
/// struct Ping { #[wire(1)] id: u32 }
///
/// let ping: Built<Ping, _, _> = build!(Ping { id: 7 });
/// assert_eq!((size_of_val(&ping), ping.encoded_len()?), (4, 2));
/// # Ok::<(), wireview::Error>(())
/// ```
#[must_use = "a message is not written until it is encoded"]
pub struct Built<M, F, B> {
    // The macro fills these in by a struct expression. Unlike a call, that keeps the temporaries
    // of the values alive for as long as a `let` keeps the result.
    #[doc(hidden)]
    pub __entries: F,
    #[doc(hidden)]
    pub __base: B,
    #[doc(hidden)]
    pub __checked: Checked<(M, F)>,
}

/// Ties the types of a check, which is a function's signature, to those of the values beside it.
pub type Checked<T> = PhantomData<fn() -> T>;

impl<M, F: Clone, B: Clone> Clone for Built<M, F, B> {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            __entries: self.__entries.clone(),
            __base: self.__base.clone(),
            __checked: PhantomData,
        }
    }
}

impl<M, F: Copy, B: Copy> Copy for Built<M, F, B> {}

impl<M, F, B> fmt::Debug for Built<M, F, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Built<{}>", core::any::type_name::<M>())
    }
}

impl<M: Message, F, B> Message for Built<M, F, B> {
    type View<'a> = M::View<'a>;
    type __Index = M::__Index;
    type __Struct = M::__Struct;
}

/// Anything that is written as the message `M`: the struct itself, its view, a `Shared`, a
/// [`patch`](crate::patch()) of its view, a result of [`build!`](crate::build!), or a reference to one.
///
/// `impl Encode` forgets which message it is, so `build!` refuses it as a nested message. This
/// bound remembers, and costs nothing.
///
/// ```
/// use wireview::{Encode, EncodeAs, View, build};
///
/// #[derive(View)]
/// struct Point { #[wire(1)] x: i32 }
///
/// #[derive(View)]
/// struct Line { #[wire(1)] start: Option<Point> }
///
/// fn point(x: i32) -> impl EncodeAs<Point> {
///     build!(Point { x })
/// }
///
/// assert_eq!(build!(Line { start: point(7) }).encoded_len()?, 4);
/// # Ok::<(), wireview::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not written as the message `{M}`",
    note = "use that struct, its view, a `Shared` or a patch of it, or a result of `build!` for it"
)]
pub trait EncodeAs<M: Message>: Encode + Message<__Struct = M::__Struct> {}

#[diagnostic::do_not_recommend]
impl<M: Message, T: Encode + Message<__Struct = M::__Struct>> EncodeAs<M> for T {}
