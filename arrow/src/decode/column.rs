//! The values of one field, while a batch is being filled.
//!
//! A value is put at its *index*: the row of its message, or its place among all the elements of its list. What lies
//! between is zero, so an absent field costs nothing. Strings and lists keep lengths, which are summed at the end.

use wireview::reflect::EnumType;

use crate::time::Time;

/// The columns of one message lie side by side, in the order of its fields.
#[derive(Clone, Default)]
pub(super) struct Column<'s> {
    pub(super) shape: Shape<'s>,
    pub(super) is_nullable: bool,
    /// Of a list or a map, about how many bytes each element takes, strings aside. Otherwise it is zero.
    pub(super) element_width: u32,
    /// Of a map, the column of its keys.
    pub(super) keys: Option<usize>,
    /// Of a list or a map, the length in each row, and their sum.
    pub(super) lengths: Cells<u32>,
    pub(super) count: usize,
    pub(super) is_set: Cells<bool>,
    /// Numbers of 32 bits, enums, bools, and the lengths of what is in `bytes`.
    pub(super) narrow: Cells<u32>,
    pub(super) wide: Cells<u64>,
    pub(super) bytes: Vec<u8>,
}

#[derive(Clone, Default)]
pub(super) enum Shape<'s> {
    /// The field is not selected.
    #[default]
    Skipped,
    /// A number, a bool or bytes.
    Plain,
    Text,
    EnumName(EnumType<'s>),
    /// A message whose fields have the columns from `first` on. `parts` lists those in use, as they are shown.
    Fields {
        first: usize,
        parts: Box<[usize]>,
    },
    Time(Time),
    Json,
    /// A message as its bytes.
    Wire,
}

impl Column<'_> {
    /// The index for a value in `row`. Adds what a new element takes to `weight`.
    #[inline(always)]
    pub(super) fn place(&mut self, row: usize, weight: &mut usize) -> usize {
        if self.element_width > 0 {
            return self.place_many(row, 1, weight);
        }
        if self.is_nullable {
            *self.is_set.at(row) = true;
        }
        row
    }

    /// The first index for so many elements of a list.
    #[inline(always)]
    pub(super) fn place_many(&mut self, row: usize, count: usize, weight: &mut usize) -> usize {
        *self.lengths.at(row) += count as u32;
        *weight = weight.saturating_add(count.saturating_mul(self.element_width as usize));
        self.count += count;
        self.count - count
    }

    #[inline(always)]
    pub(super) fn put_bytes(&mut self, index: usize, bytes: &[u8], weight: &mut usize) {
        *self.narrow.at(index) = bytes.len() as u32;
        *weight = weight.saturating_add(bytes.len());
        self.bytes.extend_from_slice(bytes);
    }
}

/// Takes back all that the column `id`, and those inside it, have from `row` on.
pub(super) fn truncate(columns: &mut [Column<'_>], id: usize, row: usize) {
    let column = &mut columns[id];
    column.count -= column.lengths.cut(row);
    let index = if column.element_width > 0 {
        column.count
    } else {
        row
    };
    let cut = column.narrow.cut(index);
    column
        .bytes
        .truncate(column.bytes.len().saturating_sub(cut));
    column.is_set.0.truncate(index);
    column.wide.0.truncate(index);
    let (keys, shape) = (column.keys, std::mem::take(&mut column.shape));
    let parts = if let Shape::Fields { parts, .. } = &shape {
        &parts[..]
    } else {
        &[]
    };
    for &inner in keys.iter().chain(parts) {
        truncate(columns, inner, index);
    }
    columns[id].shape = shape;
}

/// An array with zeros wherever nothing was put, also beyond its end.
#[derive(Clone, Default)]
pub(super) struct Cells<T>(Vec<T>);

impl<T: Copy + Default> Cells<T> {
    #[inline(always)]
    pub(super) fn at(&mut self, index: usize) -> &mut T {
        if index >= self.0.len() {
            return self.grow(index);
        }
        &mut self.0[index]
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> T {
        self.0.get(index).copied().unwrap_or_default()
    }

    /// Zeroes a little ahead, which stays in the cache until it is written.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, index: usize) -> &mut T {
        self.0.resize(index + 1 + index.min(512), T::default());
        &mut self.0[index]
    }

    /// Puts `values` from `index` on, where nothing has been put yet.
    #[inline(always)]
    pub(super) fn extend(&mut self, index: usize, values: impl Iterator<Item = T>) {
        self.0.resize(index, T::default());
        self.0.extend(values);
    }

    /// The first `len`. It is then empty, with room for as many.
    pub(super) fn take(&mut self, len: usize) -> Vec<T> {
        let room = Vec::with_capacity(self.0.len() + self.0.len() / 8);
        let mut all = std::mem::replace(&mut self.0, room);
        all.resize(len, T::default());
        all
    }
}

impl Cells<u32> {
    /// Drops those from `index` on, and gives their sum.
    fn cut(&mut self, index: usize) -> usize {
        let cut = self.0.drain(index.min(self.0.len())..);
        cut.fold(0, |sum: usize, cell| sum.saturating_add(cell as usize))
    }
}
