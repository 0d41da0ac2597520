//! Where each part of a file stands, and its comments: what becomes its `SourceCodeInfo`.

use std::ops::Range;

use super::tokens::Token;
use super::wire::Writer;

/// One of the [`Locations`] of a file.
#[derive(Clone, Copy)]
pub struct Place(usize);

/// The comments of one declaration.
#[derive(Default)]
pub struct Comments {
    pub leading: Vec<u8>,
    pub trailing: Vec<u8>,
    pub detached: Vec<Vec<u8>>,
}

#[derive(Default)]
pub struct Locations {
    all: Vec<Location>,
    /// The paths, one after another. A path has the field numbers and list positions that lead
    /// from the file's descriptor to the part.
    steps: Vec<u32>,
}

struct Location {
    path: Range<usize>,
    /// The line and column of the start, and those of the end.
    span: [u32; 4],
    comments: Option<Box<Comments>>,
    is_dropped: bool,
}

impl Locations {
    /// Adds the part that `steps` lead to from `parent`, or else from the file.
    pub fn open(&mut self, parent: Option<Place>, steps: &[u32], first: Token) -> Place {
        let path = self.path(parent, steps);
        self.all.push(Location {
            path,
            span: [first.line, first.column, 0, 0],
            comments: None,
            is_dropped: false,
        });
        Place(self.all.len() - 1)
    }

    fn path(&mut self, parent: Option<Place>, steps: &[u32]) -> Range<usize> {
        let start = self.steps.len();
        if let Some(parent) = parent {
            self.steps
                .extend_from_within(self.all[parent.0].path.clone());
        }
        self.steps.extend_from_slice(steps);
        start..self.steps.len()
    }

    pub fn close(&mut self, place: Place, last: Token) {
        let span = &mut self.all[place.0].span;
        (span[2], span[3]) = (last.line, last.end_column);
    }

    pub fn attach(&mut self, place: Place, comments: Comments) {
        if !(comments.leading.is_empty()
            && comments.trailing.is_empty()
            && comments.detached.is_empty())
        {
            self.all[place.0].comments = Some(Box::new(comments));
        }
    }

    /// Lengthens the path of an option, once its field numbers are known.
    pub fn descend(&mut self, place: Place, steps: &[u32]) {
        self.all[place.0].path = self.path(Some(place), steps);
    }

    /// Leaves out a part that the descriptor will not have.
    pub fn drop_place(&mut self, place: Place) {
        self.all[place.0].is_dropped = true;
    }

    /// Writes the fields of a `SourceCodeInfo`.
    pub fn write(&self, out: &mut Writer) {
        for location in self.all.iter().filter(|location| !location.is_dropped) {
            let start = out.open(1);
            out.packed(1, &self.steps[location.path.clone()]);
            match location.span {
                [line, column, end_line, end] if line == end_line => {
                    out.packed(2, &[line, column, end])
                }
                span => out.packed(2, &span),
            }
            if let Some(comments) = &location.comments {
                for (number, text) in [(3, &comments.leading), (4, &comments.trailing)] {
                    if !text.is_empty() {
                        out.bytes(number, text);
                    }
                }
                comments.detached.iter().for_each(|text| out.bytes(6, text));
            }
            out.close(start);
        }
    }
}
