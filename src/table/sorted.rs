//! Putting items in order, with no heap where that is possible or cheap.
//!
//! One pass over the items keeps the smallest few in an array, and further passes find the next few.
//! That is quadratic, so it serves only if there are not many, or if there is no heap. Items that
//! are in order already, as most writers leave them, are simply gone through a second time.

/// How many items one pass finds.
pub(super) const BATCH: usize = 32;

/// The items of `I` in ascending order. No two may be equal.
pub(super) struct Sorted<I: Iterator> {
    all: I,
    way: Way<I::Item>,
}

enum Way<T> {
    InOrder,
    Batches(Batch<T>),
    #[cfg(feature = "alloc")]
    Heap(alloc::vec::IntoIter<T>),
}

struct Batch<T> {
    items: [T; BATCH],
    len: usize,
    /// How many of them have been given.
    given: usize,
    /// How many of all the items are still to be given.
    left: usize,
}

impl<T: Copy + Ord> Batch<T> {
    /// Keeps an item if it is among the smallest so far.
    fn offer(&mut self, item: T) {
        let at = self.items[..self.len].partition_point(|kept| *kept < item);
        if at < BATCH {
            self.len = BATCH.min(self.len + 1);
            self.items.copy_within(at..self.len - 1, at + 1);
            self.items[at] = item;
        }
    }
}

impl<I: Iterator<Item: Copy + Default + Ord> + Clone> Sorted<I> {
    /// If there is a heap, it is used for more than `most_without_heap` items that are out of order.
    #[inline(never)]
    #[cfg_attr(not(feature = "alloc"), allow(unused_variables))]
    pub(super) fn new(all: I, most_without_heap: usize) -> Self {
        let mut batch = Batch {
            items: [I::Item::default(); BATCH],
            len: 0,
            given: 0,
            left: 0,
        };
        let (mut previous, mut is_in_order) = (None, true);
        for item in all.clone() {
            is_in_order &= previous.replace(item) < Some(item);
            batch.left += 1;
            if batch.len < BATCH || !is_in_order {
                batch.offer(item);
            }
        }
        let way = match batch.left {
            count if count > BATCH && is_in_order => Way::InOrder,
            #[cfg(feature = "alloc")]
            count if count > most_without_heap => {
                let mut items = alloc::vec::Vec::with_capacity(count);
                items.extend(all.clone());
                items.sort_unstable();
                Way::Heap(items.into_iter())
            }
            _ => Way::Batches(batch),
        };
        Self { all, way }
    }
}

impl<I: Iterator<Item: Copy + Ord> + Clone> Iterator for Sorted<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        let batch = match &mut self.way {
            Way::InOrder => return self.all.next(),
            #[cfg(feature = "alloc")]
            Way::Heap(items) => return items.next(),
            Way::Batches(batch) => batch,
        };
        batch.left = batch.left.checked_sub(1)?;
        if batch.given == BATCH {
            let last = batch.items[BATCH - 1];
            (batch.len, batch.given) = (0, 0);
            let further = self.all.clone().filter(|item| *item > last);
            further.for_each(|item| batch.offer(item));
        }
        batch.given += 1;
        Some(batch.items[batch.given - 1])
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::Sorted;

    #[test]
    fn every_way_gives_the_items_in_order() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in (0..100).chain([127, 128, 129]) {
            for in_order in [0, count / 2, count] {
                let mut items = Vec::from_iter(0..count);
                rng.shuffle(&mut items);
                items[..in_order].sort_unstable();
                for most_without_heap in [0, usize::MAX] {
                    assert!(Sorted::new(items.iter().copied(), most_without_heap).eq(0..count));
                }
            }
        }
    }
}
