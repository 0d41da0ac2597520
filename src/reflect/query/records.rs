//! Running a query over one message.

use alloc::{borrow::Cow, vec::Vec};
use core::fmt;
use core::iter::FusedIterator;

use super::Query;
use super::reader::Reader;
use crate::reflect::holder::Holder;
use crate::reflect::path::{Children, Step};
use crate::reflect::{Error, Message};
use crate::schema::{MessageRef, Registry, Type};
use crate::source::Source;
use crate::table::Node;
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
#[must_use = "an iterator does nothing until it is consumed"]
pub struct Records<'q, 's, 'a> {
    query: &'q Query<'s>,
    buffer: &'a [u8],
    /// That of the schema, or its twin for partial messages.
    registry: &'s Registry<'s>,
    /// Until the root has been looked at.
    limits: Option<Limits>,
    /// For the first step of the path, the messages that are still to come.
    first: Option<Children<'s, 'a>>,
    /// The same for each further step that has been taken.
    further: Vec<Children<'s, 'a>>,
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
            first: None,
            further: Vec::new(),
        }
    }

    #[inline(never)]
    fn find(&mut self) -> Result<Option<Record<'s, 'a>>> {
        let query = self.query;
        let mut root = match self.limits.take() {
            Some(limits) => Some(Source::root(self.buffer, limits)?),
            None => None,
        };
        // Sifting pays for groups, and where one message has been rejected, since more are likely to be.
        let mut has_rejected = false;
        loop {
            let (steps, mut reader) = (self.further.len() + 1, Reader::default());
            let (level, node) = if let Some(last) = self.further.last_mut().or(self.first.as_mut())
            {
                let sifted = if has_rejected || query.steps[steps - 1].entry.ty == Type::Group {
                    query.filters[steps].sift(last)
                } else {
                    None
                };
                reader.has_made_pass = sifted.is_some();
                let Some(node) = (if sifted.is_some() {
                    sifted
                } else {
                    last.next_message()
                }) else {
                    match steps {
                        1 => self.first = None,
                        _ => self.further.truncate(steps - 2),
                    }
                    continue;
                };
                (steps, node?)
            } else if let Some(source) = root.take() {
                let (table, registry) = (query.root.table, self.registry);
                (0, Node::new(MessageRef { table, registry }, source))
            } else {
                return Ok(None);
            };
            // Sifting has asked the filter already.
            has_rejected =
                !reader.has_made_pass && !query.filters[level].matches(&node, &mut reader)?;
            if has_rejected {
                continue;
            }
            match query.steps.get(level) {
                Some(step) => self.enter(step, &node, &mut reader)?,
                None => return self.record(&node, &mut reader).map(Some),
            }
        }
    }

    #[inline(never)]
    fn enter(&mut self, step: &Step<'s>, node: &Node<'s, 'a>, reader: &mut Reader) -> Result<()> {
        if let Some(slot) = reader.slot(node, step)? {
            let children = Children::new(*node, step, slot)?;
            match self.first {
                Some(_) => self.further.push(children),
                None => self.first = Some(children),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn record(&self, node: &Node<'s, 'a>, reader: &mut Reader) -> Result<Record<'s, 'a>> {
        let Query {
            root, selection, ..
        } = self.query;
        let selected = match selection.keeps_all() {
            true => reader.check(node).map(|()| None)?,
            false => Some(selection.collect(*node, reader.index(node)?)?),
        };
        let whole = Holder {
            root: *root,
            node: *node,
        };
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
/// assert_eq!(*record.to_bytes(), *b"\x18\x01");
/// assert!(matches!(record.message()?.get("id")?, Some(Value::I32(0))));
/// assert!(matches!(record.whole()?.get("id")?, Some(Value::I32(7))));
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
#[derive(Clone)]
pub struct Record<'s, 'a> {
    whole: Holder<'s, 'a>,
    selected: Option<Vec<u8>>,
}

impl<'s, 'a> Record<'s, 'a> {
    /// The selected fields as a message, to read or to print. It costs one pass over them.
    ///
    /// A selection may leave out `required` fields, so its message never fails for the lack of one.
    /// To print it with defaults, give the query to `json::Options::with_selection`.
    /// Offsets in its errors count from the start of [`to_bytes`](Self::to_bytes).
    pub fn message(&self) -> Result<Message<'s, '_>, Error> {
        let Some(selected) = &self.selected else {
            return self.whole();
        };
        let limits = Limits::new().with_max_depth(self.whole.node.source.depth());
        Message::parse_partial(self.whole.ty(), selected, limits)
    }

    /// The selected fields, encoded. It copies only a record that is the merge of several occurrences.
    pub fn to_bytes(&self) -> Cow<'_, [u8]> {
        let source = self.whole.node.source;
        match self
            .selected
            .as_deref()
            .or(source.span().map(|span| span.of(source.buffer)))
        {
            Some(bytes) => Cow::Borrowed(bytes),
            None => (source
                .fragments()
                .flat_map(|span| span.of(source.buffer))
                .copied())
            .collect(),
        }
    }

    /// The record where it lies in the input, with all its fields. It costs one pass over them, in
    /// which the query has found no fault.
    #[inline]
    pub fn whole(&self) -> Result<Message<'s, 'a>, Error> {
        Message::index(self.whole)
    }
}

impl fmt::Debug for Record<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Record").field(&self.message()).finish()
    }
}
