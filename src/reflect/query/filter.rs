//! A compiled filter, and deciding whether a message matches it.

use alloc::{boxed::Box, vec::Vec};
use core::slice;

use memchr::memmem::Finder;

use super::check::Check;
use super::reader::{Reader, only_slot};
use crate::Result;
use crate::index::Slot;
use crate::reflect::path::{Children, Step};
use crate::reflect::{Field, Kind};
use crate::schema::Label;
use crate::table::Index;
use crate::table::{Node, Value};

#[derive(Clone, Debug)]
pub(super) enum Filter<'s> {
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    Test(Test<'s>),
    /// A test of a message around this one, by its position among those of the query.
    Outer(usize),
    /// The message's bytes contain these.
    Containing(Box<Finder<'static>>),
}

/// A question about the values at one path.
#[derive(Clone, Debug)]
pub(super) struct Test<'s> {
    steps: Vec<Step<'s>>,
    /// With none, the question is whether there is a value.
    check: Option<Check>,
    /// Whether it holds if the last field is not set, because its default matches. Anything else that is
    /// missing on the way, be it a message, a key or an element, matches nothing.
    accepts_unset: bool,
}

impl Filter<'_> {
    /// Whether it asks nothing.
    pub(super) fn is_empty(&self) -> bool {
        matches!(self, Self::All(parts) if parts.is_empty())
    }

    /// The next of `children` that matches, if that can be found the quick way.
    #[inline(always)]
    pub(super) fn sift<'s, 'a>(
        &self,
        children: &mut Children<'s, 'a>,
    ) -> Option<Result<Node<'s, 'a>>> {
        let Self::Test(test) = self else { return None };
        children.sift(
            test.steps[0].entry,
            #[inline(always)]
            |node, slot| test.holds(&test.steps, node, slot),
        )
    }

    /// Reads no more than it needs to decide.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn matches(&self, node: &Node<'_, '_>, reader: &mut Reader<'_>) -> Result<bool> {
        match self {
            Self::Test(test) => test.matches(node, reader),
            Self::All(parts) if parts.is_empty() => Ok(true),
            _ => self.combines(node, reader),
        }
    }

    #[inline(never)]
    fn combines(&self, node: &Node<'_, '_>, reader: &mut Reader<'_>) -> Result<bool> {
        let (parts, decisive) = match self {
            Self::All(parts) => (&parts[..], false),
            Self::Any(parts) => (&parts[..], true),
            Self::Not(inner) => return Ok(!inner.combines(node, reader)?),
            Self::Containing(needle) => {
                return Ok(node
                    .fragment_bytes()
                    .any(|bytes| needle.find(bytes).is_some()));
            }
            &Self::Outer(nth) => return Ok(reader.outcomes[nth]),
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
        let last = steps.last().filter(|last| !last.entry.label.is_list());
        let default = last.and_then(|last| default_of(last.field));
        let accepts_unset = (check.as_ref().zip(default))
            .is_some_and(|(check, default)| check.accepts(default) == Ok(true));
        Self {
            steps,
            check,
            accepts_unset,
        }
    }

    pub(super) fn first_field(&self) -> Field<'s> {
        self.steps[0].field
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn matches(&self, node: &Node<'_, '_>, reader: &mut Reader<'_>) -> Result<bool> {
        let slot = reader.slot(node, &self.steps[0])?;
        self.holds(&self.steps, node, slot)
    }

    /// Whether it holds for any value that `steps`, the last of its path, lead to from `node`.
    /// `slot` is that of the first step's field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn holds(&self, steps: &[Step<'_>], node: &Node<'_, '_>, slot: Option<Slot>) -> Result<bool> {
        match (steps, slot, &self.check) {
            ([_], None, _) => Ok(self.accepts_unset),
            ([step, ..], None, _) if step.enters_struct => {
                self.holds_in_an_array(steps, &{ *node })
            }
            (_, None, _) => Ok(false),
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
        let (mut children, position) =
            (Children::new(*node, step, slot)?, further[0].field.position);
        while let Some(child) = children.next_message() {
            let child = child?;
            if self.holds(further, &child, only_slot(&child, position)?)? {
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
        for value in &mut Children::new(*node, step, slot)? {
            let holds = match (value?, further, &self.check) {
                (Value::Message(child), [next, ..], _) => self.holds(
                    further,
                    &child,
                    Index::of(&child)?.slot(next.field.position),
                )?,
                (value, _, Some(check)) => check.accepts(value)?,
                (_, _, None) => {
                    step.entry.label.is_list() || node.held(step.field.position, slot).is_set()
                }
            };
            if holds {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A `Value` that is no `Struct` may be a list of them, through which a path goes as through any other.
    #[inline(never)]
    fn holds_in_an_array(&self, steps: &[Step<'_>], value: &Node<'_, '_>) -> Result<bool> {
        let Some(list_field) = value.message_type.fields().last() else {
            return Ok(false);
        };
        let Some(slot) = only_slot(value, value.message_type.fields().len() - 1)? else {
            return Ok(false);
        };
        let list = value.nested(list_field, slot)?;
        let Some(field) = list.message_type.fields().first() else {
            return Ok(false);
        };
        for element in list
            .held(0, only_slot(&list, 0)?.unwrap_or(Slot::EMPTY))
            .payloads()
        {
            let element = list.nested(field, element.into())?;
            if self.holds(
                steps,
                &element,
                only_slot(&element, steps[0].field.position)?,
            )? {
                return Ok(true);
            }
        }
        Ok(false)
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
