//! Showing mistakes in their files.

use std::path::Path;

use super::model::{FileId, Item, Pool};
use super::report::Report;
use super::tokens::BYTE_ORDER_MARK;
use crate::Error;

impl Report {
    /// Shows the declaration that the last mistake clashes with.
    pub fn note_other(&mut self, other: &Item) {
        self.note(other.file, other.at, "the other one is here");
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
