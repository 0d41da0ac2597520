//! From wire bytes to JSON.
//!
//! The message is validated, and then each level is indexed and its fields printed in number order.
//! The indexes of the open levels share one stack, so a message costs no allocation of its own.

mod collection;
mod escape;
mod output;
mod special;
mod text;
mod tree;
mod value;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use std::io;

use self::collection::Heading;
use self::output::Output;
use self::text::Text;
use self::tree::Tree;
use self::value::{is_zero, text_of};
use super::key::Key;
use super::scope::Scope;
use super::special::Special;
use super::{Error, Result};
use crate::Limits;
use crate::dynamic::{FieldPath, Node, Source, check};
use crate::schema::{Field, Label, MessageRef, Table};

impl<'s> Scope<'s> {
    /// Validates the message and prints it to a string.
    pub(crate) fn string(self, node: Node<'s, '_>) -> Result<String> {
        String::from_utf8(self.text(node, None)?).map_err(Error::data)
    }

    /// Validates the message and prints it to a writer.
    pub(crate) fn write(self, node: Node<'s, '_>, writer: &mut dyn io::Write) -> Result<()> {
        self.text(node, Some(writer)).map(drop)
    }

    /// Validates the message and builds its dictionary form.
    pub(crate) fn value(self, node: Node<'s, '_>) -> Result<serde_json::Value> {
        Ok(self.print(node, Tree::default())?.root)
    }

    fn text(self, node: Node<'s, '_>, writer: Option<&mut dyn io::Write>) -> Result<Vec<u8>> {
        let wire_len = node.source.span().map_or(0, |span| span.end - span.start);
        let mut text = self.print(node, Text::new(self.options.indent, wire_len, writer))?;
        text.drain()?;
        Ok(text.buffer)
    }

    fn print<O: Output>(self, node: Node<'s, '_>, out: O) -> Result<O> {
        if !self.is_validated {
            validate(node)?;
        }
        let mut printer = Printer {
            scope: self,
            out,
            slots: Vec::with_capacity(64),
            entries: Vec::new(),
            scratch: String::new(),
        };
        printer.message(node)?;
        Ok(printer.out)
    }
}

fn validate(node: Node<'_, '_>) -> Result<()> {
    check::validate(node)
        .map_err(|error| Error::from(error).within(path_of_fault(node).unwrap_or_default()))
}

/// The path to the fault in a contiguous message. Paths start at the root of a buffer, so this finds
/// the fault again in the message's own bytes.
#[cold]
fn path_of_fault(node: Node<'_, '_>) -> Option<String> {
    let bytes = node.source.span()?.of(node.source.buffer);
    let source = Source::root(bytes, Limits::new().with_max_depth(node.source.depth())).ok()?;
    let error = check::validate(Node::new(node.message_type, source)).err()?;
    Some(FieldPath::new(node.message_type, bytes, error).to_string())
}

struct Printer<'s, 'a, O> {
    scope: Scope<'s>,
    out: O,
    /// The indexes of the open messages.
    slots: Vec<u64>,
    /// The entries of the open maps: each one's key and packed span.
    entries: Vec<(Key<'a>, u64)>,
    /// Room for a string that is put together before it is printed.
    scratch: String,
}

impl<'s, 'a, O: Output> Printer<'s, 'a, O> {
    fn message(&mut self, node: Node<'s, 'a>) -> Result<()> {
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
    fn members(&mut self, node: Node<'s, 'a>) -> Result<()> {
        let extensions = self.scope.extensions(node.message_type)?;
        let options = self.scope.options;
        self.indexed(node, |this, base| {
            // Counting down the presence bits spares the fields after the last one that is there.
            let words = this.slots[base..].iter().step_by(64);
            let mut left: u32 = words.map(|word| word.count_ones()).sum();
            for (position, field) in node.message_type.fields().iter().enumerate() {
                if left == 0 && !options.defaults {
                    break;
                }
                let slot = Node::slot(&this.slots[base..], field);
                let shows_default = options.defaults && has_default(node.message_type, position);
                if slot.is_none() && !shows_default {
                    continue;
                }
                left -= u32::from(slot.is_some());
                let name = if options.proto_names {
                    node.message_type.field_name(position)
                } else {
                    node.message_type.json_name(position)
                };
                this.member(node, field, slot.unwrap_or(0), name, shows_default)
                    .map_err(|error| error.within(name))?;
            }
            Ok(())
        })?;
        if extensions.is_empty() {
            Ok(())
        } else {
            self.extensions(node, extensions)
        }
    }

    #[inline(never)]
    fn extensions(&mut self, extended: Node<'s, 'a>, tables: &[&'static Table]) -> Result<()> {
        for (count, &table) in tables.iter().enumerate() {
            let node = Node::new(table, extended.source);
            validate(node)?;
            self.indexed(node, |this, base| {
                for field in table.fields {
                    let Some(slot) = Node::slot(&this.slots[base..], field) else {
                        continue;
                    };
                    let earlier = tables[..count].iter().map(|&table| table.into());
                    if earlier
                        .chain([extended.message_type])
                        .all(|other| other.position(field.number).is_none())
                    {
                        let name = format!("[{}]", field.names.field);
                        this.member(node, field, slot, &name, false)
                            .map_err(|error| error.within(name))?;
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Runs `print` with the message's index on the stack, and tells it where that starts.
    #[inline]
    fn indexed(
        &mut self,
        node: Node<'s, 'a>,
        print: impl FnOnce(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let base = self.slots.len();
        self.slots.resize(base + node.message_type.slots(), 0);
        node.index(&mut self.slots[base..])?;
        print(self, base)?;
        self.slots.truncate(base);
        Ok(())
    }

    /// One field with its key, unless it holds nothing to show.
    #[inline]
    fn member(
        &mut self,
        node: Node<'s, 'a>,
        field: &'s Field,
        slot: u64,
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
        if field.label == Label::Implicit && !shows_default && is_zero(value) {
            return Ok(());
        }
        self.out.key(name);
        self.value(node.message_type, field, value)
    }
}

/// Whether an absent field has a value to print. Extensions never do.
fn has_default(message_type: MessageRef<'_>, position: usize) -> bool {
    let label = message_type.fields()[position].label;
    (label == Label::Implicit || label.is_list())
        && !message_type.field_name(position).starts_with('[')
}
