//! Printing lists and maps.
//!
//! Either may occur on the wire and still be empty: a packed run can have no elements, and the
//! undeclared numbers of a closed enum do not count.

use core::fmt::Write;
use core::iter;

use super::output::Output;
use super::printer::{Heading, Printer, text_of};
use crate::convert::{Key, sort_entries};
use crate::dynamic::{Node, Value};
use crate::index::{ListWalk, Occurrences, Slot};
use crate::json::error::Result;
use crate::schema::{Field, Label, Type};
use crate::wire::packed::Packing;
use crate::wire::{self};

impl<'s, 'a, O: Output> Printer<'s, 'a, O> {
    /// Prints a list or a map, unless it is empty and `heading` does not show those.
    #[inline(never)]
    pub(super) fn collection(
        &mut self,
        node: Node<'s, 'a>,
        field: &'s Field<'s>,
        slot: Slot,
        heading: Heading<'_>,
    ) -> Result<()> {
        if field.label == Label::Map {
            let base = self.entries.len();
            sort_entries(node, field, slot, &mut self.entries)?;
            let is_shown = heading.print(&mut self.out, self.entries.len() == base);
            return if is_shown {
                self.map(node, field, base)
            } else {
                Ok(())
            };
        }
        if field.ty.is_number() {
            return self.numbers(node, field, slot, heading);
        }
        let (mut occurrences, tag) = (
            Occurrences::new(node.source, slot.list()),
            wire::tag(field.number, field.ty.wire_type()),
        );
        self.array(
            heading,
            iter::from_fn(|| occurrences.next(tag)),
            |this, raw| {
                if !field.ty.is_message() {
                    return this.value(node.message_type, field, node.value(field, raw.into())?);
                }
                this.message(node.nested(field, raw.into())?)?;
                this.out.relieve()
            },
        )
    }

    /// Out of line, so that the room for decoded varints is not on the stack of every level.
    #[inline(never)]
    fn numbers(
        &mut self,
        node: Node<'s, 'a>,
        field: &'s Field<'s>,
        slot: Slot,
        heading: Heading<'_>,
    ) -> Result<()> {
        let packing = field.ty.packing();
        let mut numbers = ListWalk::of_numbers(
            node.source,
            slot.list(),
            wire::tag(field.number, field.ty.wire_type()),
        );
        // These two make the longest lists, so they get a loop that asks no more about the type.
        if let Type::Int32 | Type::Uint32 = field.ty {
            let is_signed = field.ty == Type::Int32;
            return self.array(
                heading,
                iter::from_fn(|| numbers.next_lane(Packing::Varint32)),
                |this, lane| {
                    this.out.signed(if is_signed {
                        (lane as i32).into()
                    } else {
                        lane as i64
                    });
                    this.out.relieve()
                },
            );
        }
        let lanes = iter::from_fn(|| numbers.next_lane(packing));
        let known = lanes.filter(|&lane| node.message_type.admits(field, lane));
        self.array(heading, known, |this, lane| {
            this.value(node.message_type, field, Value::from_lane(field.ty, lane))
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

    /// Takes the entries from `base` up off the stack, and prints them.
    #[inline(never)]
    fn map(&mut self, node: Node<'s, 'a>, field: &Field, base: usize) -> Result<()> {
        self.out.open_object();
        for at in base..self.entries.len() {
            let key = self.entries[at].key;
            let entry = node.nested(field, self.entries[at].slot())?;
            let (Some((_, value)), [_, value_field]) =
                (entry.entry()?, entry.message_type.fields())
            else {
                continue;
            };
            if let Key::Str(text) = key {
                self.out.key(text);
            } else if let Key::Bytes(bytes) = key {
                self.out.key(text_of(Value::Bytes(bytes))?);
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
