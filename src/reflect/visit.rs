//! Visiting a message by a loaded type: in one pass, or by its index if it must be merged.

use alloc::vec::Vec;

use super::holder::{Holder, value};
use super::numbers::unpack;
use super::{Error, Field, Unread, Value, Visitor};
use crate::index::Slot;
use crate::schema::{self, Label, Layout, Type};
use crate::source::Source;
use crate::table::visit::{Found, Halt, Taker, is_next, take, visit};
use crate::table::{Held, Index, Node, check};
use crate::wire::packed::{self, Run};
use crate::wire::{Cursor, LEN, Raw, Span, utf8};
use crate::{ErrorKind, Limits};

impl<'s, 'a> Unread<'s, 'a> {
    /// Calls a method of `visitor` for each value of the message's own fields, in wire order. An absent
    /// field gets no call. Of a map's entries with the same key, the last is the one that counts.
    ///
    /// It fails if those fields are malformed, if a required one is absent, and if a method fails. Unless it
    /// is [`merged`](Self::merged), it also fails with [`OccursAgain`](ErrorKind::OccursAgain) at the second
    /// value of a singular field that is wanted, or of a oneof. **Methods may have run by then,** so act on
    /// what they have gathered only after it succeeds.
    #[inline(always)]
    pub fn visit<V: Visitor<'s, 'a> + ?Sized>(self, visitor: &mut V) -> Result<(), V::Error> {
        self.pass(visitor)
    }

    #[inline(never)]
    fn pass<V: Visitor<'s, 'a> + ?Sized>(&self, visitor: &mut V) -> Result<(), V::Error> {
        let Node {
            message_type,
            source,
        } = self.holder.node;
        let is_plain = !self.is_merged && message_type.table.layout != Layout::MessageSet;
        let Some(span) = source.span().filter(|_| is_plain) else {
            return self.by_index(visitor);
        };
        let mut calls = Calls::new(self, visitor);
        let outcome = visit(message_type, source.cursor(span), None, &mut calls);
        match (outcome, calls.error) {
            (Ok(_), _) if calls.has_unknown => visitor.unknown(*self),
            (Ok(_), _) => Ok(()),
            (_, Some(error)) => Err(error),
            (Err(halt), None) => Err(self.explain(halt).into()),
        }
    }

    #[inline(never)]
    fn by_index<V: Visitor<'s, 'a> + ?Sized>(&self, visitor: &mut V) -> Result<(), V::Error> {
        let node = &self.holder.node;
        let index = Index::of(node).map_err(|error| self.holder.explain(error))?;
        let mut calls = Calls::new(self, visitor);
        if index
            .fields(node)
            .try_for_each(|held| calls.merged(held))
            .is_none()
        {
            return Err(calls
                .error
                .unwrap_or_else(|| self.explain(Halt::Other).into()));
        }
        match index.has_unknown()
            || index.fields(node).any(|held| held.may_hide_unknown()) && node.has_unknown_fields()
        {
            true => visitor.unknown(*self),
            false => Ok(()),
        }
    }

    /// Visits one field, given its slot, as a merging visit does.
    pub(super) fn visit_field<V: Visitor<'s, 'a> + ?Sized>(
        &self,
        position: usize,
        slot: Slot,
        visitor: &mut V,
    ) -> Result<(), V::Error> {
        let mut calls = Calls::new(self, visitor);
        let outcome = calls.merged(self.holder.node.held(position, slot));
        outcome.ok_or_else(|| {
            calls
                .error
                .unwrap_or_else(|| self.explain(Halt::Other).into())
        })
    }

    /// Why a pass has ended that no method has ended.
    #[cold]
    #[inline(never)]
    fn explain(&self, halt: Halt) -> Error {
        let Holder { root, node } = self.holder;
        let error = match halt {
            Halt::Again(position, offset) => {
                node.occurs_again(node.message_type.fields()[position].number, offset)
            }
            Halt::Other => node.fault(Index::of(&node).map(drop)),
        };
        let whole = Source::root(node.source.buffer, Limits::new().with_max_depth(u16::MAX));
        let again = (whole
            .ok()
            .filter(|_| error.kind() == ErrorKind::MissingRequired && !self.is_merged))
        .and_then(|whole| {
            check::later_occurrence(Node::new(root.handle(), whole), error.offset(), u16::MAX)
        });
        self.holder.explain(again.unwrap_or(error))
    }
}

