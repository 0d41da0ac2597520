//! Lists that are written from iterators.

use core::cell::Cell;
use core::fmt;

use super::field::{EncodeField, Style};
use super::value::EncodeValue;
use super::{Sink, Step};
use crate::schema::Type;
use crate::{Error, ErrorKind};

/// A list or a map that is written straight from an iterator, with nothing collected.
///
/// The items are values, references to values or, for a map, pairs. They may be wrapped in a
/// [`Result`](crate::Result), and the first error then ends the writing. An [`Abort`](crate::Abort)
/// carries an error of your own out that way. Each encoding runs a clone of the iterator once. For one that cannot be
/// cloned, as when its closure changes a variable, there is [`Iter::once`].
///
/// ```
/// use wireview::{Encode, Iter};
///
/// #[derive(Encode)]
/// struct Squares<I> {
///     #[wire(1)]
///     values: Iter<I>,
/// }
///
/// let squares = Squares { values: Iter((1..4_u32).map(|n| n * n)) };
/// let mut buffer = [0; 8];
/// let len = squares.encode_to_slice(&mut buffer)?;
/// assert_eq!(buffer[..len], [0x0a, 3, 1, 4, 9]);
/// # Ok::<(), wireview::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Iter<I>(pub I);

impl<I> Iter<Once<I>> {
    /// Takes an iterator that cannot be cloned. The message can then be encoded only once, and
    /// [`encoded_len`](crate::Encode::encoded_len) counts as that. A second time fails with [`ErrorKind::IterSpent`].
    ///
    /// ```
    /// use wireview::{Encode, Iter, View, build};
    ///
    /// #[derive(View)]
    /// struct Row {
    ///     #[wire(1)]
    ///     cells: Vec<u32>,
    /// }
    ///
    /// let mut dropped = Vec::new();
    /// let cells = Iter::once((1..5).filter(|&cell| cell % 2 == 0 || { dropped.push(cell); false }));
    /// assert_eq!(build!(Row { cells }).encode_to_vec()?, [0x0a, 2, 2, 4]);
    /// assert_eq!(dropped, [1, 3]);
    /// # Ok::<(), wireview::Error>(())
    /// ```
    pub const fn once(items: I) -> Self {
        Self(Once(Cell::new(Some(items))))
    }
}

/// What [`Iter::once`] keeps its iterator in.
pub struct Once<I>(Cell<Option<I>>);

impl<I> fmt::Debug for Once<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Once").finish_non_exhaustive()
    }
}

/// What an [`Iter`] can hold.
#[diagnostic::on_unimplemented(
    message = "`Iter` needs an iterator that can be cloned, and `{Self}` is none",
    note = "if its closure changes a variable, write `Iter::once(..)` in place of `Iter(..)`"
)]
pub trait Items {
    /// One of them.
    type Item;

    /// `None` if they have been taken.
    fn start(&self) -> Option<impl Iterator<Item = Self::Item>>;
}

#[diagnostic::do_not_recommend]
impl<I: IntoIterator + Clone> Items for I {
    type Item = I::Item;

    #[inline(always)]
    fn start(&self) -> Option<impl Iterator<Item = I::Item>> {
        Some(self.clone().into_iter())
    }
}

impl<I: IntoIterator> Items for Once<I> {
    type Item = I::Item;

    #[inline(always)]
    fn start(&self) -> Option<impl Iterator<Item = I::Item>> {
        self.0.take().map(I::into_iter)
    }
}

#[diagnostic::do_not_recommend]
impl<I: Items<Item: EncodeValue<E>>, E> EncodeField<E> for Iter<I> {
    const TYPE: Type = <I::Item as EncodeValue<E>>::TYPE;
    const IS_LIST: bool = true;

    #[inline]
    fn write<S: Sink>(&self, number: u32, style: Style, sink: &mut S) -> Step {
        let is_packed = <Self as EncodeField<E>>::TYPE.is_number() && !style.unpacked;
        sink.once()?;
        let Some(values) = self.0.start() else {
            return Err(sink.fail(Error::new(ErrorKind::IterSpent, 0)));
        };
        let mut run = None;
        for value in values {
            if is_packed {
                if run.is_none() {
                    run = Some(sink.open(number)?);
                }
                value.write_element(sink)?;
            } else {
                value.write(number, sink)?;
            }
            sink.check()?;
        }
        run.map_or(Ok(()), |mark| sink.close(mark))
    }
}
