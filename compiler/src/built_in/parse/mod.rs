//! From tokens to items, by recursive descent.
//!
//! A mistake that leaves the meaning clear is reported, and parsing goes on. After any other the
//! rest of the statement is skipped, and the file takes no part in later stages.

mod comments;
mod cursor;
mod enumeration;
mod field;
mod file;
mod implied;
mod message;
mod option;
mod ranges;
mod service;

use std::mem;

pub use implied::entry_name;

use super::locations::{Comments, Locations, Place};
use super::model::{Edition, FileId, Id, Import, Kind, Pool};
use super::numbers::NAME;
use super::report::Report;
use super::tokens::{self, Token};

/// A statement could not be read, and the reason has been reported.
struct Stop;

type Parsed<T = ()> = Result<T, Stop>;

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    /// Every statement was understood.
    Whole,
    Broken,
    /// The file names an edition that came after those known here.
    LaterEdition,
}

struct Parser<'a> {
    source: &'a [u8],
    tokens: &'a [Token],
    /// The offsets of the mistakes in the tokens, in order.
    bad_tokens: &'a [usize],
    /// The position of the next token, and the offset at which its statement starts.
    next: usize,
    statement_at: usize,
    /// The comments before the statement.
    comments: Comments,
    outcome: Outcome,
    file: FileId,
    edition: Edition,
    imports: Vec<Import>,
    locations: Locations,
    pool: &'a mut Pool,
    report: &'a mut Report,
}

/// A file or a declaration whose body is being read.
struct Block {
    item: Id,
    place: Place,
    /// How many messages it is in, itself included.
    depth: usize,
    /// How many entries each list of its descriptor has so far, by the list's field number.
    lengths: [u32; 16],
}

impl Block {
    fn new(item: Id, place: Place, depth: usize) -> Self {
        Self {
            item,
            place,
            depth,
            lengths: [0; 16],
        }
    }

    /// Adds an entry to a list, and returns the steps that lead to it.
    fn entry(&mut self, list: u32) -> [u32; 2] {
        let length = &mut self.lengths[list as usize];
        *length += 1;
        [list, *length - 1]
    }
}

/// Adds the items of `file` to the pool.
pub fn parse(pool: &mut Pool, file: FileId, report: &mut Report) -> Outcome {
    report.file = file;
    let source = mem::take(&mut pool.files[file].source);
    let (tokens, mut bad_tokens) = tokens::tokens(&source, report);
    bad_tokens.sort_unstable();
    let root = pool.add(Kind::File, String::new(), file, 0, None);
    let mut parser = Parser {
        source: &source,
        tokens: &tokens,
        bad_tokens: &bad_tokens,
        next: 0,
        statement_at: 0,
        comments: Comments::default(),
        outcome: if bad_tokens.is_empty() {
            Outcome::Whole
        } else {
            Outcome::Broken
        },
        file,
        edition: Edition::Proto2,
        imports: Vec::new(),
        locations: Locations::default(),
        pool,
        report,
    };
    parser.file(root);
    let Parser {
        outcome,
        edition,
        imports,
        locations,
        ..
    } = parser;
    let file = &mut pool.files[file];
    (file.source, file.items) = (source, root..pool.items.len());
    (file.edition, file.imports, file.locations) = (edition, imports, locations);
    outcome
}

impl Parser<'_> {
    /// Reads the name of a declaration, and adds it to `parent`.
    fn declare(&mut self, kind: Kind, parent: Id, place: Place) -> Parsed<Id> {
        let first = self.token();
        let name = self.word("a name")?;
        self.mark(place, &[NAME], first);
        Ok(self
            .pool
            .add(kind, name, self.file, first.start, Some(parent)))
    }

    /// Reads braces and, with `statement`, all that is between them. They end the part at `place`.
    fn body(&mut self, place: Place, statement: &mut dyn FnMut(&mut Self) -> Parsed) -> Parsed {
        let brace = self.token().start;
        self.expect_end("{", place)?;
        while !self.eat_end("}", None) {
            if self.is_at_end() {
                let stop = self.unexpected("`}`", "add the `}` that is missing");
                self.report.note(self.file, brace, "this is not closed");
                return Err(stop);
            }
            if statement(self).is_err() {
                self.skip_statement();
            }
        }
        self.close(place);
        Ok(())
    }

    /// Starts a location at the next token.
    fn open(&mut self, parent: Place, steps: &[u32]) -> Place {
        self.locations.open(Some(parent), steps, self.token())
    }

    /// Ends a location at the last token that was read.
    fn close(&mut self, place: Place) {
        self.locations.close(place, self.previous());
    }

    /// Adds a location from `first` to the last token that was read.
    fn mark(&mut self, parent: Place, steps: &[u32], first: Token) {
        self.mark_between(parent, steps, first, self.previous());
    }

    fn mark_between(&mut self, parent: Place, steps: &[u32], first: Token, last: Token) {
        let place = self.locations.open(Some(parent), steps, first);
        self.locations.close(place, last);
    }
}
