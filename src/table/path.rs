//! The way from the root of a message to the field that an error points at.

use core::fmt;

use super::node::Node;
use crate::schema::{Label, MessageRef};
use crate::source::Source;
use crate::wire::{self, Raw, Span};
use crate::{Error, Limits};

/// The path to the field at fault, from [`error_path`](crate::error_path).
///
/// It prints like `layers[3].features[17].geometry`. A map counts its entries like a list, an
/// unknown field shows as its number, and a fault between the fields of the root prints nothing.
#[derive(Clone, Copy)]
pub struct FieldPath<'a> {
    message_type: MessageRef<'a>,
    buffer: &'a [u8],
    error: Error,
}

impl<'a> FieldPath<'a> {
    pub(crate) fn new(message_type: MessageRef<'a>, buffer: &'a [u8], error: Error) -> Self {
        Self {
            message_type,
            buffer,
            error,
        }
    }

    /// The field of one occurrence that holds the offset: its tag, the position after that, and
    /// its payload if it has one. A group that is malformed inside reaches to the end.
    fn holder(&self, node: Node<'_, 'a>, within: Span) -> Option<(u32, usize, Option<Span>)> {
        // A missing field points at the start of its message, which is also the end of an empty one.
        let reach = self.error.offset() + usize::from(self.error.missing_position().is_none());
        let mut cursor = node.source.cursor(within);
        loop {
            match cursor.record() {
                Ok(Some(record)) if record.extent.end < reach => {}
                Ok(record) => {
                    let record = node.claim(record?).map_or(record?, |claimed| claimed.1);
                    let has_payload = matches!(record.wire_type(), wire::LEN | wire::START_GROUP);
                    let payload = has_payload.then_some(record.payload());
                    return Some((record.tag, record.value_at, payload));
                }
                Err(fault) => {
                    let (tag, start) = fault.tag?;
                    return Some((
                        tag,
                        start,
                        (tag & 7 == wire::START_GROUP).then_some(Span { start, ..within }),
                    ));
                }
            }
        }
    }
}

/// How many elements of the list at `position` start before `value_at`.
fn ordinal(node: Node<'_, '_>, position: usize, value_at: usize) -> usize {
    let mut count = 0;
    // A fault ends the count, and lies no earlier than the element that is sought.
    let _ = node.each(|at, _, record| {
        count += usize::from(at == position && record.value_at < value_at);
        Ok(())
    });
    count
}

impl fmt::Display for FieldPath<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Unknown groups are searched recursively, so the walk keeps a depth limit: the default
        // one afresh at every level, which follows errors found under a higher limit too.
        let Ok(root) = Source::root(self.buffer, Limits::new()) else {
            return Ok(());
        };
        let mut node = Node::new(self.message_type, root);
        let mut within = Span {
            start: 0,
            end: self.buffer.len(),
        };
        let mut dot = "";
        loop {
            if let Some(position) = self
                .error
                .missing_position()
                .filter(|_| within.start == self.error.offset())
            {
                // An entry without a value stands for that value's empty message.
                if let [_, value] = node.message_type.fields() {
                    if value.label == Label::Implicit && value.ty.is_message() {
                        write!(f, "{dot}value")?;
                        node.message_type = node.message_type.message_of(value);
                    }
                }
                let known = position < node.message_type.fields().len();
                return if known {
                    write!(f, "{dot}{}", node.message_type.field_name(position))
                } else {
                    Ok(())
                };
            }
            let Some((tag, value_at, payload)) = self.holder(node, within) else {
                return Ok(());
            };
            let Some(position) = node.message_type.position(tag >> 3) else {
                return write!(f, "{dot}{}", tag >> 3);
            };
            let field = &node.message_type.fields()[position];
            write!(f, "{dot}{}", node.message_type.field_name(position))?;
            if !field.takes(tag & 7) {
                return Ok(());
            }
            if field.label.is_list() && !field.ty.is_number() {
                write!(f, "[{}]", ordinal(node, position, value_at))?;
            }
            let is_inside =
                |span: &Span| field.ty.is_message() && span.start <= self.error.offset();
            let Some(payload) = payload.filter(is_inside) else {
                return Ok(());
            };
            // The lists of a split message count on from its earlier fragments.
            let merged = (!field.label.is_list())
                .then(|| {
                    Some(
                        node.nested(field, node.lookup(position).ok()??)
                            .ok()?
                            .source,
                    )
                })
                .flatten()
                .filter(|source| source.span().is_none() && source.start() <= payload.start);
            let source = merged
                .unwrap_or(Source::contiguous(self.buffer, Raw::from_span(payload), 0))
                .with_depth(root.depth());
            (node, within, dot) = (
                Node::new(node.message_type.message_of(field), source),
                payload,
                ".",
            );
        }
    }
}

impl fmt::Debug for FieldPath<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FieldPath({self})")
    }
}
