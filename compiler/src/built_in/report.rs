//! The mistakes that have been found.

use std::collections::HashSet;

/// A position in the files of the pool.
pub type FileId = usize;

/// How many mistakes are shown. The others are only counted.
const MAX_SHOWN: usize = 50;

#[derive(Default)]
pub struct Report {
    /// The file in which new mistakes are.
    pub file: FileId,
    pub(super) problems: Vec<Problem>,
    /// Where mistakes have been found. A second one at the same place follows from the first.
    pub(super) places: HashSet<(FileId, usize)>,
    /// Whether the last mistake is the last of `problems`.
    was_kept: bool,
}

pub(super) struct Problem {
    pub file: FileId,
    pub at: usize,
    pub message: String,
    pub fix: String,
    pub note: Option<(FileId, usize, &'static str)>,
}

impl Report {
    /// Adds a mistake at the offset `at`, with what would most likely mend it.
    pub fn add(&mut self, at: usize, message: &str, fix: &str) -> &mut Self {
        self.was_kept = !self.is_full() & self.places.insert((self.file, at));
        if self.was_kept {
            self.problems.push(Problem {
                file: self.file,
                at,
                message: message.into(),
                fix: fix.into(),
                note: None,
            });
        }
        self
    }

    /// Leaves out a mistake that follows from another, and so the note on it.
    pub fn pass_over(&mut self) {
        self.was_kept = false;
    }

    /// Shows a second place, in `file`, below the last mistake.
    pub fn note(&mut self, file: FileId, at: usize, note: &'static str) {
        if let Some(problem) = self.problems.last_mut().filter(|_| self.was_kept) {
            problem.note = Some((file, at, note));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Whether further mistakes are not shown, so that no fix need be sought for them.
    pub fn is_full(&self) -> bool {
        self.problems.len() >= MAX_SHOWN
    }

    pub fn has_mistake_at(&self, at: usize) -> bool {
        self.places.contains(&(self.file, at))
    }
}
