//! Printing lists and maps.
//!
//! Either may occur on the wire and still be empty: a packed run can have no elements, and the
//! undeclared numbers of a closed enum do not count.

use core::fmt::Write;

use super::{Output, Printer, text_of};
use crate::dynamic::{Node, Occurrences, Value};
use crate::json::Result;
use crate::json::key::Key;
use crate::schema::{Field, Label};
use crate::wire::LEN;

impl<'s, 'a, O: Output> Printer<'s, 'a, O> {
    /// Prints a list or a map if `introduce`, which is told whether it is empty, says so.
    #[inline(never)]
    pub(super) fn collection(
        &mut self,
        node: Node<'s, 'a>,
        field: &'s Field,
        slot: u64,
        introduce: impl FnOnce(&mut O, bool) -> bool,
    ) -> Result<()> {
        if field.label == Label::Map {
            let base = self.entries.len();
            self.gather(node, field, slot)?;
            if introduce(&mut self.out, self.entries.len() == base) {
                self.map(node, field, base)?;
            }
            return Ok(());
        }
        let mut elements = node.elements(field, slot);
        let mut next = elements.next();
        if !introduce(&mut self.out, next.is_none()) {
            return Ok(());
        }
        self.out.open_array();
        let mut count = 0_usize;
        while let Some(element) = next {
            self.out.element();
            self.value(node.schema, field, element?)
                .map_err(|error| error.at(count))?;
            count += 1;
            next = elements.next();
        }
        self.out.close_array();
        Ok(())
    }

    /// Puts the entries of a map on the stack, in wire order.
    fn gather(&mut self, node: Node<'s, 'a>, field: &Field, slot: u64) -> Result<()> {
        let mut occurrences = Occurrences::new(node.source, slot);
        while let Some(span) = occurrences.next_payload(field.number, LEN) {
            let Some((key, _)) = node.nested(field, span.pack())?.entry()? else {
                continue;
            };
            let key = match key {
                Value::Bool(truth) => Key::Bool(truth),
                Value::I32(number) => Key::Signed(number.into()),
                Value::I64(number) => Key::Signed(number),
                Value::U32(number) => Key::Unsigned(number.into()),
                Value::U64(number) => Key::Unsigned(number),
                other => Key::Str(text_of(other)?),
            };
            self.entries.push((key, span.pack()));
        }
        Ok(())
    }

    /// Takes the entries from `base` up off the stack, and prints the last of each key.
    #[inline(never)]
    fn map(&mut self, node: Node<'s, 'a>, field: &Field, base: usize) -> Result<()> {
        // A packed span has its end in the high bits, so equal keys stay in wire order.
        self.entries[base..].sort_unstable();
        self.out.open_object();
        for at in base..self.entries.len() {
            let (key, span) = self.entries[at];
            if self.entries.get(at + 1).is_some_and(|next| next.0 == key) {
                continue;
            }
            let entry = node.nested(field, span)?;
            let (Some((_, value)), [_, value_field]) = (entry.entry()?, entry.schema.fields())
            else {
                continue;
            };
            if let Key::Str(text) = key {
                self.out.key(text);
            } else {
                self.scratch.clear();
                // A `String` takes whatever is written.
                let _ = write!(self.scratch, "{key}");
                self.out.key(&self.scratch);
            }
            self.value(entry.schema, value_field, value)
                .map_err(|error| error.at(key))?;
        }
        self.out.close_object();
        self.entries.truncate(base);
        Ok(())
    }
}
