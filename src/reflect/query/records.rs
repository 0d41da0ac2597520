//! Running a query over one message.

use alloc::{borrow::Cow, boxed::Box, vec::Vec};
use core::fmt;
use core::iter::FusedIterator;

use super::Query;
use super::outer::{Known, NamedValues};
use super::reader::Reader;
use crate::reflect::holder::Holder;
use crate::reflect::path::{Children, Step};
use crate::reflect::{Error, Message, Unread};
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
    /// `None` unless the query has paths from the top-level message.
    known: Option<Box<Known<'s, 'a>>>,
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
            known: None,
        }
    }

    /// The next record for a [`Visitor`](crate::reflect::Visitor), and its named values.
    ///
    /// That spares a pass over it. So it has not been checked, and has all its fields: the visitor's `wants`
    /// is to keep to those that are [`selected`](Query::selected).
    #[inline]
    pub fn next_unread(&mut self) -> Option<Result<(Unread<'s, 'a>, NamedValues<'s, 'a>), Error>> {
        let root = self.query.root;
        let found = self.find(|node, _| Ok(Unread::of(Holder { root, node: *node })));
        Some(match found.transpose()? {
            Ok(record) => Ok((record, self.named_values())),
            Err(error) => Err(Error::data(root, self.buffer, error)),
        })
    }

    #[inline(always)]
    fn named_values(&self) -> NamedValues<'s, 'a> {
        (self.known.as_ref()).map_or_else(NamedValues::default, |known| known.values.clone())
    }

    /// Gives `take` the next record.
    #[inline(never)]
    fn find<T>(
        &mut self,
        take: impl FnOnce(&Node<'s, 'a>, &mut Reader<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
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
            reader.outcomes = self.known.as_ref().map_or(&[], |known| &known.outcomes);
            // Sifting has asked the filter already.
            has_rejected =
                !reader.has_made_pass && !query.filters[level].matches(&node, &mut reader)?;
            if has_rejected {
                continue;
            }
            let mut reader = reader.without_outcomes();
            if !query.outer.is_empty() {
                let (root, known) = (query.root, self.known.get_or_insert_default());
                query.outer.enter(level, Holder { root, node }, known)?;
            }
            match query.steps.get(level) {
                Some(step) => self.enter(step, &node, &mut reader)?,
                None => return take(&node, &mut reader).map(Some),
            }
        }
    }

    #[inline(never)]
    fn enter(
        &mut self,
        step: &Step<'s>,
        node: &Node<'s, 'a>,
        reader: &mut Reader<'_>,
    ) -> Result<()> {
        if let Some(slot) = reader.slot(node, step)? {
            let children = Children::new(*node, step, slot)?;
            match self.first {
                Some(_) => self.further.push(children),
                None => self.first = Some(children),
            }
        }
        Ok(())
    }
}

impl<'s, 'a> Iterator for Records<'_, 's, 'a> {
    type Item = Result<Record<'s, 'a>, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let query = self.query;
        let found = self.find(
            #[inline(always)]
            |&node, reader| {
                let selected = match query.keeps_all() {
                    true => reader.check(&node).map(|()| None)?,
                    false => Some(query.selection.collect(node, reader.index(&node)?)?),
                };
                Ok((node, selected))
            },
        );
        let root = query.root;
        Some(match found.transpose()? {
            Ok((node, selected)) => Ok(Record {
                whole: Holder { root, node },
                selected,
                named: self.named_values(),
            }),
            Err(error) => Err(Error::data(root, self.buffer, error)),
        })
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
    named: NamedValues<'s, 'a>,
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
        match &self.selected {
            Some(bytes) => Cow::Borrowed(bytes),
            None => Unread::of(self.whole).to_bytes(),
        }
    }

    /// The values of the selected paths that start with a dot or have a name. They are no fields of the record,
    /// so [`message`](Self::message) and [`to_bytes`](Self::to_bytes) lack them.
    #[inline]
    pub fn named_values(&self) -> &NamedValues<'s, 'a> {
        &self.named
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
