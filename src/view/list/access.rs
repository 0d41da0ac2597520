//! Single elements of a repeated field, and what generic code needs to read any list.

use super::repeated::{ItemOf, Repeated};
use crate::Result;
use crate::encoding::Plain;
use crate::view::codec::{Codec, Failure, Readable, ValueOf};

/// What a [`Repeated`] or a [`Map`](crate::Map) can hold with the [encoding](crate::encoding) `E`: a
/// number, an enum, `&'a str`, `&'a [u8]` or a view. It is the bound for code that takes any list.
///
/// ```
/// use wireview::{Element, Repeated, Result, View};
///
/// fn largest<'a, T: Element<'a, E> + Ord, E>(list: Repeated<'a, T, E>) -> Result<Option<T>> {
///     list.try_iter().try_fold(None, |most, element| Ok(most.max(Some(element?))))
/// }
///
/// #[derive(View)]
/// struct Row<'a> {
///     #[wire(1, sint)]
///     cells: &'a [i32],
///     #[wire(2)]
///     labels: &'a [&'a str],
/// }
///
/// let row = RowView::parse(b"\x0a\x02\x01\x02\x12\x01b\x12\x01a")?;
/// assert_eq!(largest(row.cells()?)?, Some(1));
/// assert_eq!(largest(row.labels())?, Some("b"));
/// # Ok::<(), wireview::Error>(())
/// ```
pub trait Element<'a, E = Plain>: Readable<'a, E, Codec: Codec<'a, Value = Self>> + Copy {}

impl<'a, T: Readable<'a, E, Codec: Codec<'a, Value = T>> + Copy, E> Element<'a, E> for T {}

impl<'a, T: Readable<'a, E>, E> Repeated<'a, T, E> {
    /// The element at `position`, as the iterator would give it.
    ///
    /// It steps over the elements before it, except in a packed run of fixed-width numbers. Strings
    /// and messages are not checked on the way. For many positions, see [`index_in`](Self::index_in).
    ///
    /// ```
    /// # use wireview::View;
    /// #[derive(View)]
    /// struct Table<'a> {
    ///     #[wire(1)]
    ///     words: &'a [&'a str],
    /// }
    ///
    /// let words = TableView::parse(b"\x0a\x01a\x0a\x01b")?.words();
    /// assert_eq!((words.first(), words.get(1), words.get(2)), (Some(Ok("a")), Some(Ok("b")), None));
    /// # Ok::<(), wireview::Error>(())
    /// ```
    #[inline]
    pub fn get(&self, position: usize) -> Option<ItemOf<'a, T, E>> {
        self.iter().nth(position)
    }

    /// The first element, as the iterator would give it. It costs one step of that.
    #[inline]
    pub fn first(&self) -> Option<ItemOf<'a, T, E>> {
        self.iter().next()
    }

    /// As [`iter`](Self::iter), but numbers and bytes come in a `Result` too, so that generic code
    /// reads every list alike. [`Element`] has an example.
    #[inline]
    pub fn try_iter(
        &self,
    ) -> impl ExactSizeIterator<Item = Result<ValueOf<'a, T, E>>> + Clone + use<'a, T, E> {
        self.iter().map(|item| {
            <T::Codec as Codec<'a>>::Failure::result::<ValueOf<'a, T, E>>(item).map_err(Into::into)
        })
    }
}
