//! The slots of a message for code that has no heap, and so no room for an index of unknown size.
//!
//! One pass indexes a window of neighbouring fields. Most messages fit one window, and windows in
//! which no field is present cost nothing.

use super::node::Node;
use crate::Result;
use crate::index::Slot;
use crate::split::{self, Allowance};

const WINDOW: usize = 32;

/// The slots of the fields from one position on.
struct Window {
    from: usize,
    slots: [Slot; WINDOW],
    /// A bit for each of `slots`.
    present: u32,
    /// The first position after the window whose field occurs.
    next: usize,
}

impl Window {
    /// Stands before the first field.
    const START: Self = Self {
        from: 0,
        slots: [Slot::EMPTY; WINDOW],
        present: 0,
        next: 0,
    };

    fn fill(&mut self, node: Node<'_, '_>, from: usize) -> Result<()> {
        (self.from, self.present, self.next) = (from, 0, usize::MAX);
        let (fields, mut in_oneofs) = (node.message_type.fields(), 0_u32);
        node.each(|position, field, record| {
            if !node.counts(field, record) {
                return Ok(());
            }
            // A member of a oneof replaces the others, whether it lies in the window or not.
            let mut members = if field.slot.is_oneof() {
                self.present & in_oneofs
            } else {
                0
            };
            while members != 0 {
                let at = members.trailing_zeros() as usize;
                if from + at != position && fields[from + at].slot == field.slot {
                    self.present &= !(1 << at);
                }
                members &= members - 1;
            }
            match position.checked_sub(from) {
                Some(at @ ..WINDOW) => {
                    let before = self.get(position).unwrap_or(Slot::EMPTY);
                    self.slots[at] = field.absorb(before, record);
                    self.present |= 1 << at;
                    in_oneofs |= u32::from(field.slot.is_oneof()) << at;
                }
                Some(_) => self.next = self.next.min(position),
                None => {}
            }
            Ok(())
        })
    }

    fn get(&self, position: usize) -> Option<Slot> {
        let at = position - self.from;
        (at < WINDOW && self.present & (1 << at) != 0).then(|| self.slots[at])
    }
}

impl Node<'_, '_> {
    /// The slot of the field at `position`, if it is present. It costs a pass.
    pub(super) fn lookup(self, position: usize) -> Result<Option<Slot>> {
        let mut window = Window::START;
        window.fill(self, position)?;
        Ok(window.get(position))
    }
}

/// What a walk over a whole tree of messages hands down to each.
#[derive(Clone, Copy)]
pub(super) struct Budget<'w> {
    allowance: &'w Allowance,
    /// How many fields a pass over the parent reads.
    above: u64,
}

impl Budget<'_> {
    /// Runs a walk that starts at `root`.
    pub(super) fn walk<T>(root: Node<'_, '_>, walk: impl FnOnce(Budget<'_>) -> T) -> T {
        let (allowance, above) = Allowance::new(root.source);
        walk(Budget {
            allowance: &allowance,
            above,
        })
    }

    /// The budget of the value of a map entry, which is read without a [`Lookup`].
    pub(super) fn within(self, entry: Node<'_, '_>) -> Self {
        Self {
            above: split::count_fields(entry.source),
            ..self
        }
    }
}

/// Gives the slots of one message in such a walk, and pays for what reading them will read again.
pub(super) struct Lookup<'w, 's, 'a> {
    node: Node<'s, 'a>,
    window: Window,
    budget: Budget<'w>,
    /// How many fields a pass over this message reads, once that was needed.
    per_pass: Option<u64>,
}

impl<'w, 's, 'a> Lookup<'w, 's, 'a> {
    pub(super) fn new(node: Node<'s, 'a>, budget: Budget<'w>) -> Self {
        Self {
            node,
            window: Window::START,
            budget,
            per_pass: None,
        }
    }

    /// The slot of the field at `position`, if it is present. Positions must not decrease.
    pub(super) fn slot(&mut self, position: usize) -> Result<Option<Slot>> {
        let is_scattered = self.node.source.is_scattered();
        if position >= self.window.next {
            if is_scattered {
                self.pay_for_pass()?;
            }
            self.window.fill(self.node, position)?;
        }
        let Some(slot) = self.window.get(position) else {
            return Ok(None);
        };
        let field = &self.node.message_type.fields()[position];
        let takes_pass = if field.label.is_list() {
            is_scattered
        } else {
            field.ty.is_message() && slot.message().ends().is_some_and(|ends| ends.has_more)
        };
        if takes_pass {
            self.pay_for_pass()?;
        }
        Ok(Some(slot))
    }

    /// The budget of the message in the slot that was given last.
    pub(super) fn below(&self) -> Budget<'w> {
        Budget {
            above: self.per_pass.unwrap_or(0),
            ..self.budget
        }
    }

    fn pay_for_pass(&mut self) -> Result<()> {
        let Self { node, budget, .. } = *self;
        let spend = |fields| {
            let spent = budget.allowance.spend(fields, node.source);
            spent.map_err(|error| node.name_field(error, 0))
        };
        let per_pass = match self.per_pass {
            Some(per_pass) => per_pass,
            None => {
                // Counting is a pass too.
                let above = if node.source.is_scattered() {
                    budget.above
                } else {
                    0
                };
                spend(above)?;
                *self
                    .per_pass
                    .insert(above + split::count_fields(node.source))
            }
        };
        spend(per_pass)
    }
}
