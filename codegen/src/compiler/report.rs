//! The mistakes that have been found, and how they are shown.

use std::collections::HashSet;
use std::path::Path;

use super::model::{FileId, Item, Pool};
use super::tokens::BYTE_ORDER_MARK;
use crate::Error;

/// How many mistakes are shown. The others are only counted.
const MAX_SHOWN: usize = 50;

#[derive(Default)]
pub struct Report {
    /// The file in which new mistakes are.
    pub file: FileId,
    problems: Vec<Problem>,
    /// Where mistakes have been found. A second one at the same place follows from the first.
    places: HashSet<(FileId, usize)>,
    /// Whether the last mistake is the last of `problems`.
    was_kept: bool,
}

struct Problem {
    file: FileId,
    at: usize,
    message: String,
    fix: String,
    note: Option<(FileId, usize, &'static str)>,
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

    /// Shows the declaration that the last mistake clashes with.
    pub fn note_other(&mut self, other: &Item) {
        self.note(other.file, other.at, "the other one is here");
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

    pub fn into_error(mut self, pool: &Pool) -> Error {
        self.problems
            .sort_unstable_by_key(|problem| (problem.file, problem.at));
        let mut lines = Vec::new();
        for problem in &self.problems {
            lines.push(show(pool, problem.file, problem.at, &problem.message));
            lines.push(Error::new(format_args!(" help: {}", problem.fix)));
            if let Some((file, at, note)) = problem.note {
                lines.push(show(pool, file, at, &format!("note: {note}")));
            }
        }
        let hidden = self.places.len() - self.problems.len();
        if hidden > 0 {
            lines.push(Error::new(format_args!("and {hidden} more")));
        }
        Error::joined(lines)
    }
}

fn show(pool: &Pool, file: FileId, at: usize, message: &str) -> Error {
    let file = &pool.files[file];
    let text = |bytes: &[u8]| {
        String::from_utf8_lossy(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)).into_owned()
    };
    let before = text(&file.source[..at]);
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
    let path = file.path.as_deref().unwrap_or(Path::new(&file.name));
    Error::at(path, &text(&file.source), line, column, message)
}
