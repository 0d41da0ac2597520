//! Going through a list by a table.

use core::mem;

use super::node::Node;
use super::value::Value;
use crate::Result;
use crate::index::{ListWalk, Occurrences, Runs, Slot};
use crate::schema::{Field, Type};
use crate::wire::packed::{self, Packing, Run};
use crate::wire::{self, Raw, rarely};

/// The elements of a list, without the undeclared numbers of a closed enum.
///
/// It uses only one of its three walks. That is faster than an enum of them, which the compiler
/// would build elsewhere and then move, with the room for decoded varints.
#[derive(Clone)]
pub(crate) struct Elements<'s, 'a> {
    pub(crate) node: Node<'s, 'a>,
    pub(crate) field: &'s Field<'s>,
    ty: Type,
    packing: Packing,
    tag: u32,
    payloads: Occurrences<'a>,
    numbers: ListWalk<'a>,
    /// The slot of a list of numbers, until its runs have been checked.
    unchecked: Slot,
    /// Numbers with a malformed run, which gives an error in its turn.
    malformed: Option<(Runs<'a>, Run<'a>)>,
}

impl<'s, 'a> Node<'s, 'a> {
    /// The elements of the list in `slot`. Those of a map are its entries, as messages.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn elements(self, field: &'s Field<'s>, slot: Slot) -> Elements<'s, 'a> {
        let (ty, source) = (field.ty, self.source);
        let tag = wire::tag(field.number, ty.wire_type());
        Elements {
            node: self,
            field,
            ty,
            packing: ty.packing(),
            tag,
            payloads: Occurrences::new(source, slot.list()),
            numbers: ListWalk::of_numbers(source, slot.list(), tag),
            unchecked: slot,
            malformed: None,
        }
    }
}

impl Elements<'_, '_> {
    #[cfg(feature = "reflect")]
    #[inline(always)]
    pub(crate) fn ty(&self) -> Type {
        self.ty
    }

    /// The next lane of a list of numbers, if it has been decoded already. This is the usual step of
    /// [`Elements::next_lane`], for a caller that knows the packing as a constant.
    #[cfg(feature = "reflect")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self, packing: Packing) -> Option<u64> {
        self.numbers.pop_lane(packing)
    }

    /// The next element of a list of anything else.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_payload(&mut self) -> Option<Raw> {
        self.payloads.next_payload(self.tag)
    }

    /// The next element as a slot, in which a number has its zigzag undone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_lane(&mut self) -> Option<Result<Slot>> {
        if !self.ty.is_number() {
            return Some(Ok(self.next_payload()?.into()));
        }
        let lane = match self.numbers.pop_lane(self.packing) {
            Some(lane) if self.ty != Type::ClosedEnum => lane,
            None if self.numbers.is_drained() && self.malformed.is_none() => return None,
            popped => match self.next_number(popped)? {
                Ok(lane) => lane,
                Err(error) => return Some(Err(error)),
            },
        };
        Some(Ok(Raw::from_bits(lane).into()))
    }

    /// The first declared number, from `popped` on.
    #[inline(never)]
    fn next_number(&mut self, mut popped: Option<u64>) -> Option<Result<u64>> {
        let (source, unchecked) = (
            self.node.source,
            mem::replace(&mut self.unchecked, Slot::EMPTY),
        );
        let is_well_formed = match unchecked.list().only_run() {
            Some(run) => run.len() == 0 || packed::is_well_formed(source.buffer, run, self.tag & 7),
            None => Runs::check(source, unchecked.list(), self.tag).is_ok(),
        };
        if !is_well_formed {
            self.numbers = ListWalk::of_numbers(source, Slot::EMPTY.list(), self.tag);
            self.malformed = Some((
                Runs::new(source, unchecked.list(), self.tag),
                Run::default(),
            ));
        }
        loop {
            let lane = match popped
                .take()
                .or_else(|| self.numbers.next_lane(self.packing))
            {
                Some(lane) => lane,
                None => match self.next_of_malformed()? {
                    Ok(lane) => lane,
                    error => return Some(error),
                },
            };
            if self.node.message_type.admits(self.field, lane) {
                return Some(Ok(lane));
            }
        }
    }

    fn next_of_malformed(&mut self) -> Option<Result<u64>> {
        let (runs, run) = self.malformed.as_mut()?;
        rarely();
        let (buffer, wire_type) = (self.node.source.buffer, self.tag & 7);
        loop {
            if let Some(bits) = run.pop(wire_type) {
                return Some(Ok(self.packing.lane(bits)));
            }
            let span = runs.next()?;
            if !packed::is_well_formed(buffer, span, wire_type) {
                let error = packed::error(buffer, span, wire_type);
                return Some(Err(self.node.name_field(error, self.field.number)));
            }
            *run = Run::new(buffer, span);
        }
    }
}

impl<'s, 'a> Iterator for Elements<'s, 'a> {
    type Item = Result<Value<'s, 'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some(
            self.next_lane()?
                .and_then(|lane| match self.ty.is_number() {
                    true => Ok(Value::from_lane(self.ty, lane.raw().bits())),
                    false => self.node.value(self.field, lane),
                }),
        )
    }
}