/// Turns the occurrences of one message into calls. A step that gives `None` has left its error here, or
/// has met malformed input.
struct Calls<'c, 's, 'a, V: Visitor<'s, 'a> + ?Sized> {
    message: &'c Unread<'s, 'a>,
    visitor: &'c mut V,
    error: Option<V::Error>,
    has_unknown: bool,
}

impl<'c, 's, 'a, V: Visitor<'s, 'a> + ?Sized> Calls<'c, 's, 'a, V> {
    #[inline(always)]
    fn new(message: &'c Unread<'s, 'a>, visitor: &'c mut V) -> Self {
        Self {
            message,
            visitor,
            error: None,
            has_unknown: false,
        }
    }

    #[inline(always)]
    fn field(&self, position: usize) -> Field<'s> {
        let owner = self.message.holder.ty();
        Field { owner, position }
    }

    #[inline(always)]
    fn note<T>(&mut self, outcome: Result<T, impl Into<V::Error>>) -> Option<T> {
        outcome
            .map_err(|error| self.error = Some(error.into()))
            .ok()
    }

    #[inline(always)]
    fn read<T>(&mut self, outcome: crate::Result<T>) -> Option<T> {
        self.note(outcome.map_err(|error| self.message.holder.explain(error)))
    }

    /// Hands over the value in a slot, which is no message. `entry` describes it, and has the type `ty`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(
        &mut self,
        position: usize,
        entry: &schema::Field<'_>,
        ty: Type,
        slot: Slot,
    ) -> Option<()> {
        let Holder { root, node } = &self.message.holder;
        let value = self.note(value(*root, node, entry, ty, slot))?;
        let outcome = self.visitor.value(self.field(position), value);
        self.note(outcome)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn nested(&mut self, position: usize, node: Node<'s, 'a>) -> Option<()> {
        let holder = Holder {
            node,
            ..self.message.holder
        };
        let outcome = self.visitor.message(
            self.field(position),
            Unread {
                holder,
                ..*self.message
            },
        );
        self.note(outcome)
    }

    /// The same for any value of `entry`, a field of `node`.
    #[inline(never)]
    fn any_value(
        &mut self,
        position: usize,
        node: &Node<'s, 'a>,
        entry: &schema::Field<'_>,
        slot: Slot,
    ) -> Option<()> {
        if entry.ty.is_message() {
            let inner = self.read(node.nested(entry, slot))?;
            return self.nested(position, inner);
        }
        self.value(position, entry, entry.ty, slot)
    }

    #[inline(never)]
    fn entry(&mut self, found: &Found<'s>, place: Raw) -> Option<()> {
        let Holder { root, node } = &self.message.holder;
        let entry = self.read(node.nested(found.field, place.into()))?;
        let ([key_slot, value_slot], is_known) = match entry.plain_entry() {
            Some(slots) => (slots, true),
            None => self.read(unusual_entry(entry))?,
        };
        let ([key, held], true) = (entry.message_type.fields(), is_known) else {
            self.has_unknown = true;
            return Some(());
        };
        let key = self.note(value(*root, &entry, key, key.ty, key_slot))?;
        let outcome = self.visitor.key(self.field(found.position), key);
        self.note(outcome)?;
        self.any_value(found.position, &entry, held, value_slot)
    }

    /// One element of a list of numbers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(&mut self, found: &Found<'s>, bits: u64) -> Option<()> {
        let (field, node) = (found.field, &self.message.holder.node);
        if !node.message_type.admits(field, bits) {
            self.has_unknown = true;
            return Some(());
        }
        self.value(found.position, field, field.ty, Raw::from_bits(bits).into())
    }

    /// Out of line, so that the room for decoded varints is not on the stack of every level.
    #[inline(never)]
    fn run(&mut self, found: &Found<'s>, run: Span) -> Option<()> {
        let (ty, buffer) = (found.field.ty, self.message.holder.node.source.buffer);
        packed::is_well_formed(buffer, run, ty.wire_type()).then_some(())?;
        if let Type::Bool | Type::ClosedEnum = ty {
            let mut run = Run::new(buffer, run);
            return core::iter::from_fn(|| run.pop(ty.wire_type()))
                .try_for_each(|bits| self.number(found, bits));
        }
        let field = self.field(found.position);
        unpack(ty, buffer, run, |numbers| {
            let outcome = self.visitor.numbers(field, numbers);
            self.note(outcome)
        })
    }

    /// The occurrences of a list that follow each other, unless they are messages. Gives the position after them.
    #[inline(never)]
    fn elements(&mut self, found: &Found<'s>, rest: Span) -> Option<usize> {
        let (field, tag) = (found.field, found.tag);
        let mut cursor = self.message.holder.node.source.cursor(rest);
        macro_rules! each {
            ($wire_type:expr, |$raw:ident| $step:expr) => {
                loop {
                    let $raw = take(&mut cursor, $wire_type)?;
                    $step?;
                    if !is_next(&mut cursor, tag) {
                        break;
                    }
                }
            };
        }
        match field.ty {
            Type::String | Type::Text => {
                let mut proved = utf8::Stretch::new(cursor.buffer());
                each!(LEN, |raw| match proved.check(raw.span()) {
                    Some(text) => {
                        let outcome = self
                            .visitor
                            .value(self.field(found.position), Value::String(text));
                        self.note(outcome)
                    }
                    None =>
                        self.any_value(found.position, &self.message.holder.node, field, raw.into()),
                });
            }
            Type::Bytes => each!(LEN, |raw| self.value(
                found.position,
                field,
                Type::Bytes,
                raw.into()
            )),
            Type::Message => each!(LEN, |raw| self.entry(found, raw)),
            _ => each!(tag, |raw| self.number(found, raw.bits())),
        }
        Some(cursor.pos())
    }

    /// All that a field of an indexed message holds.
    fn merged(&mut self, held: Held<'_, 's, 'a>) -> Option<()> {
        let Held {
            node,
            field,
            position,
            slot,
        } = held;
        let found = &Found {
            field,
            position,
            tag: 0,
            start: 0,
        };
        match field.label {
            _ if !self.visitor.wants(self.field(position)) => Some(()),
            Label::Map => {
                let mut entries = Vec::new();
                self.read(held.sort_entries(&mut entries))?;
                entries
                    .iter()
                    .try_for_each(|entry| self.entry(found, entry.place))
            }
            Label::Repeated if field.ty.is_number() => {
                let tag = crate::wire::tag(field.number, field.ty.wire_type());
                crate::index::Runs::new(node.source, slot.list(), tag)
                    .try_for_each(|run| self.run(found, run))
            }
            Label::Repeated => (held.payloads())
                .try_for_each(|raw| self.any_value(position, node, field, raw.into())),
            _ => self.any_value(position, node, field, slot),
        }
    }
}

