//! The trait of views, and how one is made.

use core::fmt::Debug;

use crate::index::{self, Pass, Slot, SlotId, Slots};
use crate::schema::Table;
use crate::source::Source;
use crate::table::{Node, Unknowns, check};
use crate::wire::{Cursor, Span};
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
    type __Index: Slots;
    /// A struct with the same field names, whose types tell `build!` how each field is written.
    #[doc(hidden)]
    type __Specs;
    /// The fields that `build!` must be given.
    #[doc(hidden)]
    type __RequiredFields;
    #[doc(hidden)]
    const __TABLE: &'static Table<'static>;
    /// Which of the fields outside oneofs are required.
    #[doc(hidden)]
    const __REQUIRED: &'static [u32] = &[];
    /// Whether the index pass is too large to copy to every place of use.
    #[doc(hidden)]
    const __WIDE: bool = false;
    /// The options with which serde's traits convert it.
    #[cfg(feature = "serde")]
    #[doc(hidden)]
    fn __serde_options() -> &'static crate::json::Options {
        &crate::json::DEFAULT
    }

    /// The generated pass. It fills the index or, with `CHECKS`, validates.
    #[doc(hidden)]
    fn __scan<const CHECKS: bool>(index: &mut [Slot], pass: &mut Pass<'a>);
    /// Whether the message has no list, and all that its index points to is known to be well formed.
    #[doc(hidden)]
    fn __is_well_formed(source: Source<'a>, index: &[Slot]) -> bool;
    #[doc(hidden)]
    fn __new(source: Source<'a>, index: Self::__Index) -> Self;
    /// As `__new`, for a message that has only just been indexed.
    #[doc(hidden)]
    #[inline(always)]
    fn __opened(source: Source<'a>, index: Self::__Index) -> Result<Self> {
        Ok(Self::__new(source, index))
    }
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
        open(Source::root(buffer, limits)?)
    }

    /// Checks every declared field at every depth, even a value that a later one replaces.
    ///
    /// It takes time in proportion to the message's size. Once it has passed, no accessor fails, and
    /// reading every field once takes such time too. [`validated`](crate::validated) drops their `Result`s.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn validate(&self) -> Result<()> {
        #[inline(never)]
        fn by_pass<'a, V: View<'a>>(source: Source<'a>) -> bool {
            let is_good =
                |span| super::check::is_well_formed::<V>(source.buffer, span, source.depth());
            source.span().is_some_and(is_good)
        }

        #[cold]
        #[inline(never)]
        fn by_table(node: Node<'_, '_>) -> Result<()> {
            check::validate(node)
        }

        // The index spares a flat message a second pass. The table decides all that is unusual.
        let (source, index) = self.__parts();
        let index = index.as_ref();
        if !index::has_hidden_payloads(index) && Self::__is_well_formed(source, index)
            || by_pass::<Self>(source)
        {
            Ok(())
        } else {
            by_table(node(self))
        }
    }

    /// The fields that the struct does not declare, and those with a wrong wire type or an undeclared
    /// value of a closed enum. Going through them costs a pass over the message's own fields.
    fn unknown_fields(&self) -> Unknowns<'a> {
        node(self).unknown_fields()
    }

    /// The bytes of the message, or `None` if it is a nested message whose field occurred more than once.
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
    type __Index: Slots;
    /// The struct that derives the view, with `'static` lifetimes. It tells messages apart.
    #[doc(hidden)]
    type __Struct;
}

impl<M: Message> Message for &M {
    type View<'a> = M::View<'a>;
    type __Index = M::__Index;
    type __Struct = M::__Struct;
}

#[cfg(feature = "alloc")]
impl<M: Message> Message for alloc::boxed::Box<M> {
    type View<'a> = M::View<'a>;
    type __Index = M::__Index;
    type __Struct = M::__Struct;
}

/// The view of the message `M`.
pub type ViewOf<'a, M> = <M as Message>::View<'a>;

#[inline(always)]
pub(crate) fn node<'a, V: View<'a>>(view: &V) -> Node<'a, 'a> {
    Node::new(V::__TABLE, view.__parts().0)
}

/// Runs the generated pass, and gives where it has stopped unless a required field is absent.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn scan<'a, V: View<'a>, const CHECKS: bool>(
    index: &mut V::__Index,
    cursor: Cursor<'a>,
) -> Option<usize> {
    let mut pass = Pass::new(cursor);
    V::__scan::<CHECKS>(index.as_mut(), &mut pass);
    let is_present = |&nth: &u32| SlotId::field(nth).is_present(index.as_ref(), 0);
    V::__REQUIRED
        .iter()
        .all(is_present)
        .then_some(pass.cursor().pos())
}

/// Fills an empty index by the generated pass, and says whether that succeeded. It does not for a split
/// or malformed message, or one with a padded tag.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn try_index<'a, V: View<'a>>(index: &mut V::__Index, source: Source<'a>) -> bool {
    #[inline(never)]
    fn scan_wide<'a, V: View<'a>>(
        index: &mut V::__Index,
        buffer: &'a [u8],
        span: Span,
        depth: u16,
    ) -> Option<usize> {
        scan::<V, false>(index, Cursor::new(buffer, span, depth))
    }

    let Some(span) = source.span() else {
        return false;
    };
    if span.end > source.buffer.len() {
        return false;
    }
    Some(span.end)
        == if V::__WIDE {
            scan_wide::<V>(index, source.buffer, span, source.depth())
        } else {
            scan::<V, false>(index, source.cursor(span))
        }
}

/// The view of any message: by the generated pass where it can, and by the table where it must.
///
/// The cold path never sees the index that is being built. That lets the compiler keep a small one
/// in registers, and drop the work for fields that nobody reads.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn open<'a, V: View<'a>>(source: Source<'a>) -> Result<V> {
    let mut index = V::__Index::EMPTY;
    if !try_index::<V>(&mut index, source) {
        index = Node::new(V::__TABLE, source).index_for_view()?;
    }
    V::__opened(source, index)
}

#[cfg(feature = "_registry")]
pub(crate) const fn table_of<M: Message>() -> &'static Table<'static> {
    M::View::__TABLE
}
