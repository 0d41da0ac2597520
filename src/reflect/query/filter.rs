//! A compiled filter, and deciding whether a message matches it.

use alloc::{boxed::Box, vec::Vec};
use core::slice;

use super::check::Check;
use super::reader::{Reader, only_slot};
use crate::Result;
use crate::dynamic::{Node, Value};
use crate::index::Slot;
use crate::reflect::index::Index;
use crate::reflect::path::{Children, Pick, Step};
use crate::reflect::{Field, Kind};
use crate::schema::Label;

#[derive(Clone, Debug)]
pub(super) enum Filter<'s> {
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    Test(Test<'s>),
}

/// A question about the values at one path.
#[derive(Clone, Debug)]
pub(super) struct Test<'s> {
    steps: Vec<Step<'s>>,
    /// With none, the question is whether there is a value.
    check: Option<Check>,
    /// The test holds if a step finds nothing and fewer steps than this are left, itself included.
    /// It is zero unless the default matches, and counts no step into a list, which is then empty.
    unset_matches_within: usize,
}

impl Filter<'_> {
    /// Reads no more than it needs to decide.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn matches(&self, node: &Node<'_, '_>, reader: &mut Reader) -> Result<bool> {
        match self {
            Self::Test(test) => {
                let slot = reader.slot(node, test.steps[0].entry)?;
                test.holds(&test.steps, node, slot)
            }
            Self::All(parts) if parts.is_empty() => Ok(true),
            _ => self.combines(node, reader),
        }
    }

    #[inline(never)]
    fn combines(&self, node: &Node<'_, '_>, reader: &mut Reader) -> Result<bool> {
        let (parts, decisive) = match self {
            Self::All(parts) => (&parts[..], false),
            Self::Any(parts) => (&parts[..], true),
            Self::Not(inner) => return Ok(!inner.combines(node, reader)?),
            Self::Test(_) => (slice::from_ref(self), true),
        };
        for part in parts {
            if part.matches(node, reader)? == decisive {
                return Ok(decisive);
            }
        }
        Ok(!decisive)
    }
}

impl<'s> Test<'s> {
    pub(super) fn new(steps: Vec<Step<'s>>, check: Option<Check>) -> Self {
        let accepts_default = |(check, last): (&Check, &Step<'_>)| {
            let default = default_of(last.value_field());
            default.map_or(check.accepts_unset_message(), |value| {
                check.accepts(value) == Ok(true)
            })
        };
        let has_default =
            |step: &&Step<'_>| matches!(step.pick, Pick::Key(_)) || !step.entry.label.is_list();
        let unset_matches_within = match check
            .as_ref()
            .zip(steps.last())
            .is_some_and(accepts_default)
        {
            true => 1 + steps.iter().rev().take_while(has_default).count(),
            false => 0,
        };
        Self {
            steps,
            check,
            unset_matches_within,
        }
    }

    /// Whether it holds for any value that `steps`, the last of its path, lead to from `node`.
    /// `slot` is that of the first step's field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn holds(&self, steps: &[Step<'_>], node: &Node<'_, '_>, slot: Option<Slot>) -> Result<bool> {
        match (steps, slot, &self.check) {
            (_, None, _) => Ok(steps.len() < self.unset_matches_within),
            ([last], Some(slot), Some(check)) if !last.entry.label.is_list() => {
                check.accepts_slot(node, last.entry, slot)
            }
            ([step, further @ ..], Some(slot), _) => {
                self.holds_within(step, further, &{ *node }, slot)
            }
            ([], ..) => Ok(true),
        }
    }

    /// Each kind of field has a function that is not inlined, and so takes only the stack that it needs.
    #[inline(always)]
    fn holds_within(
        &self,
        step: &Step<'_>,
        further: &[Step<'_>],
        node: &Node<'_, '_>,
        slot: Slot,
    ) -> Result<bool> {
        match (step.entry.label, further) {
            (Label::Repeated, _) if step.entry.ty.is_number() => {
                self.holds_for_a_number(step, node, slot)
            }
            (Label::Map, _) | (_, []) => self.holds_for_a_value(step, further, node, slot),
            _ => self.holds_in_a_message(step, further, node, slot),
        }
    }

    #[inline(never)]
    fn holds_in_a_message(
        &self,
        step: &Step<'_>,
        further: &[Step<'_>],
        node: &Node<'_, '_>,
        slot: Slot,
    ) -> Result<bool> {
        let (mut children, field) = (Children::new(*node, step, slot)?, further[0].entry);
        while let Some(child) = children.next_message() {
            let child = child?;
            if self.holds(further, &child, only_slot(&child, field)?)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(never)]
    fn holds_for_a_value(
        &self,
        step: &Step<'_>,
        further: &[Step<'_>],
        node: &Node<'_, '_>,
        slot: Slot,
    ) -> Result<bool> {
        let mut is_unset = true;
        for value in &mut Children::new(*node, step, slot)? {
            let holds = match (value?, further, &self.check) {
                (Value::Message(child), [next, ..], _) => {
                    self.holds(further, &child, Index::of(&child)?.slot(next.entry))?
                }
                (value, _, Some(check)) => check.accepts(value)?,
                (value, _, None) => step.entry.label != Label::Implicit || !value.is_zero(),
            };
            if holds {
                return Ok(true);
            }
            is_unset = false;
        }
        Ok(is_unset && 1 + further.len() < self.unset_matches_within)
    }

    #[inline(never)]
    fn holds_for_a_number(&self, step: &Step<'_>, node: &Node<'_, '_>, slot: Slot) -> Result<bool> {
        let (mut elements, ty, mut nth) = (node.elements(step.entry, slot), step.entry.ty, 0);
        while let Some(lane) = elements.next_lane() {
            let lane = lane?.raw().bits();
            if step.pick.takes(nth)
                && (self.check.as_ref()).is_none_or(|check| check.accepts_lane(ty, lane))
            {
                return Ok(true);
            }
            nth += 1;
        }
        Ok(false)
    }
}

/// What a field that is not set compares as, unless it is a message.
fn default_of(field: Field<'_>) -> Option<Value<'_, '_>> {
    if let Some(declared) = field.default_value().and_then(|value| value.scalar()) {
        return Some(declared);
    }
    Some(match field.kind() {
        Kind::Message(_) | Kind::Group(_) => return None,
        Kind::String | Kind::Bytes => Value::Bytes(b""),
        Kind::Enum(ty) if field.entry().label != Label::Implicit => {
            Value::Enum(ty.table.values.first().map_or(0, |first| first.1))
        }
        _ => Value::from_lane(field.entry().ty, 0),
    })
}
