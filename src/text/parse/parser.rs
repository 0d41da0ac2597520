//! The state of one conversion. `message`, `name` and `field` hold its steps.

use alloc::vec::Vec;
use std::collections::HashMap;

use super::scanner::Scanner;
use crate::index::Slot;
use crate::schema::Field;
use crate::text::options::Options;

pub(super) struct Parser<'s, 't> {
    pub(super) options: &'s Options,
    pub(super) scanner: Scanner<'t>,
    /// The positions of the fields of each wide message met so far, by the address of its fields.
    pub(super) wide: HashMap<*const Field<'s>, HashMap<&'s str, usize>>,
    /// An index for each open message, of which only the marks of presence are used.
    pub(super) slots: Vec<Slot>,
    /// Whether all fields so far came in number order.
    pub(super) is_ordered: bool,
    /// Whether the value that was just read leaves its field as if it had not been given.
    pub(super) is_absent: bool,
    /// Room for a string with escapes.
    pub(super) scratch: Vec<u8>,
}

impl<'s, 't> Parser<'s, 't> {
    pub(super) fn new(options: &'s Options, text: &'t str) -> Self {
        Self {
            options,
            scanner: Scanner::new(text),
            wide: HashMap::new(),
            slots: Vec::new(),
            is_ordered: true,
            is_absent: false,
            scratch: Vec::new(),
        }
    }
}
