//! The fields of a merged message: which of them are set, and the values that they hold.
//!
//! A field can occur and still not be *set*: a zero in a field without presence, a packed run with no
//! elements, or a list of numbers that its closed enum does not declare.

use core::iter;

use super::node::Node;
use super::value::Value;
use super::window::Window;
use crate::Result;
use crate::index::{Occurrences, Slot};
use crate::schema::{Field, Label, Type};
use crate::wire::{self, Raw};

/// A field of a message, and its slot.
#[derive(Clone, Copy)]
pub(crate) struct Held<'n, 's, 'a> {
    pub(crate) node: &'n Node<'s, 'a>,
    pub(crate) field: &'s Field<'s>,
    pub(crate) position: usize,
    pub(crate) slot: Slot,
}

/// The fields that occur in a message, in number order, for code that has no heap. With one, the
/// fields of an `Index` take fewer passes over a wide message.
///
/// It takes no time for the fields that a type declares and its message lacks.
pub(crate) struct Fields<'n, 's, 'a> {
    node: &'n Node<'s, 'a>,
    window: Window<'s>,
    next: usize,
}

impl<'s, 'a> Node<'s, 'a> {
    pub(crate) fn fields(&self) -> Fields<'_, 's, 'a> {
        Fields {
            node: self,
            window: Window::new(self),
            next: 0,
        }
    }

    /// The field at `position` with this slot. An empty slot holds zero, or no elements.
    #[inline(always)]
    pub(crate) fn held(&self, position: usize, slot: Slot) -> Held<'_, 's, 'a> {
        Held {
            node: self,
            field: &self.message_type.fields()[position],
            position,
            slot,
        }
    }
}

impl<'n, 's, 'a> Fields<'n, 's, 'a> {
    /// The field at `position`, if it occurs. Positions must not decrease.
    #[inline]
    pub(crate) fn at(&mut self, position: usize) -> Result<Option<Held<'n, 's, 'a>>> {
        let slot = self.window.slot(self.node, position)?;
        self.next = self.window.after(position);
        Ok(slot.map(|slot| self.node.held(position, slot)))
    }

    /// The next field that occurs. It fails if the message's own fields are malformed.
    #[inline]
    pub(crate) fn next_occurring(&mut self) -> Result<Option<Held<'n, 's, 'a>>> {
        while self.next < self.node.message_type.fields().len() {
            if let Some(held) = self.at(self.next)? {
                return Ok(Some(held));
            }
        }
        Ok(None)
    }

    /// The next field that is set.
    #[inline]
    pub(crate) fn next_set(&mut self) -> Result<Option<Held<'n, 's, 'a>>> {
        loop {
            match self.next_occurring()? {
                Some(held) if !held.is_set() => {}
                other => return Ok(other),
            }
        }
    }
}

impl Type {
    /// Whether a value of this type is the one that a field without presence leaves out.
    #[inline(always)]
    pub(crate) fn is_zero(self, value: Raw) -> bool {
        match self.wire_type() {
            _ if self.is_message() => false,
            wire::LEN => value.span().len() == 0,
            _ => self.packing().lane(value.bits()) == 0,
        }
    }
}

impl<'s, 'a> Held<'_, 's, 'a> {
    /// Whether the field is never unset by its absence, and reads as zero then.
    #[inline(always)]
    pub(crate) fn lacks_presence(&self) -> bool {
        let (field, table) = (self.field, self.node.message_type.table);
        field.label == Label::Implicit
            || (table.is_implicit_enum(field.number) && field.label == Label::Optional)
    }

    /// Whether a field that occurs holds anything, or a fault.
    #[inline(always)]
    pub(crate) fn is_set(&self) -> bool {
        match self.field.label.is_list() {
            true => {
                !self.may_hide_unknown() && !self.slot.list().has_packed() || self.has_elements()
            }
            false => !(self.lacks_presence() && self.field.ty.is_zero(self.slot.raw())),
        }
    }

    /// Whether it is a list or a map of a closed enum, whose undeclared numbers are unknown fields.
    #[inline(always)]
    pub(crate) fn may_hide_unknown(&self) -> bool {
        let is_closed = |field: &Field<'_>| field.ty == Type::ClosedEnum;
        match self.field.label {
            Label::Map => (self
                .node
                .message_type
                .message_of(self.field)
                .fields()
                .last())
            .is_some_and(is_closed),
            label => label == Label::Repeated && is_closed(self.field),
        }
    }

    #[inline(never)]
    fn has_elements(&self) -> bool {
        match self.slot.list().only_run() {
            _ if self.field.label == Label::Map => self.entries().next().is_some(),
            Some(run) if !self.may_hide_unknown() => run.len() != 0,
            _ => self.node.elements(self.field, self.slot).next().is_some(),
        }
    }

    /// The value of a singular field.
    #[inline(always)]
    pub(crate) fn value(&self) -> Result<Value<'s, 'a>> {
        self.node.value(self.field, self.slot)
    }

    /// Where the elements of a list of strings, bytes or messages lie. Unlike [`Node::elements`] it
    /// has no room for decoded numbers, and so is small enough for each level of a recursion.
    #[inline]
    pub(crate) fn payloads(&self) -> impl Iterator<Item = Raw> + Clone + use<'a> {
        let mut occurrences = Occurrences::new(self.node.source, self.slot.list());
        let tag = wire::tag(self.field.number, self.field.ty.wire_type());
        iter::from_fn(move || occurrences.next_payload(tag))
    }

    /// Gives `take` each value in turn: the only one, the elements of a list, or the entries that count
    /// of a map, as messages in key order.
    #[inline]
    pub(crate) fn each_value<E: From<crate::Error>>(
        &self,
        mut take: impl FnMut(Value<'s, 'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        match self.field.label {
            Label::Map => self.each_entry(&mut take),
            Label::Repeated if self.field.ty.is_number() => self.each_number(&mut take),
            Label::Repeated => {
                (self.payloads()).try_for_each(|raw| take(self.node.value(self.field, raw.into())?))
            }
            _ => take(self.value()?),
        }
    }

    /// Out of line, so that the room for decoded varints is not on the stack of every level.
    #[inline(never)]
    fn each_number<E: From<crate::Error>>(
        &self,
        take: &mut impl FnMut(Value<'s, 'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        (self.node.elements(self.field, self.slot)).try_for_each(|number| take(number?))
    }

    /// The same goes for the room to sort in.
    #[inline(never)]
    fn each_entry<E: From<crate::Error>>(
        &self,
        take: &mut impl FnMut(Value<'s, 'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        (self.sorted_entries())
            .try_for_each(|(_, entry)| take(self.node.value(self.field, entry.into())?))
    }
}
