//! Copying the elements of a repeated field out.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use super::iter::RepeatedIter;
use super::repeated::Repeated;
use crate::index::Occurrences;
use crate::schema::Type;
#[cfg(feature = "alloc")]
use crate::view::codec::{Checked, Failure};
use crate::view::codec::{Codec, Readable, ValueOf};
#[cfg(feature = "alloc")]
use crate::wire::packed;
use crate::{Error, ErrorKind, Result};

impl<'a, T: Readable<'a, E>, E> Repeated<'a, T, E> {
    /// The elements in a new `Vec`, with one allocation.
    ///
    /// Numbers are copied many at a time, which is faster than `collect`. For strings and messages
    /// it gives a `Result`, and fails at the first that is malformed.
    ///
    /// ```
    /// # use wireview::View;
    /// #[derive(View)]
    /// struct Path<'a> {
    ///     #[wire(1, sint)]
    ///     moves: &'a [i32],
    /// }
    ///
    /// let moves = PathView::parse(b"\x0a\x03\x01\x02\x03")?.moves()?;
    /// let mut all = moves.to_vec();
    /// moves.append_to(&mut all);
    /// assert_eq!(all, [-1, 1, -2, -1, 1, -2]);
    /// # Ok::<(), wireview::Error>(())
    /// ```
    #[cfg(feature = "alloc")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn to_vec(&self) -> Checked<'a, T::Codec, Vec<ValueOf<'a, T, E>>> {
        Failure::output(match self.only_run_to_vec() {
            Some(values) => Ok(values),
            None => self.any_to_vec(),
        })
    }

    #[cfg(feature = "alloc")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn only_run_to_vec(&self) -> Option<Vec<ValueOf<'a, T, E>>> {
        let run = self.slot.only_run().filter(|_| T::Codec::IS_NUMBER)?;
        if self.slot.is_absent() {
            return Some(Vec::new());
        }
        let (buffer, packing) = (self.field.source.buffer, RepeatedIter::<T, E>::PACKING);
        packed::copy_out(
            buffer,
            run,
            packing,
            |count| Some(Vec::with_capacity(count)),
            Self::copy_lanes,
        )
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn any_to_vec(self) -> Result<Vec<ValueOf<'a, T, E>>, <T::Codec as Codec<'a>>::Failure> {
        let mut out = Vec::with_capacity(self.len());
        self.copy(&mut out).map(|()| out)
    }

    /// Adds the elements to the end of `out`. It costs and fails as [`to_vec`](Self::to_vec) does, and
    /// on failure `out` has the elements that it had.
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn append_to(&self, out: &mut Vec<ValueOf<'a, T, E>>) -> Checked<'a, T::Codec, ()> {
        let len = out.len();
        Failure::output(self.copy(out).inspect_err(|_| out.truncate(len)))
    }

    /// Copies the elements to the start of `out` with no heap, and gives their count.
    ///
    /// Fails with [`ErrorKind::BufferTooSmall`] if `out` is shorter than [`len`](Self::len), and at
    /// the first string or message that is malformed. `out` may then hold some of the elements.
    ///
    /// ```
    /// # use wireview::View;
    /// #[derive(View)]
    /// struct Row<'a> {
    ///     #[wire(1)]
    ///     cells: &'a [u32],
    /// }
    ///
    /// let (cells, mut room) = (RowView::parse(b"\x0a\x03\x07\x96\x01")?.cells()?, [0; 8]);
    /// let len = cells.copy_to_slice(&mut room)?;
    /// assert_eq!(room[..len], [7, 150]);
    /// assert!(cells.copy_to_slice(&mut room[..1]).is_err());
    /// # Ok::<(), wireview::Error>(())
    /// ```
    #[inline]
    pub fn copy_to_slice(&self, out: &mut [ValueOf<'a, T, E>]) -> Result<usize> {
        let mut len = 0;
        self.copy(&mut Filling { out, len: &mut len })
            .map_err(Into::into)?;
        if len > out.len() {
            let error = Error::new(ErrorKind::BufferTooSmall, self.slot.first_tag());
            return Err(self.field.name_field(error));
        }
        Ok(len)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn copy(
        &self,
        out: &mut impl Extend<ValueOf<'a, T, E>>,
    ) -> Result<(), <T::Codec as Codec<'a>>::Failure> {
        if T::Codec::IS_NUMBER {
            let packing = RepeatedIter::<T, E>::PACKING;
            self.walk()
                .fold_arrays(packing, (), |(), array| Self::copy_lanes(out, array));
            return Ok(());
        }
        let mut occurrences = Occurrences::new(self.field.source, self.slot);
        while let Some(raw) = occurrences.next(self.tag()) {
            out.extend([T::Codec::read(self.field, raw)?]);
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn copy_lanes(out: &mut impl Extend<ValueOf<'a, T, E>>, array: &[u8]) {
        let values = RepeatedIter::<T, E>::PACKING
            .lanes(array)
            .map(T::Codec::read_lane);
        if T::Codec::TYPE == Type::ClosedEnum {
            out.extend(values.flatten());
        } else if let Some(zero) = T::Codec::read_lane(0) {
            // Every lane is a value, and without a filter the length stays known.
            out.extend(values.map(|value| value.unwrap_or(zero)));
        }
    }
}

/// A slice that takes elements while it has room, and counts all of them.
struct Filling<'o, V> {
    out: &'o mut [V],
    len: &'o mut usize,
}

impl<V> Extend<V> for Filling<'_, V> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn extend<I: IntoIterator<Item = V>>(&mut self, values: I) {
        let values = values.into_iter();
        match values.size_hint() {
            (count, Some(most)) if count == most => {
                let room = self.out.get_mut(*self.len..).unwrap_or_default();
                room.iter_mut()
                    .zip(values)
                    .for_each(|(place, value)| *place = value);
                *self.len += count;
            }
            _ => values.for_each(|value| {
                if let Some(place) = self.out.get_mut(*self.len) {
                    *place = value;
                }
                *self.len += 1;
            }),
        }
    }
}
