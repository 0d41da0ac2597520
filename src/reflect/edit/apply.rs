//! Making one change at the end of a path.

use alloc::boxed::Box;

use super::draft::{Draft, Item, Values};
use crate::Result;
use crate::reflect::path::{Pick, Step};
use crate::schema::{Label, MessageRef};

/// What is done where a path ends.
pub(super) enum Change {
    /// Sets a singular field, or the elements that the last step picks.
    Set(Item),
    /// Replaces a whole list or map.
    Replace(Values),
    Append(Values),
    Clear,
}

impl Draft {
    /// The first of `steps` whose index lies past the end of a list, and that list's length.
    pub(super) fn find_gap<'p, 's>(
        &mut self,
        ty: MessageRef<'_>,
        steps: &'p [Step<'s>],
    ) -> Result<Option<(&'p Step<'s>, usize)>> {
        let has_index = steps.iter().any(|step| matches!(step.pick, Pick::Nth(_)));
        let ([step, further @ ..], true) = (steps, has_index) else {
            return Ok(None);
        };
        let values = self.open(ty, step.field.position)?;
        if matches!(step.pick, Pick::Nth(nth) if nth >= values.items.len()) {
            return Ok(Some((step, values.items.len())));
        }
        let (inner, mut is_absent) = (inner_type(ty, step), true);
        for draft in picked(values, &step.pick).filter_map(draft_of) {
            is_absent = false;
            if let Some(gap) = draft.find_gap(inner, further)? {
                return Ok(Some(gap));
            }
        }
        match is_absent && is_made_on_demand(step) {
            true => Self::default().find_gap(inner, further),
            false => Ok(None),
        }
    }

    /// Every index in `steps` must lie within its list.
    pub(super) fn apply(
        &mut self,
        ty: MessageRef<'_>,
        steps: &[Step<'_>],
        change: &Change,
    ) -> Result<()> {
        let [step, further @ ..] = steps else {
            return Ok(());
        };
        // What is made is empty, so a path that goes on through a list would change nothing in it.
        let through = further.split_last().map_or(&[][..], |split| split.1);
        let ends_in_each = further.last().is_some_and(|last| last.pick == Pick::Every);
        let adds = !matches!(change, Change::Clear)
            && through.iter().all(is_made_on_demand)
            && !ends_in_each;
        let values = match adds {
            true => self.choose(ty, step.field.position)?,
            false => self.open(ty, step.field.position)?,
        };
        if further.is_empty() {
            change.make(values, step);
            return Ok(());
        }
        if adds && is_made_on_demand(step) && picked(values, &step.pick).next().is_none() {
            Change::Set(Item::Message(Box::default())).make(values, step);
        }
        let inner = inner_type(ty, step);
        (picked(values, &step.pick).filter_map(draft_of))
            .try_for_each(|draft| draft.apply(inner, further, change))
    }
}

impl Change {
    fn make(&self, values: &mut Values, last: &Step<'_>) {
        match (self, &last.pick) {
            (Self::Set(item), Pick::Key(key)) => {
                drop(values.entries.insert(key.clone(), item.clone()))
            }
            (Self::Set(item), Pick::Whole) => values.items = [item.clone()].into(),
            (Self::Set(item), pick) => picked(values, pick).for_each(|old| old.clone_from(item)),
            (Self::Replace(new), _) => values.clone_from(new),
            (Self::Append(more), _) => values.items.extend_from_slice(&more.items),
            (Self::Clear, Pick::Key(key)) => drop(values.entries.remove(key)),
            (Self::Clear, &Pick::Nth(nth)) => drop(values.items.remove(nth)),
            (Self::Clear, _) => *values = Values::default(),
        }
    }
}

/// Whether the step names one value, which is made if a change needs it.
fn is_made_on_demand(step: &Step<'_>) -> bool {
    matches!(step.pick, Pick::Key(_)) || !step.entry.label.is_list()
}

/// The type of the values that `step` leads to, in the registry of `ty`.
fn inner_type<'s>(ty: MessageRef<'s>, step: &Step<'_>) -> MessageRef<'s> {
    let (field, inner) = (step.entry, ty.message_of(step.entry));
    match field.label {
        Label::Map => inner.message_of(&inner.fields()[1]),
        _ => inner,
    }
}

fn picked<'v>(values: &'v mut Values, pick: &Pick) -> Box<dyn Iterator<Item = &'v mut Item> + 'v> {
    match pick {
        Pick::Key(key) => Box::new(values.entries.get_mut(key).into_iter()),
        Pick::Nth(nth) => Box::new(values.items.get_mut(*nth).into_iter()),
        _ => Box::new(values.items.iter_mut().chain(values.entries.values_mut())),
    }
}

fn draft_of(item: &mut Item) -> Option<&mut Draft> {
    match item {
        Item::Message(draft) => Some(draft),
        _ => None,
    }
}
