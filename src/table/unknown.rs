//! The fields of a message that its schema does not claim.

use core::fmt;
use core::iter::FusedIterator;

use super::node::Node;
use super::sorted::{BATCH, Sorted};
use super::value::Value;
use crate::schema::{Label, Table, Type};
use crate::split::Fragments;
use crate::wire::packed::{self, Run};
use crate::wire::{self, Cursor, Raw, Record, Span, VARINT, item};
use crate::{Result, raw};

/// Unknown fields are sorted without the heap up to this many, which takes 32 passes.
const MOST_UNKNOWN_WITHOUT_HEAP: usize = 32 * BATCH;

/// The type of an unknown group, all of whose fields are unknown in turn.
static NO_FIELDS: Table = Table::new("", &[], 1);

/// The unknown fields of a view in wire order, from [`View::unknown_fields`](crate::View::unknown_fields).
///
/// A field is unknown if its number is not declared, if its wire type does not fit, or if it holds
/// an undeclared number of a closed enum. Only the search for those last ones can fail, in a
/// malformed packed run or map entry.
#[derive(Clone)]
pub struct Unknowns<'a> {
    node: Node<'a, 'a>,
    fragments: Fragments<'a>,
    cursor: Cursor<'a>,
    /// What is left of a packed run of a closed enum, and the position of its field.
    run: (Run<'a>, usize),
}

impl<'a> Node<'a, 'a> {
    pub(crate) fn unknown_fields(self) -> Unknowns<'a> {
        let nothing = Span { start: 0, end: 0 };
        Unknowns {
            node: self,
            fragments: self.source.fragments(),
            cursor: self.source.cursor(nothing),
            run: (Run::default(), 0),
        }
    }
}

impl<'s, 'a> Node<'s, 'a> {
    pub(crate) fn has_unknown_fields(self) -> bool {
        self.unknown_fields().next().is_some()
    }

    /// The unknown fields of a valid message, in an order that does not depend on how it was encoded: each
    /// one's tag, how many with that tag come before it, and its value.
    ///
    /// Those with the same tag stay in wire order, since they may be a list. The items of a MessageSet all
    /// have one tag, and come in the order of their extensions' numbers.
    pub(crate) fn sorted_unknown_fields<'m>(self) -> impl Iterator<Item = ((u32, usize), Raw)> + 'm
    where
        's: 'm,
        'a: 'm,
    {
        let node: Node<'m, 'm> = self;
        let has_items = node.has_items();
        let fields = node.unknown_fields().map_while(Result::ok);
        let fields = fields.map(move |field| {
            let record = field.record;
            let opened = (has_items && record.tag == item::START)
                .then(|| item::open(node.source.cursor(record.value.span())));
            let extension = opened.flatten().map_or(0, |(number, _)| number);
            let start = record.extent.start as u32;
            ((record.tag, extension), start, record.value.bits())
        });
        Sorted::new(fields, MOST_UNKNOWN_WITHOUT_HEAP).scan((0, 0), |last, ((tag, _), _, bits)| {
            *last = (tag, if last.0 == tag { last.1 + 1 } else { 0 });
            Some((*last, Raw::from_bits(bits)))
        })
    }

    /// The value of an unknown field. Only a group is known to be a message.
    pub(crate) fn unknown_value(self, tag: u32, raw: Raw) -> Result<Value<'s, 'a>> {
        Ok(match tag & 7 {
            wire::LEN => Value::Bytes(raw.span().of(self.source.buffer)),
            wire::START_GROUP => {
                Value::Message(Node::new(&NO_FIELDS, self.nested_source(tag, raw.into())?))
            }
            _ => Value::U64(raw.bits()),
        })
    }
}

impl Unknowns<'_> {
    fn find(&mut self) -> Result<Option<Record>> {
        let Node {
            message_type,
            source,
        } = self.node;
        loop {
            let start = self.run.0.span().start;
            if let Some(bits) = self.run.0.pop(VARINT) {
                let field = &message_type.fields()[self.run.1];
                if !message_type.admits(field, bits) {
                    let extent = Span {
                        start,
                        end: self.run.0.span().start,
                    };
                    return Ok(Some(Record {
                        tag: wire::tag(field.number, VARINT),
                        extent,
                        value_at: start,
                        value: Raw::from_bits(bits),
                    }));
                }
            } else if let Some(record) = self.node.record(&mut self.cursor)? {
                if self
                    .is_unknown(record)
                    .map_err(|error| self.node.name_field(error, record.number()))?
                {
                    return Ok(Some(record));
                }
            } else if let Some(fragment) = self.fragments.next() {
                self.cursor = source.cursor(fragment);
            } else {
                return Ok(None);
            }
        }
    }

    /// Whether the record is unknown as a whole. A packed closed enum is put aside to be searched.
    fn is_unknown(&mut self, record: Record) -> Result<bool> {
        let Node {
            message_type,
            source,
        } = self.node;
        let Some((position, record)) = self.node.claim(record) else {
            return Ok(true);
        };
        let field = &message_type.fields()[position];
        if field.label == Label::Map {
            let is_closed = message_type
                .message_of(field)
                .fields()
                .last()
                .is_some_and(|value| value.ty == Type::ClosedEnum);
            return Ok(is_closed
                && self
                    .node
                    .nested(field, record.value.into())?
                    .entry()?
                    .is_none());
        }
        if field.ty == Type::ClosedEnum && field.is_run(record.wire_type()) {
            if !packed::is_well_formed(source.buffer, record.payload(), VARINT) {
                return Err(packed::error(source.buffer, record.payload(), VARINT));
            }
            self.run = (Run::new(source.buffer, record.payload()), position);
            return Ok(false);
        }
        Ok(!message_type.admits(field, record.value.bits()))
    }
}

impl<'a> Iterator for Unknowns<'a> {
    type Item = Result<raw::Field<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let source = self.node.source;
        let found = self.find().transpose()?;
        Some(found.map(|record| raw::Field {
            buffer: source.buffer,
            record,
            depth: source.depth(),
        }))
    }
}

impl FusedIterator for Unknowns<'_> {}

impl fmt::Debug for Unknowns<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
