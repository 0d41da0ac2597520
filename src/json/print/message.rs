//! Printing the fields of a message.

use super::output::Output;
use super::printer::{Heading, Printer};
use crate::dynamic::Node;
use crate::index::Slot;
use crate::json::error::Result;
use crate::json::special::Special;
use crate::json::types::require_names;
use crate::schema::{Field, Label};

impl<'s, 'a, O: Output> Printer<'s, 'a, O> {
    pub(super) fn message(&mut self, node: Node<'s, 'a>) -> Result<()> {
        if let Some(special) = Special::of(node.message_type) {
            return self.special(node, special);
        }
        self.out.open_object();
        self.members(node)?;
        self.out.close_object();
        Ok(())
    }

    /// The fields and the extensions of a message, without its braces.
    #[inline]
    pub(super) fn members(&mut self, node: Node<'s, 'a>) -> Result<()> {
        require_names(node.message_type)?;
        let options = self.options;
        self.indexed(node, |this, base, mut left| {
            // Counting down spares the fields after the last one that is there.
            for field in node.message_type.fields() {
                if left == 0 && !options.defaults {
                    break;
                }
                let slot = Node::slot(&this.slots[base..], field);
                let shows_default = options.defaults && has_default(field);
                if slot.is_none() && !shows_default {
                    continue;
                }
                left -= usize::from(slot.is_some());
                let name = if options.proto_names {
                    field.names.field
                } else {
                    field.json_name
                };
                this.member(
                    node,
                    field,
                    slot.unwrap_or(Slot::EMPTY),
                    name,
                    shows_default,
                )
                .map_err(|error| error.within(name))?;
            }
            Ok(())
        })
    }

    /// Runs `print` with the message's index on the stack, and tells it where that starts and how
    /// many fields are present.
    #[inline]
    pub(super) fn indexed(
        &mut self,
        node: Node<'s, 'a>,
        print: impl FnOnce(&mut Self, usize, usize) -> Result<()>,
    ) -> Result<()> {
        let base = self.slots.len();
        self.slots
            .resize(base + node.message_type.slots(), Slot::EMPTY);
        let present = match node.index(&mut self.slots[base..]) {
            Ok(present) => present,
            Err(error) => self.tolerate(error.into()).map(|()| usize::MAX)?,
        };
        print(self, base, present)?;
        self.slots.truncate(base);
        Ok(())
    }

    /// One field with its key, unless it holds nothing to show.
    #[inline]
    fn member(
        &mut self,
        node: Node<'s, 'a>,
        field: &'s Field<'s>,
        slot: Slot,
        name: &str,
        shows_default: bool,
    ) -> Result<()> {
        if field.label.is_list() {
            return self.collection(
                node,
                field,
                slot,
                Heading {
                    key: Some(name),
                    shows_empty: shows_default,
                },
            );
        }
        let value = node.value(field, slot)?;
        if field.label == Label::Implicit && !shows_default && value.is_zero() {
            return Ok(());
        }
        self.out.key(name);
        self.value(node.message_type, field, value)
    }
}

/// Whether an absent field has a value to print. Extensions never do.
fn has_default(field: &Field<'_>) -> bool {
    (field.label == Label::Implicit || field.label.is_list()) && !field.is_extension()
}
