//! A compiled filter, and deciding whether a message matches it.

use alloc::{boxed::Box, vec::Vec};

use super::check::Check;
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
    pub(super) fn matches(&self, node: Node<'_, '_>, index: &Index) -> Result<bool> {
        let (parts, decisive) = match self {
            Self::Test(test) => return test.holds(&test.steps, node, index),
            Self::Not(inner) => return Ok(!inner.matches(node, index)?),
            Self::All(parts) => (parts, false),
            Self::Any(parts) => (parts, true),
        };
        for part in parts {
            if part.matches(node, index)? == decisive {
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
        let has_default = |step: &&Step<'_>| {
            matches!(step.pick, Pick::Key(_)) || !step.field.entry().label.is_list()
        };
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
    fn holds(&self, steps: &[Step<'_>], node: Node<'_, '_>, index: &Index) -> Result<bool> {
        let [step, further @ ..] = steps else {
            return Ok(true);
        };
        let (field, if_unset) = (step.field.entry(), steps.len() < self.unset_matches_within);
        let Some(slot) = index.slot(field) else {
            return Ok(if_unset);
        };
        if !field.label.is_list() {
            let value = node.value(field, slot)?;
            let is_unset = || field.label == Label::Implicit && value.is_zero();
            return match self.check {
                None if is_unset() => Ok(false),
                _ => self.holds_for(further, value),
            };
        }
        if field.ty.is_number() {
            return self.holds_for_a_number(step, node, slot);
        }
        let mut is_unset = true;
        for value in &mut Children::new(node, step, slot)? {
            if self.holds_for(further, value?)? {
                return Ok(true);
            }
            is_unset = false;
        }
        Ok(is_unset && if_unset)
    }

    #[inline]
    fn holds_for(&self, further: &[Step<'_>], value: Value<'_, '_>) -> Result<bool> {
        match (value, &self.check) {
            (Value::Message(node), _) if !further.is_empty() => {
                self.holds(further, node, &Index::of(&node)?)
            }
            (_, Some(check)) => check.accepts(value),
            (_, None) => Ok(true),
        }
    }

    /// Out of line, so that the room for decoded varints is not on the stack of every level.
    #[inline(never)]
    fn holds_for_a_number(&self, step: &Step<'_>, node: Node<'_, '_>, slot: Slot) -> Result<bool> {
        for (nth, value) in (&mut node.elements(step.field.entry(), slot)).enumerate() {
            let value = value?;
            if step.pick.takes(nth) && self.holds_for(&[], value)? {
                return Ok(true);
            }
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
