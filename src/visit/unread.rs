//! A message that nothing has read yet, and the trait of those that can be visited.

use core::fmt;
use core::marker::PhantomData;

use crate::source::Source;
use crate::view::{Message, ViewOf, open};
use crate::wire::Raw;
use crate::{Limits, Result};

/// A message that the visitor `V` can read. Implement it with [`#[derive(Visit)]`](macro@crate::Visit).
#[diagnostic::on_unimplemented(
    message = "`{V}` cannot visit `{Self}`",
    note = "the message needs `#[derive(wireview::Visit)]`, and `{V}` an impl of the visitor trait \
            of that message and of each of its oneofs"
)]
pub trait Visit<'a, V: ?Sized> {
    /// The parts of an `Unread` come one by one, and so in registers.
    #[doc(hidden)]
    fn __pass(buffer: &'a [u8], payload: Raw, depth: u16, visitor: &mut V) -> Result<()>;
}

/// The bytes of a message of type `M`, of which nothing has been read or checked.
///
/// [`visit`](Self::visit) it to get every field, take a [`view`](Self::view) to get a few, or drop it
/// to skip it. It is `Copy`, and may be kept for later.
///
/// ```
/// use wireview::{Result, Unread, View, Visit};
///
/// #[derive(View, Visit)]
/// struct Node<'a> {
///     #[wire(1)]
///     weight: u64,
///     #[wire(2)]
///     kids: &'a [Node<'a>],
/// }
///
/// struct Total(u64);
///
/// impl<'a> NodeVisitor<'a> for Total {
///     fn weight(&mut self, weight: u64) -> Result<()> {
///         self.0 += weight;
///         Ok(())
///     }
///     fn kids(&mut self, kid: Unread<'a, Node>) -> Result<()> {
///         kid.visit(self)
///     }
/// }
///
/// let mut total = Total(0);
/// Unread::<Node>::new(b"\x08\x01\x12\x02\x08\x02")?.visit(&mut total)?;
/// assert_eq!(total.0, 3);
/// # Ok::<(), wireview::Error>(())
/// ```
pub struct Unread<'a, M> {
    buffer: &'a [u8],
    payload: Raw,
    /// How many levels may still lie below it.
    depth: u16,
    message: PhantomData<fn() -> M>,
}

impl<'a, M> Unread<'a, M> {
    /// The message that fills `buffer`. Fails only if that has 2 GiB or more.
    #[inline]
    pub fn new(buffer: &'a [u8]) -> Result<Self> {
        Self::new_with(buffer, Limits::new())
    }

    /// As [`new`](Self::new), with other limits. Nested messages inherit them.
    #[inline]
    pub fn new_with(buffer: &'a [u8], limits: Limits) -> Result<Self> {
        let depth = Source::root(buffer, limits)?.depth();
        Ok(Self::at(
            buffer,
            Raw::payload(0, buffer.len() as u32),
            depth,
        ))
    }

    #[inline(always)]
    pub(super) fn at(buffer: &'a [u8], payload: Raw, depth: u16) -> Self {
        Self {
            buffer,
            payload,
            depth,
            message: PhantomData,
        }
    }

    /// Calls a method of `visitor` for each value of the message's own fields, in wire order.
    ///
    /// It fails if those fields are malformed, if a required one is absent, if a method fails, and with
    /// [`OccursAgain`](crate::ErrorKind::OccursAgain) at the second value of a singular field or a oneof.
    /// **Methods may have run by then,** so act on what they have gathered only after it succeeds.
    #[inline(always)]
    pub fn visit<V: ?Sized>(self, visitor: &mut V) -> Result<()>
    where
        M: Visit<'a, V>,
    {
        M::__pass(self.buffer, self.payload, self.depth, visitor)
    }

    /// Its view. It costs and fails as [`View::parse`](crate::View::parse) does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn view(self) -> Result<ViewOf<'a, M>>
    where
        M: Message,
    {
        open(Source::contiguous(self.buffer, self.payload, self.depth))
    }

    /// The same bytes as another type, such as the struct of their extensions.
    #[inline]
    pub fn cast<N>(self) -> Unread<'a, N> {
        Unread::at(self.buffer, self.payload, self.depth)
    }

    /// The bytes of the message.
    #[inline]
    pub fn as_bytes(self) -> &'a [u8] {
        self.payload.span().of(self.buffer)
    }
}

impl<M> Clone for Unread<'_, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M> Copy for Unread<'_, M> {}

/// Shows only the length, since the bytes may hold secrets.
impl<M> fmt::Debug for Unread<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Unread([{} bytes])", self.as_bytes().len())
    }
}
