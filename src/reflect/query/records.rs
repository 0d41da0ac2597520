//! Running a query over one message.

use alloc::{borrow::Cow, vec::Vec};
use core::fmt;
use core::iter::FusedIterator;

use super::Query;
use crate::convert::Writer;
use crate::dynamic::{Node, Value};
use crate::reflect::holder::Holder;
use crate::reflect::index::Index;
use crate::reflect::path::Children;
use crate::reflect::{Error, Message};
use crate::schema::{MessageRef, Registry};
use crate::source::Source;
use crate::{Limits, Result};

/// The records of one message, from [`Query::run`].
///
/// An error spoils only the message that it lies in, so the records after it still come.
///
/// ```
#[doc = include_str!("../example.md")]
/// let query = wireview::reflect::Query::new(user_type).filter("id = 7")?;
/// assert_eq!(query.run(b"\x08\x07").count(), 1);
/// assert!(query.run(b"\x08").next().unwrap().is_err());
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
#[derive(Clone)]
pub struct Records<'q, 's, 'a> {
    query: &'q Query<'s>,
    buffer: &'a [u8],
    /// That of the schema, or its twin for partial messages.
    registry: &'s Registry<'s>,
    /// Until the root has been looked at.
    limits: Option<Limits>,
    /// For each step of the path so far, the messages that are still to come.
    open: Vec<Children<'s, 'a>>,
}

impl<'q, 's, 'a> Records<'q, 's, 'a> {
    #[inline]
    pub(super) fn new(
        query: &'q Query<'s>,
        buffer: &'a [u8],
        limits: Limits,
        registry: &'s Registry<'s>,
    ) -> Self {
        Self {
            query,
            buffer,
            registry,
            limits: Some(limits),
            open: Vec::new(),
        }
    }

    #[inline]
    fn find(&mut self) -> Result<Option<Record<'s, 'a>>> {
        let query = self.query;
        loop {
            let level = self.open.len();
            let node = if let Some(limits) = self.limits.take() {
                let (table, registry) = (query.root.table, self.registry);
                Node::new(
                    MessageRef { table, registry },
                    Source::root(self.buffer, limits)?,
                )
            } else {
                let Some(children) = self.open.last_mut() else {
                    return Ok(None);
                };
                let child = match query.steps[level - 1].message_type() {
                    Some(_) => children.next(),
                    None => children.next_element(),
                };
                let Some(Value::Message(node)) = child.transpose()? else {
                    self.open.pop();
                    continue;
                };
                node
            };
            let index = Index::of(&node)?;
            if !query.filters[level].matches(node, &index)? {
                continue;
            }
            let Some(step) = query.steps.get(level) else {
                return self.record(node, index).map(Some);
            };
            if let Some(slot) = index.slot(step.field.entry()) {
                self.open.push(Children::new(node, step, slot)?);
            }
        }
    }

    #[inline]
    fn record(&self, node: Node<'s, 'a>, index: Index) -> Result<Record<'s, 'a>> {
        let (query, depth) = (self.query, node.source.depth());
        let write = |writer: &mut Writer<'_, '_>| query.selection.write(node, &index, writer);
        let selected = match query.selection.keeps_all() {
            true => None,
            false => Some(Writer::collect(depth, write)?),
        };
        let holder = Holder {
            root: query.root,
            node,
        };
        let whole = Message::new(holder, index);
        Ok(Record { whole, selected })
    }
}

impl<'s, 'a> Iterator for Records<'_, 's, 'a> {
    type Item = Result<Record<'s, 'a>, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let found = self.find().transpose()?;
        Some(found.map_err(|error| Error::data(self.query.root, self.buffer, error)))
    }
}

impl FusedIterator for Records<'_, '_, '_> {}

impl fmt::Debug for Records<'_, '_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// A message that a [`Query`] has found.
///
/// ```
#[doc = include_str!("../example.md")]
/// let query = wireview::reflect::Query::new(user_type).select("role")?;
/// let record = query.run(b"\x08\x07\x18\x01").next().unwrap()?;
/// assert_eq!(*record.bytes(), *b"\x18\x01");
/// assert!(matches!(record.message()?.get("id")?, Some(Value::I32(0))));
/// assert!(matches!(record.whole().get("id")?, Some(Value::I32(7))));
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record<'s, 'a> {
    whole: Message<'s, 'a>,
    selected: Option<Vec<u8>>,
}

impl<'s, 'a> Record<'s, 'a> {
    /// The selected fields as a message, to read or to print. It costs one pass over them.
    ///
    /// A selection may leave out `required` fields, so its message never fails for the lack of one.
    /// Offsets in its errors count from the start of [`bytes`](Self::bytes).
    pub fn message(&self) -> Result<Message<'s, '_>, Error> {
        let Some(selected) = &self.selected else {
            return Ok(self.whole.clone());
        };
        let limits = Limits::new().with_max_depth(self.whole.node().source.depth());
        Message::parse_partial(self.whole.message_type(), selected, limits)
    }

    /// The selected fields, encoded. It copies only a record that is the merge of several occurrences.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        let source = self.whole.node().source;
        match self.selected.as_deref().or(self.whole.as_bytes()) {
            Some(bytes) => Cow::Borrowed(bytes),
            None => (source
                .fragments()
                .flat_map(|span| span.of(source.buffer))
                .copied())
            .collect(),
        }
    }

    /// The record where it lies in the input, with all its fields. It costs nothing.
    #[inline]
    pub fn whole(&self) -> &Message<'s, 'a> {
        &self.whole
    }
}
