//! Printing lists and maps.
//!
//! Either may occur on the wire and still be empty: a packed run can have no elements, and the
//! undeclared numbers of a closed enum do not count.

use core::fmt::Write;
use core::iter;

use super::{Output, Printer, text_of};
use crate::dynamic::{Node, Occurrences, Value};
use crate::json::Result;
use crate::json::key::Key;
use crate::schema::{Field, Label, Type};
use crate::wire::packed::Run;
use crate::wire::{LEN, VARINT};

/// What goes before a list or a map.
#[derive(Clone, Copy)]
pub(super) struct Heading<'k> {
    pub(super) key: Option<&'k str>,
    pub(super) shows_empty: bool,
}

impl Heading<'_> {
    /// Prints the key if the collection is to be shown, and says whether it is.
    #[inline]
    fn print(self, out: &mut impl Output, is_empty: bool) -> bool {
        let is_shown = self.shows_empty || !is_empty;
        if let (Some(key), true) = (self.key, is_shown) {
            out.key(key);
        }
        is_shown
    }
}

impl<'s, 'a, O: Output> Printer<'s, 'a, O> {
    /// Prints a list or a map, unless it is empty and `heading` does not show those.
    #[inline(never)]
    pub(super) fn collection(
        &mut self,
        node: Node<'s, 'a>,
        field: &'s Field,
        slot: u64,
        heading: Heading<'_>,
    ) -> Result<()> {
        if field.label == Label::Map {
            let base = self.entries.len();
            self.gather(node, field, slot)?;
            let is_shown = heading.print(&mut self.out, self.entries.len() == base);
            return if is_shown {
                self.map(node, field, base)
            } else {
                Ok(())
            };
        }
        let mut occurrences = Occurrences::new(node.source, slot);
        // These two make the longest lists, so they get a loop that asks no more about the type.
        if let Type::Int32 | Type::Uint32 = field.ty {
            let runs = iter::from_fn(|| occurrences.next_run(field.number, VARINT));
            let numbers = runs.flat_map(|(span, _)| {
                let mut run = Run::new(node.source.buffer, span);
                iter::from_fn(move || run.pop(VARINT))
            });
            let is_signed = field.ty == Type::Int32;
            return self.array(heading, numbers, |this, bits| {
                this.out.signed(if is_signed {
                    (bits as i32).into()
                } else {
                    (bits as u32).into()
                });
                this.out.relieve()
            });
        }
        if field.ty.is_message() {
            let spans =
                iter::from_fn(|| occurrences.next_payload(field.number, field.ty.wire_type()));
            return self.array(heading, spans, |this, span| {
                this.message(node.nested(field, span.pack())?)?;
                this.out.relieve()
            });
        }
        self.array(heading, node.elements(field, slot), |this, value| {
            this.value(node.message_type, field, value?)
        })
    }

    #[inline]
    fn array<T>(
        &mut self,
        heading: Heading<'_>,
        elements: impl Iterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        let mut count = 0_usize;
        for element in elements {
            if count == 0 {
                heading.print(&mut self.out, false);
                self.out.open_array();
            }
            self.out.element();
            print(self, element).map_err(|error| error.at(count))?;
            count += 1;
        }
        if count == 0 {
            if !heading.print(&mut self.out, true) {
                return Ok(());
            }
            self.out.open_array();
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
            let (Some((_, value)), [_, value_field]) =
                (entry.entry()?, entry.message_type.fields())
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
            self.value(entry.message_type, value_field, value)
                .map_err(|error| error.at(key))?;
        }
        self.out.close_object();
        self.entries.truncate(base);
        Ok(())
    }
}
