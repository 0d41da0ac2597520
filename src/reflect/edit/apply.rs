//! Making one change at the end of a path.
//!
//! A change that fails leaves all values as they were. Each step goes on down before it alters its own
//! field, and a step through all the values of a list works on a copy.

use alloc::boxed::Box;
use core::mem;

use super::draft::Draft;
use super::room::Room;
use super::values::{Item, Values, value_of};
use crate::Error;
use crate::encode::writer::Target;
use crate::reflect::path::{Pick, Step};
use crate::schema::MessageRef;

/// What is done where a path ends.
pub(super) enum Change {
    /// Sets a singular field, or the elements that the last step picks.
    Set(Item),
    /// Replaces a whole list or map.
    Replace(Values),
    Append(Values),
    Clear,
}

pub(super) enum Refusal<'p, 's> {
    /// The step's index lies past the end of a list of this length.
    Gap(&'p Step<'s>, usize),
    Limit(Error),
}

impl From<Error> for Refusal<'_, '_> {
    fn from(error: Error) -> Self {
        Self::Limit(error)
    }
}

impl Draft {
    pub(super) fn apply<'p, 's>(
        &mut self,
        ty: MessageRef<'_>,
        steps: &'p [Step<'s>],
        change: &Change,
        room: &mut Room,
    ) -> Result<(), Refusal<'p, 's>> {
        let [step, further @ ..] = steps else {
            return Ok(());
        };
        let (position, pick) = (step.field.position, &step.pick);
        let (target, values) = (Target::at(ty, position), self.open(ty, position, room)?);
        if matches!(*pick, Pick::Nth(nth) if nth >= values.len()) {
            return Err(Refusal::Gap(step, values.len()));
        }
        // What is made is empty, so a path that goes on through a list would change nothing in it.
        let through = further.split_last().map_or(&[][..], |split| split.1);
        let adds = !matches!(change, Change::Clear)
            && through.iter().all(is_made_on_demand)
            && further.last().is_none_or(|last| last.pick != Pick::Every);
        let go_on = |item: &mut Item, room: &mut Room| match item {
            Item::Message(draft) => draft.apply(value_of(target).inner(), further, change, room),
            _ => Ok(()),
        };
        if further.is_empty() {
            change.make(values, target, pick, room)?;
        } else if !is_made_on_demand(step) && !matches!(pick, Pick::Nth(_)) {
            let mut left = *room;
            let changed = values.map(target, &mut left, go_on)?;
            *room = left;
            room.give_back(mem::replace(values, changed).weight());
        } else if let Some(item) = values.get(target, pick, room)? {
            go_on(item, room)?;
        } else {
            let mut made = Item::Message(Box::default());
            go_on(&mut made, &mut { *room })?;
            if adds {
                values.put(target, pick, Some(made), room)?;
            }
        }
        if adds {
            self.choose(ty, position, room);
        }
        Ok(())
    }
}

impl Change {
    /// About how much memory its value takes.
    pub(super) fn weight(&self) -> usize {
        match self {
            Self::Set(item) => item.weight(),
            Self::Replace(values) | Self::Append(values) => values.weight(),
            Self::Clear => 0,
        }
    }

    fn make(
        &self,
        values: &mut Values,
        target: Target<'_>,
        pick: &Pick,
        room: &mut Room,
    ) -> crate::Result<()> {
        let all = match (self, pick) {
            (Self::Set(item), Pick::Every) => values.map(target, room, |old, _| {
                old.clone_from(item);
                Ok::<_, Error>(())
            })?,
            (Self::Set(item), _) => return values.put(target, pick, Some(item.clone()), room),
            (Self::Replace(new), _) => room.take(new.weight()).map(|()| new.clone())?,
            (Self::Append(more), _) => return values.append(target, more, room),
            (Self::Clear, Pick::Key(_)) => return values.put(target, pick, None, room),
            (Self::Clear, &Pick::Nth(nth)) => return values.remove(target, nth, room),
            (Self::Clear, _) => Values::default(),
        };
        room.give_back(mem::replace(values, all).weight());
        Ok(())
    }
}

/// Whether the step names one value, which is made if a change needs it.
fn is_made_on_demand(step: &Step<'_>) -> bool {
    matches!(step.pick, Pick::Key(_)) || !step.entry.label.is_list()
}
