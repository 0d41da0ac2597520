//! The state of one printing, and what all its parts use.

use alloc::string::String;
use alloc::vec::Vec;

use super::output::Output;
use crate::convert::Entry;
use crate::dynamic::Value;
use crate::index::Slot;
use crate::json::error::{Error, Result};
use crate::json::options::Options;

pub(super) struct Printer<'s, 'a, O> {
    pub(super) options: &'s Options,
    pub(super) out: O,
    /// The indexes of the open messages.
    pub(super) slots: Vec<Slot>,
    /// The entries of the open maps.
    pub(super) entries: Vec<Entry<'a>>,
    /// Room for a string that is put together before it is printed.
    pub(super) scratch: String,
    /// The faults so far, if printing goes on past them.
    pub(super) faults: Option<Vec<Error>>,
}

impl<O> Printer<'_, '_, O> {
    /// Notes a fault if printing goes on past those, and otherwise gives it back.
    pub(super) fn tolerate(&mut self, fault: Error) -> Result<()> {
        let Some(faults) = &mut self.faults else {
            return Err(fault);
        };
        faults.push(fault);
        Ok(())
    }
}

/// What goes before a list or a map.
#[derive(Clone, Copy)]
pub(super) struct Heading<'k> {
    pub(super) key: Option<&'k str>,
    pub(super) shows_empty: bool,
}

impl Heading<'_> {
    /// Prints the key if the collection is to be shown, and says whether it is.
    #[inline]
    pub(super) fn print(self, out: &mut impl Output, is_empty: bool) -> bool {
        let is_shown = self.shows_empty || !is_empty;
        if let (Some(key), true) = (self.key, is_shown) {
            out.key(key);
        }
        is_shown
    }
}

/// The value of a string field, also of one that the wire format does not check.
pub(super) fn text_of<'a>(value: Value<'_, 'a>) -> Result<&'a str> {
    let text = match value {
        Value::Str(text) => Some(text),
        Value::Bytes(bytes) => simdutf8::basic::from_utf8(bytes).ok(),
        _ => None,
    };
    text.ok_or_else(|| Error::data("expected a string of UTF-8, the only kind that JSON can hold"))
}
