//! JSON as a flat list of tokens.
//!
//! Keys come in any order, but fields go out in number order, and the key that says what an `Any`
//! holds may come last. On a tape, looking ahead costs one step for each sibling, however large.
//! `{"a":[1,2]}` is `Object(4) "a" Array(2) 1 2`.

use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, mem};

use crate::convert::Quoted;

/// A scalar, or the start of an array or an object with the number of tokens inside it.
#[derive(Clone, Copy)]
pub(super) enum Token<'t> {
    Null,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Double(f64),
    Str(&'t str),
    Array(usize),
    /// Each key is a `Str` before its value.
    Object(usize),
}

/// A [`Token`] as it is stored. A string is its start and its length, which makes this smaller.
#[derive(Clone, Copy)]
pub(super) enum Cell {
    Null,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Double(f64),
    /// A string that stands in the text as it is.
    InText(usize, u32),
    /// A string among the tape's own copies.
    Copied(usize, u32),
    Array(usize),
    Object(usize),
}

// The documented cost of reading.
const _: () = assert!(size_of::<Cell>() <= 16);

/// The cells lie in blocks of this many. One list that doubled would need up to three times the
/// room of its cells while it moved.
const BLOCK: usize = 4096;

pub(super) struct Tape<'j> {
    text: &'j str,
    copies: String,
    full_blocks: Vec<Vec<Cell>>,
    last_block: Vec<Cell>,
}

impl<'j> Tape<'j> {
    /// An empty tape, which will refer to the strings that are slices of `text` and copy others.
    pub(super) fn new(text: &'j str) -> Self {
        Self {
            text,
            copies: String::new(),
            full_blocks: Vec::new(),
            last_block: Vec::with_capacity(32),
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.full_blocks.len() * BLOCK + self.last_block.len()
    }

    #[inline]
    fn cell(&self, position: usize) -> Cell {
        let block = self.full_blocks.get(position / BLOCK);
        block.unwrap_or(&self.last_block)[position % BLOCK]
    }

    #[inline]
    pub(super) fn get(&self, position: usize) -> Token<'_> {
        match self.cell(position) {
            Cell::Null => Token::Null,
            Cell::Bool(truth) => Token::Bool(truth),
            Cell::Signed(number) => Token::Signed(number),
            Cell::Unsigned(number) => Token::Unsigned(number),
            Cell::Double(number) => Token::Double(number),
            Cell::InText(start, len) => Token::Str(&self.text[start..start + len as usize]),
            Cell::Copied(start, len) => Token::Str(&self.copies[start..start + len as usize]),
            Cell::Array(len) => Token::Array(len),
            Cell::Object(len) => Token::Object(len),
        }
    }

    /// The position after the value that starts at `position`.
    #[inline]
    pub(super) fn end_of(&self, position: usize) -> usize {
        match self.cell(position) {
            Cell::Array(len) | Cell::Object(len) => position + 1 + len,
            _ => position + 1,
        }
    }

    pub(super) fn set(&mut self, position: usize, cell: Cell) {
        let block = self.full_blocks.get_mut(position / BLOCK);
        block.unwrap_or(&mut self.last_block)[position % BLOCK] = cell;
    }

    #[inline]
    pub(super) fn push(&mut self, cell: Cell) {
        if self.last_block.len() == BLOCK {
            self.start_block();
        }
        self.last_block.push(cell);
    }

    /// About how many bytes of the heap it takes.
    #[inline]
    pub(super) fn size(&self) -> usize {
        self.len() * size_of::<Cell>() + self.copies.len()
    }

    #[cold]
    fn start_block(&mut self) {
        let full = mem::replace(&mut self.last_block, Vec::with_capacity(BLOCK));
        self.full_blocks.push(full);
    }

    /// Adds a string, unless it has 4 GiB or more, which no message could hold even as base64.
    #[inline]
    pub(super) fn push_str(&mut self, string: &str) -> Option<()> {
        let len = u32::try_from(string.len()).ok()?;
        let start = string
            .as_ptr()
            .addr()
            .wrapping_sub(self.text.as_ptr().addr());
        if start < self.text.len() {
            self.push(Cell::InText(start, len));
        } else {
            self.push(Cell::Copied(self.copies.len(), len));
            self.copies.push_str(string);
        }
        Some(())
    }

    /// Takes back the last cell, and the copy of its string.
    pub(super) fn pop(&mut self) {
        if self.last_block.is_empty() {
            self.last_block = self.full_blocks.pop().unwrap_or_default();
        }
        if let Some(Cell::Copied(start, _)) = self.last_block.pop() {
            self.copies.truncate(start);
        }
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(truth) => truth.fmt(f),
            Self::Signed(number) => number.fmt(f),
            Self::Unsigned(number) => number.fmt(f),
            Self::Double(number) => write!(f, "{number:?}"),
            Self::Str(text) => Quoted(text).fmt(f),
            Self::Array(_) => f.write_str("an array"),
            Self::Object(_) => f.write_str("an object"),
        }
    }
}
