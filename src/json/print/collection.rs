//! Printing lists and maps.
//!
//! Either may occur on the wire and still be empty: a packed run can have no elements, and the
//! undeclared numbers of a closed enum do not count.

use core::fmt::Write;
use core::iter;

use super::output::Output;
use super::printer::{Heading, Printer, text_of};
use crate::convert::Key;
use crate::dynamic::{Node, Value};
use crate::index::{ListWalk, Occurrences, Slot};
use crate::json::error::Result;
use crate::schema::{Field, Label, Type};
use crate::wire::packed::Packing;
use crate::wire::{self, LEN, Raw};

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
            self.gather(node, field, slot)?;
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

    /// Puts the entries of a map on the stack, in wire order.
    fn gather(&mut self, node: Node<'s, 'a>, field: &Field, slot: Slot) -> Result<()> {
        let mut occurrences = Occurrences::new(node.source, slot.list());
        while let Some(raw) = occurrences.next(wire::tag(field.number, LEN)) {
            let Some((key, _)) = node.nested(field, raw.into())?.entry()? else {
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
            self.entries
                .push((key, raw.span().start as u32, raw.span().len() as u32));
        }
        Ok(())
    }

    /// Takes the entries from `base` up off the stack, and prints the last of each key.
    #[inline(never)]
    fn map(&mut self, node: Node<'s, 'a>, field: &Field, base: usize) -> Result<()> {
        // Equal keys are sorted by their position, and so stay in wire order.
        self.entries[base..].sort_unstable();
        self.out.open_object();
        for at in base..self.entries.len() {
            let (key, start, len) = self.entries[at];
            if self.entries.get(at + 1).is_some_and(|next| next.0 == key) {
                continue;
            }
            let entry = node.nested(field, Raw::payload(start, len).into())?;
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
