//! Putting what the parser wrote in order: fields by number, and the entries of maps by key.
//!
//! No field of its bytes comes in two places, and none is unknown, so there is nothing to merge.

use alloc::vec::Vec;

use crate::convert::{Entry, sort_entries};
use crate::dynamic::Node;
use crate::encode::writer::{Target, Writer};
use crate::index::Slot;
use crate::schema::{Label, MessageRef};
use crate::source::Source;
use crate::wire::Span;
use crate::{Limits, Result};

pub(super) fn sorted(message_type: MessageRef<'_>, bytes: &[u8], depth: u16) -> Result<Vec<u8>> {
    let node = Node::new(
        message_type,
        Source::root(bytes, Limits::new().with_max_depth(depth))?,
    );
    let mut sorter = Sorter::default();
    Writer::collect(depth, |writer| sorter.message(node, writer))
}

/// The occurrences of one field, which follow each other.
#[derive(Clone, Copy)]
struct Stretch {
    position: usize,
    extent: Span,
    count: u64,
}

/// Stacks for the open messages and maps.
#[derive(Default)]
struct Sorter {
    stretches: Vec<Stretch>,
    entries: Vec<Entry>,
}

impl Sorter {
    fn message(&mut self, node: Node<'_, '_>, writer: &mut Writer<'_, '_>) -> Result<()> {
        let base = self.stretches.len();
        node.each(|position, _, record| {
            match self.stretches[base..]
                .last_mut()
                .filter(|last| last.position == position)
            {
                Some(last) => (last.extent.end, last.count) = (record.extent.end, last.count + 1),
                None => self.stretches.push(Stretch {
                    position,
                    extent: record.extent,
                    count: 1,
                }),
            }
            Ok(())
        })?;
        self.stretches[base..].sort_unstable_by_key(|stretch| stretch.position);
        for at in base..self.stretches.len() {
            self.field(node, self.stretches[at], writer)?;
        }
        self.stretches.truncate(base);
        Ok(())
    }

    fn field(
        &mut self,
        node: Node<'_, '_>,
        stretch: Stretch,
        writer: &mut Writer<'_, '_>,
    ) -> Result<()> {
        let target = Target::at(node.message_type, stretch.position);
        if !target.field.ty.is_message() {
            return Ok(writer.encoded(stretch.extent.of(node.source.buffer))?);
        }
        let mut write = |this: &mut Self, slot: Slot| {
            writer.message(target, |writer| {
                this.message(node.nested(target.field, slot)?, writer)
            })
        };
        if target.field.label == Label::Map {
            let (base, slot) = (
                self.entries.len(),
                Slot::EMPTY
                    .list()
                    .with_elements(stretch.extent.start, stretch.count, true),
            );
            sort_entries(node, target.field, slot.into(), &mut self.entries)?;
            for at in base..self.entries.len() {
                write(self, self.entries[at].slot())?;
            }
            self.entries.truncate(base);
            return Ok(());
        }
        let mut cursor = node.source.cursor(stretch.extent);
        while let Some((_, record)) = node
            .record(&mut cursor)?
            .and_then(|record| node.claim(record))
        {
            write(self, record.value.into())?;
        }
        Ok(())
    }
}
