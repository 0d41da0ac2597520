//! Reading a repeated field by position.

use core::cmp::Ordering;
use core::fmt;

use super::repeated::{ItemOf, Repeated};
use crate::encoding::Plain;
use crate::index::Occurrences;
use crate::view::codec::{Checked, Codec, Failure, Readable, ValueOf};
use crate::wire::Span;
use crate::wire::packed::Run;
use crate::{Error, ErrorKind, Result};

/// A repeated field and the offsets of its elements, for string tables and the like.
///
/// `S` holds the offsets: a borrowed slice from [`Repeated::index_in`], or a `Vec`.
///
/// ```
/// use wireview::View;
///
/// #[derive(View)]
/// struct Table<'a> {
///     #[wire(1)]
///     words: &'a [&'a str],
/// }
///
/// let table = TableView::parse(b"\x0a\x01a\x0a\x01b")?;
/// let mut room = [0; 16];
/// let words = table.words().index_in(&mut room)?;
/// assert_eq!(words.get(1), Some(Ok("b")));
/// assert_eq!(words.get(2), None);
/// assert_eq!(words.iter().next_back(), Some(Ok("b")));
/// assert_eq!(words.binary_search(&"b")?, Ok(1));
/// # Ok::<(), wireview::Error>(())
/// ```
pub struct Indexed<'a, T, S, E = Plain> {
    list: Repeated<'a, T, E>,
    offsets: S,
}

impl<'a, T: Readable<'a, E>, E> Repeated<'a, T, E> {
    /// Calls `note` with the position of each element's value.
    fn note_offsets(&self, mut note: impl FnMut(u32) -> Result<()>) -> Result<()> {
        if !T::Codec::IS_NUMBER {
            let mut occurrences = Occurrences::new(self.field.source, self.slot);
            while let Some((mut cursor, first)) = occurrences.enter(self.tag()) {
                note(cursor.pos() as u32)?;
                cursor.value_from(self.tag(), first);
                occurrences.leave(cursor);
            }
            return Ok(());
        }
        for span in self.runs() {
            let (mut run, mut offset) = (Run::new(self.field.source.buffer, span), span.start);
            while let Some(bits) = run.pop(T::Codec::WIRE_TYPE) {
                if T::Codec::admits(bits) {
                    note(offset as u32)?;
                }
                offset = run.span().start;
            }
        }
        Ok(())
    }

    /// Notes where each element lies, in one pass, so that any can be read by position.
    ///
    /// Fails with [`ErrorKind::BufferTooSmall`] if `room` is shorter than [`len`](Self::len).
    pub fn index_in<'r>(&self, room: &'r mut [u32]) -> Result<Indexed<'a, T, &'r [u32], E>> {
        let mut len = 0;
        self.note_offsets(|offset| {
            let full = || {
                self.field
                    .name_field(Error::new(ErrorKind::BufferTooSmall, offset as usize))
            };
            *room.get_mut(len).ok_or_else(full)? = offset;
            len += 1;
            Ok(())
        })?;
        Ok(Indexed {
            list: *self,
            offsets: &room[..len],
        })
    }

    /// As [`index_in`](Self::index_in), with one allocation of four bytes an element.
    #[cfg(feature = "alloc")]
    pub fn indexed(&self) -> Indexed<'a, T, alloc::vec::Vec<u32>, E> {
        let mut offsets = alloc::vec::Vec::with_capacity(self.len());
        let _ = self.note_offsets(|offset| {
            offsets.push(offset);
            Ok(())
        });
        Indexed {
            list: *self,
            offsets,
        }
    }
}

impl<'a, T: Readable<'a, E>, S: AsRef<[u32]>, E> Indexed<'a, T, S, E> {
    /// The element at `position`, found in constant time and then read as the iterator would.
    #[inline]
    pub fn get(&self, position: usize) -> Option<ItemOf<'a, T, E>> {
        let (field, start) = (
            self.list.field,
            *self.offsets.as_ref().get(position)? as usize,
        );
        let mut cursor = field
            .source
            .cursor(Span::new(start, field.source.buffer.len()));
        Some(Failure::output(T::Codec::read(
            field,
            cursor.value(self.list.tag())?,
        )))
    }

    /// Finds `value` in a sorted list, as the method of slices does, by reading log n elements.
    ///
    /// For strings the answer comes in a `Result`, which fails if one of those is malformed.
    pub fn binary_search(
        &self,
        value: &ValueOf<'a, T, E>,
    ) -> Checked<'a, T::Codec, Result<usize, usize>>
    where
        ValueOf<'a, T, E>: Ord,
    {
        self.binary_search_by(|element| {
            <T::Codec as Codec<'a>>::Failure::output(Ok(element.cmp(value)))
        })
    }

    /// As [`binary_search`](Self::binary_search). `compare` says how an element stands to the one
    /// that is sought. For strings and messages it gives a `Result`, whose error ends the search.
    ///
    /// ```
    /// # use wireview::View;
    /// #[derive(View)]
    /// struct Team<'a> { #[wire(1)] users: &'a [User<'a>] }
    ///
    /// #[derive(View)]
    /// struct User<'a> { #[wire(1)] name: &'a str }
    ///
    /// let (team, mut room) = (TeamView::parse(b"\x0a\x03\x0a\x01a\x0a\x03\x0a\x01c")?, [0; 2]);
    /// let users = team.users().index_in(&mut room)?;
    /// assert_eq!(users.binary_search_by(|user| Ok(user.name()?.cmp("b")))?, Err(1));
    /// # Ok::<(), wireview::Error>(())
    /// ```
    pub fn binary_search_by(
        &self,
        mut compare: impl FnMut(ValueOf<'a, T, E>) -> Checked<'a, T::Codec, Ordering>,
    ) -> Checked<'a, T::Codec, Result<usize, usize>> {
        let mut search = || -> Result<_, <T::Codec as Codec<'a>>::Failure> {
            let (mut low, mut high) = (0, self.len());
            loop {
                let middle = low + (high - low) / 2;
                let Some(item) = (low < high).then(|| self.get(middle)).flatten() else {
                    return Ok(Err(low));
                };
                let element = <T::Codec as Codec<'a>>::Failure::result(item)?;
                match <T::Codec as Codec<'a>>::Failure::result(compare(element))? {
                    Ordering::Less => low = middle + 1,
                    Ordering::Equal => return Ok(Ok(middle)),
                    Ordering::Greater => high = middle,
                }
            }
        };
        Failure::output(search())
    }

    pub(super) fn borrowed(&self) -> Indexed<'a, T, &[u32], E> {
        Indexed {
            list: self.list,
            offsets: self.offsets.as_ref(),
        }
    }

    /// How many elements there are.
    pub fn len(&self) -> usize {
        self.offsets.as_ref().len()
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<T, S: Clone, E> Clone for Indexed<'_, T, S, E> {
    fn clone(&self) -> Self {
        Self {
            list: self.list,
            offsets: self.offsets.clone(),
        }
    }
}

impl<T, S: Copy, E> Copy for Indexed<'_, T, S, E> {}

impl<'a, T, S, E> fmt::Debug for Indexed<'a, T, S, E>
where
    Repeated<'a, T, E>: fmt::Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.list.fmt(f)
    }
}
