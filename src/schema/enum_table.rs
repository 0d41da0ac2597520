//! The description of an enum, and finding its values.

/// An enum. A derive makes one at compile time, and `reflect` at run time.
#[derive(Clone, Copy, Debug)]
pub struct EnumTable<'s> {
    pub(crate) name: &'s str,
    /// In the order of declaration, aliases after the name that they stand for.
    pub(crate) values: &'s [(&'s str, i32)],
    /// How many values at the start are numbered 0, 1, 2 and so on. These need no search.
    counted: usize,
    /// Positions in `values` in number order, the first of each number. If this is empty, as it is
    /// for a derived enum, searches go through `values`.
    pub(crate) by_number: &'s [u32],
    /// The same in name order, aliases included.
    pub(crate) by_name: &'s [u32],
    /// The same values under their names in JSON, if any has a name of its own there.
    #[cfg_attr(not(feature = "json"), allow(dead_code))]
    pub(crate) json: Option<&'s Self>,
}

impl<'s> EnumTable<'s> {
    /// The table of an enum.
    pub const fn new(name: &'s str, values: &'s [(&'s str, i32)]) -> Self {
        let mut counted = 0;
        while counted < values.len() && values[counted].1 == counted as i32 {
            counted += 1;
        }
        Self {
            name,
            values,
            counted,
            by_number: &[],
            by_name: &[],
            json: None,
        }
    }

    /// The same table, with the one that has its values' names in JSON.
    pub const fn with_json(self, json: &'s Self) -> Self {
        Self {
            json: Some(json),
            ..self
        }
    }

    /// The name under which JSON prints `number`.
    #[cfg(feature = "json")]
    #[inline]
    pub(crate) fn json_name_of(&self, number: i32) -> Option<&'s str> {
        self.json.unwrap_or(self).name_of(number)
    }

    /// The number of a name in JSON or in the schema.
    #[cfg(any(feature = "json", feature = "reflect"))]
    pub(crate) fn number_in_json(&self, name: &str) -> Option<i32> {
        (self.json.and_then(|json| json.number_of(name))).or_else(|| self.number_of(name))
    }

    /// The first name declared for `number`.
    #[inline]
    pub(crate) fn name_of(&self, number: i32) -> Option<&'s str> {
        match usize::try_from(number) {
            Ok(at) if at < self.counted => Some(self.values[at].0),
            _ => Some(self.find(self.by_number, number, |value| value.1)?.0),
        }
    }

    pub(crate) fn number_of(&self, name: &str) -> Option<i32> {
        Some(self.find(self.by_name, name, |value| value.0)?.1)
    }

    /// What `by_number` should be.
    #[cfg(feature = "reflect")]
    pub(crate) fn number_order(&self) -> alloc::vec::Vec<u32> {
        let mut order = alloc::vec::Vec::from_iter(0..self.values.len() as u32);
        order.sort_unstable_by_key(|&at| (self.values[at as usize].1, at));
        order.dedup_by_key(|at| self.values[*at as usize].1);
        order
    }

    fn find<K: Ord>(
        &self,
        order: &[u32],
        wanted: K,
        key: impl Fn((&'s str, i32)) -> K,
    ) -> Option<(&'s str, i32)> {
        if order.is_empty() {
            return (self.values.iter().copied()).find(|&value| key(value) == wanted);
        }
        let value = |at: u32| self.values[at as usize];
        let found = order.binary_search_by_key(&wanted, |&at| key(value(at)));
        Some(value(order[found.ok()?]))
    }
}
