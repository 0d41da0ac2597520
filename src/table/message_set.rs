//! Reading a message with `message_set_wire_format`, whose extensions are not written as fields.
//!
//! Each lies in an *item*: group 1, with the extension's number in field 2 and its message in
//! field 3. Extension 77, holding the message `08 01`:
//!
//! ```text
//! 0b   10 4d   1a 02 08 01   0c
//! ```

use super::node::Node;
use crate::schema::{Layout, Type};
use crate::wire::{self, LEN, Raw, Record, Span, item};

impl Node<'_, '_> {
    #[inline(always)]
    pub(super) fn is_message_set(self) -> bool {
        self.message_type.table.layout == Layout::MessageSet
    }

    /// Whether the message is known to be a MessageSet, if only by the structs that extend it.
    pub(super) fn has_items(self) -> bool {
        let mut extensions = self.message_type.table.extended_by.iter();
        self.is_message_set() || extensions.any(|table| table().layout == Layout::MessageSet)
    }

    /// As [`Node::claim`], for an item. An item with no number or no message is an unknown field.
    #[inline(always)]
    pub(crate) fn claim_item(&self, tag: u32, value: Raw) -> Option<(usize, Record)> {
        (tag == item::START && self.is_message_set()).then(|| self.open_item(value.span()))?
    }

    #[cold]
    fn open_item(&self, group: Span) -> Option<(usize, Record)> {
        let (number, message) = item::open(self.source.cursor(group))?;
        let position = self.message_type.position(number)?;
        let field = &self.message_type.fields()[position];
        let record = Record {
            tag: wire::tag(number, LEN),
            ..message
        };
        (field.ty == Type::Message && !field.label.is_list()).then_some((position, record))
    }
}
