//! Going through a list by a table.

use super::node::Node;
use super::value::Value;
use crate::Result;
use crate::index::{ListWalk, Occurrences, Runs, Slot};
use crate::schema::{Field, Type};
use crate::wire::packed::{self, Packing, Run};
use crate::wire::{self, Raw, rarely};

/// The elements of a list, without the undeclared numbers of a closed enum.
///
/// Of its three walks, two are empty. That is faster than an enum of them, which the compiler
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
    /// Numbers with a malformed run, which gives an error in its turn.
    malformed: Option<(Runs<'a>, Run<'a>)>,
}

impl<'s, 'a> Node<'s, 'a> {
    /// The elements of the list in `slot`. Those of a map are its entries, as messages.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn elements(self, field: &'s Field<'s>, slot: Slot) -> Elements<'s, 'a> {
        let (ty, source) = (field.ty, self.source);
        let tag = wire::tag(field.number, ty.wire_type());
        let is_sound = !ty.is_number() || runs_are_sound(&self, slot, tag);
        let slot_if = |applies| if applies { slot } else { Slot::EMPTY }.list();
        Elements {
            node: self,
            field,
            ty,
            packing: ty.packing(),
            tag,
            payloads: Occurrences::new(source, slot_if(!ty.is_number())),
            numbers: ListWalk::of_numbers(source, slot_if(ty.is_number() && is_sound), tag),
            malformed: (!is_sound).then(|| (Runs::new(source, slot.list(), tag), Run::default())),
        }
    }
}

#[inline(never)]
fn runs_are_sound(node: &Node<'_, '_>, slot: Slot, tag: u32) -> bool {
    Runs::check(node.source, slot.list(), tag).is_ok()
}

impl Elements<'_, '_> {
    #[cfg(feature = "reflect")]
    #[inline(always)]
    pub(crate) fn ty(&self) -> Type {
        self.ty
    }

    /// The next element as a slot, in which a number has its zigzag undone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_lane(&mut self) -> Option<Result<Slot>> {
        if !self.ty.is_number() {
            return Some(Ok(self.payloads.next_payload(self.tag)?.into()));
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
