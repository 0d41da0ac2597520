//! Sorting the entries of a `build!` by field number, at compile time.
//!
//! An entry's *key* is its field number, or the lowest number of its oneof.

/// The numbers of a tree of entries, in the order in which they were given.
pub enum Numbers {
    /// No entry.
    Empty,
    /// One entry: a field's number, or those of a oneof in rising order.
    Entry(&'static [u32]),
    /// Two trees.
    Pair(&'static Numbers, &'static Numbers),
}

impl Numbers {
    /// The key of the entry that, after sorting, stands where the entry with `key` was given.
    pub(super) const fn sorted_in_place_of(&self, key: u32) -> u32 {
        let (place, _) = self.place_of(key);
        if self.count_below(key) == place {
            return key;
        }
        // The wanted key is the highest number with no more than `place` keys below it.
        let (mut low, mut high) = (0, self.highest_key());
        while low < high {
            let middle = low + (high - low).div_ceil(2);
            if self.count_below(middle) <= place {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        low
    }

    /// Whether some entry of `all` lies between the members of a oneof in `self`. The order then
    /// depends on which member is set.
    pub(super) const fn is_interleaved(&self, all: &Self) -> bool {
        match *self {
            Self::Entry(&[first, .., last]) => all.count_below(last) > all.count_below(first + 1),
            Self::Empty | Self::Entry(_) => false,
            Self::Pair(left, right) => left.is_interleaved(all) || right.is_interleaved(all),
        }
    }

    /// How many entries come before the one with `key`, and whether there is one.
    const fn place_of(&self, key: u32) -> (usize, bool) {
        match *self {
            Self::Empty => (0, false),
            Self::Entry(numbers) if numbers[0] == key => (0, true),
            Self::Entry(_) => (1, false),
            Self::Pair(left, right) => match left.place_of(key) {
                (place, true) => (place, true),
                (passed, false) => {
                    let (place, is_found) = right.place_of(key);
                    (passed + place, is_found)
                }
            },
        }
    }

    const fn count_below(&self, bound: u32) -> usize {
        match *self {
            Self::Empty => 0,
            Self::Entry(numbers) => (numbers[0] < bound) as usize,
            Self::Pair(left, right) => left.count_below(bound) + right.count_below(bound),
        }
    }

    const fn highest_key(&self) -> u32 {
        match *self {
            Self::Empty => 0,
            Self::Entry(numbers) => numbers[0],
            Self::Pair(left, right) => {
                let (left, right) = (left.highest_key(), right.highest_key());
                if left > right { left } else { right }
            }
        }
    }
}
