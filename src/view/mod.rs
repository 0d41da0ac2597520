//! Views: the traits that `#[derive(View)]` implements, and the hot code that it wires together.

pub(crate) mod codec;
pub(crate) mod field;
mod functions;
mod indexed;
pub(crate) mod load;
pub(crate) mod map;
pub(crate) mod oneof;
pub(crate) mod repeated;
#[cfg(feature = "bytes")]
mod shared;

use core::convert::Infallible;
use core::fmt::Debug;

pub use functions::{debug, error_path, reparse};
pub use indexed::Indexed;
pub use map::Map;
pub use repeated::Repeated;
#[cfg(feature = "bytes")]
pub use shared::Shared;

use crate::dynamic::{Node, Source, Unknowns};
use crate::encoding::Plain;
use crate::schema::Table;
use crate::wire::Cursor;
use crate::{Encode, Limits, Result};

/// A message read in place. [`#[derive(View)]`](macro@crate::View) on `User` makes `UserView<'a>`,
/// which implements this trait and has an accessor for each field.
///
/// A view is an index of its own fields and a borrow of the buffer. Nothing about it allocates,
/// and its default is the empty message.
///
/// ```
/// use wireview::View;
///
/// #[derive(View)]
/// struct User<'a> {
///     #[wire(1)]
///     id: i32,
///     #[wire(2)]
///     name: &'a str,
/// }
///
/// let user = UserView::parse(b"\x08\x07\x12\x03Ada\x18\x24")?;
/// assert_eq!((user.id(), user.name()?), (7, "Ada"));
/// assert_eq!(user.unknown_fields().count(), 1);
/// user.validate()?;
/// # Ok::<(), wireview::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a view",
    note = "`#[derive(wireview::View)]` on a struct `User` makes the view `UserView`"
)]
pub trait View<'a>: Copy + Debug + Default + Send + Sync + Encode {
    /// The struct that this view was derived from.
    type Message: Message<__Index = Self::__Index>;

    #[doc(hidden)]
    type __Index: Copy + Send + Sync + AsRef<[u64]> + AsMut<[u64]> + 'static;
    #[doc(hidden)]
    const __TABLE: &'static Table;
    #[doc(hidden)]
    const __EMPTY: Self::__Index;
    /// For each slot of presence bits, those of the required fields.
    #[doc(hidden)]
    const __REQUIRED: &'static [u64];
    /// Whether the index pass is too large to copy to every place of use.
    #[doc(hidden)]
    const __WIDE: bool;
    /// The index pass. It has succeeded if it leaves the cursor at the end.
    #[doc(hidden)]
    fn __scan(index: &mut Self::__Index, cursor: &mut Cursor<'a>) -> Option<Infallible>;
    /// Whether all that the index points to is well formed, at every depth.
    #[doc(hidden)]
    fn __is_well_formed(&self) -> bool;
    #[doc(hidden)]
    fn __new(source: Source<'a>, index: Self::__Index) -> Self;
    #[doc(hidden)]
    fn __parts(&self) -> (Source<'a>, &Self::__Index);

    /// Indexes the message in one pass over its own fields.
    ///
    /// Fails if those are malformed or a required one is absent. Strings, packed runs and nested
    /// messages are checked when they are read, or by [`validate`](View::validate).
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parse(buffer: &'a [u8]) -> Result<Self> {
        Self::parse_with(buffer, Limits::new())
    }

    /// As [`parse`](View::parse), with other limits. Nested views inherit them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parse_with(buffer: &'a [u8], limits: Limits) -> Result<Self> {
        load::contiguous(Source::root(buffer, limits)?)
    }

    /// Checks every declared field at every depth, also those that a later occurrence hides.
    ///
    /// Once it has passed, no accessor fails. It takes time in proportion to the message's size.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn validate(&self) -> Result<()> {
        if load::is_well_formed(self) {
            Ok(())
        } else {
            load::validate_by_table(self)
        }
    }

    /// The fields that the struct does not claim. Going through them costs a pass.
    fn unknown_fields(&self) -> Unknowns<'a> {
        node(self).unknown_fields()
    }

    /// The bytes of the message, or `None` if it arrived in several occurrences.
    #[inline]
    fn as_bytes(&self) -> Option<&'a [u8]> {
        let (source, _) = self.__parts();
        Some(source.span()?.of(source.buffer))
    }
}

/// A type that has a view: a struct with [`#[derive(View)]`](macro@crate::View), a reference to or
/// a box of one, or the view itself.
///
/// ```
/// use wireview::{Message, Result, View, ViewOf};
///
/// fn parse_checked<M: Message>(buffer: &[u8]) -> Result<ViewOf<'_, M>> {
///     let view = M::View::parse(buffer)?;
///     view.validate()?;
///     Ok(view)
/// }
/// # #[derive(View)]
/// # struct Ping { #[wire(1)] id: u32 }
/// assert_eq!(parse_checked::<Ping>(b"\x08\x02")?.id(), 2);
/// # Ok::<(), wireview::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no view",
    note = "add `#[derive(wireview::View)]` to it"
)]
pub trait Message {
    /// Its view.
    type View<'a>: View<'a, __Index = Self::__Index>;

    #[doc(hidden)]
    type __Index: Copy + Send + Sync + 'static;
}

impl<M: Message> Message for &M {
    type View<'a> = M::View<'a>;
    type __Index = M::__Index;
}

#[cfg(feature = "alloc")]
impl<M: Message> Message for alloc::boxed::Box<M> {
    type View<'a> = M::View<'a>;
    type __Index = M::__Index;
}

/// The view of the message `M`.
pub type ViewOf<'a, M> = <M as Message>::View<'a>;

/// The view of the oneof enum `O`: an enum with the same variants, holding what accessors give.
pub type OneofViewOf<'a, O> = <O as oneof::Oneof>::View<'a>;

/// What the accessor of a field declared as `T` returns.
///
/// It appears where the derive cannot tell an enum from a message, or cannot see through an alias.
///
/// | `T` | `FieldOf<'a, T>` |
/// |---|---|
/// | `Option<M>` for a message | `Result<Option<MView<'a>>>` |
/// | `Vec<M>` for a message | `Repeated<'a, MView<'a>>` |
/// | `Option<K>` for an enum | `Option<K>` |
/// | `Vec<K>` for an enum | `Result<Repeated<'a, K>>` |
pub type FieldOf<'a, T, E = Plain> = <T as field::ViewField<'a, E>>::Output;

/// What one value declared as `T` is read as: the view of a message, or an enum itself.
pub type ValueOf<'a, T, E = Plain> =
    <<T as codec::Readable<'a, E>>::Codec as codec::Codec<'a>>::Value;

#[inline(always)]
pub(crate) fn node<'a, V: View<'a>>(view: &V) -> Node<'a, 'a> {
    Node::new(V::__TABLE, view.__parts().0)
}
