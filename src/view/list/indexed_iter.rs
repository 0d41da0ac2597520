//! Going through an indexed list from either end.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

use super::indexed::Indexed;
use super::repeated::ItemOf;
use crate::encoding::Plain;
use crate::view::codec::Readable;

/// The elements of an [`Indexed`], from either end. Its length and `nth` take constant time.
#[must_use = "an iterator does nothing until it is consumed"]
pub struct IndexedIter<'a, T, S, E = Plain> {
    list: Indexed<'a, T, S, E>,
    positions: Range<usize>,
}

impl<'a, T: Readable<'a, E>, S: AsRef<[u32]>, E> Indexed<'a, T, S, E> {
    /// The elements in wire order, or backwards with `rev`. Each costs what [`get`](Self::get) does.
    pub fn iter(&self) -> IndexedIter<'a, T, &[u32], E> {
        self.borrowed().into_iter()
    }
}

impl<'a, T: Readable<'a, E>, S: AsRef<[u32]>, E> IntoIterator for Indexed<'a, T, S, E> {
    type Item = ItemOf<'a, T, E>;
    type IntoIter = IndexedIter<'a, T, S, E>;

    fn into_iter(self) -> Self::IntoIter {
        IndexedIter {
            positions: 0..self.len(),
            list: self,
        }
    }
}

impl<'a, 'r, T: Readable<'a, E>, S: AsRef<[u32]>, E> IntoIterator for &'r Indexed<'a, T, S, E> {
    type Item = ItemOf<'a, T, E>;
    type IntoIter = IndexedIter<'a, T, &'r [u32], E>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T: Readable<'a, E>, S: AsRef<[u32]>, E> Iterator for IndexedIter<'a, T, S, E> {
    type Item = ItemOf<'a, T, E>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.list.get(self.positions.next()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.positions.size_hint()
    }

    fn count(self) -> usize {
        self.len()
    }

    fn last(mut self) -> Option<Self::Item> {
        self.next_back()
    }

    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        self.list.get(self.positions.nth(n)?)
    }
}

impl<'a, T: Readable<'a, E>, S: AsRef<[u32]>, E> DoubleEndedIterator for IndexedIter<'a, T, S, E> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.list.get(self.positions.next_back()?)
    }

    fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
        self.list.get(self.positions.nth_back(n)?)
    }
}

impl<'a, T: Readable<'a, E>, S: AsRef<[u32]>, E> ExactSizeIterator for IndexedIter<'a, T, S, E> {}

impl<'a, T: Readable<'a, E>, S: AsRef<[u32]>, E> FusedIterator for IndexedIter<'a, T, S, E> {}

impl<T, S: Clone, E> Clone for IndexedIter<'_, T, S, E> {
    fn clone(&self) -> Self {
        Self {
            list: self.list.clone(),
            positions: self.positions.clone(),
        }
    }
}

impl<T, S, E> fmt::Debug for IndexedIter<'_, T, S, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IndexedIter").finish_non_exhaustive()
    }
}
