//! What `import public` passes on, in a form that takes little room for a chain of any length.
//!
//! A file gets the next number when it is first imported in that way. So all that a file passes on
//! is mostly one range of numbers.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::{FileId, Id, ImportKind, Pool};

/// Some of the files that are passed on.
#[derive(Clone, Default)]
pub struct Passed {
    /// Their numbers, in order.
    ranges: Vec<RangeInclusive<usize>>,
    /// Whether one is lost to a mistake.
    pub lacks_file: bool,
}

#[derive(Default)]
pub struct Exports {
    /// What each file passes on.
    passed: HashMap<FileId, Passed>,
    /// For the item of a file, its number. For a package, those of all the files in it, in order.
    numbers: HashMap<Id, Vec<usize>>,
    count: usize,
}

impl Passed {
    pub fn union<'p>(parts: impl Iterator<Item = &'p Self>) -> Self {
        let mut all = Self::default();
        for part in parts {
            all.ranges.extend_from_slice(&part.ranges);
            all.lacks_file |= part.lacks_file;
        }
        all.ranges.sort_unstable_by_key(|range| *range.start());
        all.ranges.dedup_by(|next, last| {
            let touches = *next.start() <= last.end() + 1;
            if touches {
                *last = *last.start()..=*last.end().max(next.end());
            }
            touches
        });
        all
    }
}

impl Exports {
    /// What a file passes on to those that import it.
    pub fn of(&self, file: FileId) -> Option<&Passed> {
        self.passed.get(&file)
    }

    /// Whether `passed` has the file of this item, or a file in this package.
    pub fn reaches(&self, passed: &Passed, id: Id) -> bool {
        let numbers = self.numbers.get(&id).map_or(&[][..], Vec::as_slice);
        passed.ranges.iter().any(|range| {
            let first = numbers.partition_point(|number| number < range.start());
            numbers
                .get(first)
                .is_some_and(|number| range.contains(number))
        })
    }
}

impl Pool {
    /// Works out what `file` passes on. That must have been done for its imports.
    pub fn note_exports(&mut self, file: FileId) {
        let (exports, mut parts) = (&mut self.exports, Vec::new());
        for import in self.files[file]
            .imports
            .iter()
            .filter(|import| import.kind == ImportKind::Public)
        {
            let Some(imported) = import.file else {
                parts.push(Passed {
                    lacks_file: true,
                    ..Passed::default()
                });
                continue;
            };
            let root = self.files[imported].root();
            if !exports.numbers.contains_key(&root) {
                let outer = |&id: &Id| Some(self.items[id].scope).filter(|&scope| scope != id);
                for id in std::iter::successors(Some(root), outer) {
                    exports.numbers.entry(id).or_default().push(exports.count);
                }
                exports.count += 1;
            }
            let number = exports.numbers[&root][0];
            parts.push(Passed {
                ranges: vec![number..=number],
                lacks_file: false,
            });
            parts.extend(exports.of(imported).cloned());
        }
        if !parts.is_empty() {
            exports.passed.insert(file, Passed::union(parts.iter()));
        }
    }
}