impl<'s, 'a, V: Visitor<'s, 'a> + ?Sized> Taker<'s, 'a> for Calls<'_, 's, 'a, V> {
    #[inline(always)]
    fn wants(&mut self, found: Found<'s>) -> bool {
        self.visitor.wants(self.field(found.position))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scalar(&mut self, found: Found<'s>, ty: Type, value: Raw) -> Option<()> {
        self.value(found.position, found.field, ty, value.into())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn message(&mut self, found: Found<'s>, cursor: &mut Cursor<'a>) -> Option<()> {
        let payload = match found.tag & 7 {
            LEN => take(cursor, LEN),
            _ => take(
                cursor,
                crate::wire::tag(found.tag >> 3, crate::wire::START_GROUP),
            ),
        };
        let Node {
            message_type,
            source,
        } = self.message.holder.node;
        self.nested(
            found.position,
            Node::new(
                message_type.message_of(found.field),
                source.child(payload?)?,
            ),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn list(&mut self, found: Found<'s>, cursor: &mut Cursor<'a>) -> Option<()> {
        let field = found.field;
        if field.ty.is_message() && field.label == Label::Repeated {
            loop {
                self.message(found, cursor)?;
                if !is_next(cursor, found.tag) {
                    break Some(());
                }
            }
        } else if field.is_run(found.tag & 7) {
            self.run(&{ found }, take(cursor, LEN)?.span())
        } else {
            self.elements(&{ found }, cursor.rest())
                .map(|end| cursor.seek(end))
        }
    }

    #[inline(always)]
    fn unknown(&mut self) {
        self.has_unknown = true;
    }
}

/// As [`Node::entry_slots`]. It also checks what the visitor will not be given: a key or a value that another replaces,
/// and the key of an entry that is an unknown field.
#[inline(never)]
fn unusual_entry(entry: Node<'_, '_>) -> crate::Result<([Slot; 2], bool)> {
    let (found, mut counts) = (entry.entry_slots()?, [0; 2]);
    entry.each(|position, _, _| {
        counts[position.min(1)] += 1;
        Ok(())
    })?;
    if !found.1 || counts.iter().any(|&count| count > 1) {
        check::occurrences::<false>(entry)?;
    }
    Ok(found)
}
