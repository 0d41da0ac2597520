//! Required fields of an owned message, after merging.
//!
//! An owned struct cannot tell a zero from an absent field, so this goes over the bytes again. It
//! runs only if some occurrence lacked a required field. Views do the same in `dynamic::check`
//! without a heap; with one there is no limit on splits, and replaced map entries can be left out.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::Result;
use crate::dynamic::{Node, Source, Value};
use crate::schema::{Label, MessageRef, Table};
use crate::wire::Span;

/// `extended` is given for a `merge`, and lists in order the occurrences that need nothing.
#[cold]
#[inline(never)]
pub(super) fn check(
    table: &'static Table,
    source: Source<'_>,
    extended: Option<&[usize]>,
) -> Result<()> {
    let walk = Walk {
        buffer: source.buffer,
        depth: source.depth(),
        extended: extended.unwrap_or_default(),
    };
    walk.message(
        table.into(),
        &source.fragments().collect::<Vec<_>>(),
        extended.is_some(),
    )
}

/// The input has been decoded, so it is well formed and within the depth limit.
struct Walk<'a> {
    buffer: &'a [u8],
    depth: u16,
    extended: &'a [usize],
}

impl<'a> Walk<'a> {
    fn node(&self, message_type: MessageRef<'static>, span: Span) -> Node<'static, 'a> {
        Node::new(
            message_type,
            Source::contiguous(self.buffer, span, self.depth),
        )
    }

    fn message(
        &self,
        message_type: MessageRef<'static>,
        fragments: &[Span],
        existed: bool,
    ) -> Result<()> {
        // For each slot in use, the position of its field and the payloads that count.
        let mut slots = BTreeMap::<u32, (usize, Vec<Span>)>::new();
        for &fragment in fragments {
            self.node(message_type, fragment)
                .each(|position, field, record| {
                    if message_type.admits(field, record.bits) {
                        let (set, spans) =
                            slots.entry(field.slot).or_insert((position, Vec::new()));
                        if core::mem::replace(set, position) != position {
                            spans.clear();
                        }
                        spans.extend(field.ty.is_message().then_some(record.payload()));
                    }
                    Ok(())
                })?;
        }
        let Some(&first) = fragments.first() else {
            return Ok(());
        };
        for (position, field) in message_type.fields().iter().enumerate() {
            let inner = message_type.message_of(field);
            let spans = slots
                .get(&field.slot)
                .filter(|slot| slot.0 == position)
                .map(|slot| &slot.1[..]);
            match (field.label, spans) {
                (Label::Required, None) if !existed => {
                    return Err(self.node(message_type, first).missing(position));
                }
                _ if !field.ty.is_message() => {}
                // A map entry without a value stands for an empty message.
                (Label::Implicit, None) => self.message(
                    inner,
                    &[Span {
                        end: first.start,
                        ..first
                    }],
                    false,
                )?,
                (_, None) => {}
                (Label::Repeated, Some(spans)) => spans
                    .iter()
                    .try_for_each(|&span| self.message(inner, &[span], false))?,
                (Label::Map, Some(spans)) => self.entries(inner, spans)?,
                (label, Some(spans)) => {
                    let was_set = label == Label::Required
                        || self.extended.binary_search(&spans[0].start).is_ok();
                    self.message(inner, spans, existed && was_set)?;
                }
            }
        }
        Ok(())
    }

    fn entries(&self, message_type: MessageRef<'static>, spans: &[Span]) -> Result<()> {
        let mut last = BTreeMap::new();
        for &span in spans {
            let node = self.node(message_type, span);
            let field = &message_type.fields()[0];
            let key: (u64, &[u8]) = match node.value(field, node.lookup(field)?.unwrap_or(0))? {
                Value::I32(key) => (key as u64, &[]),
                Value::I64(key) => (key as u64, &[]),
                Value::U32(key) => (key.into(), &[]),
                Value::U64(key) => (key, &[]),
                Value::Bool(key) => (key.into(), &[]),
                Value::Str(key) => (0, key.as_bytes()),
                Value::Bytes(key) => (0, key),
                _ => (span.start as u64, &[]),
            };
            last.insert(key, span);
        }
        last.into_values()
            .try_for_each(|span| self.message(message_type, &[span], false))
    }
}
