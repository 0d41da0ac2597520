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
pub(crate) struct Window {
    from: usize,
    slots: [Slot; WINDOW],
    /// A bit for each of `slots`.
    present: u32,
    /// The first position after the window whose field occurs.
    next: usize,
}

impl Window {
    /// Stands before the first field.
    pub(crate) const START: Self = Self {
        from: 0,
        slots: [Slot::EMPTY; WINDOW],
        present: 0,
        next: 0,
    };

    fn fill(&mut self, node: Node<'_, '_>, from: usize) -> Result<()> {
        (self.from, self.present, self.next) = (from, 0, usize::MAX);
        let (fields, mut in_oneofs) = (node.message_type.fields(), 0_u32);
        node.each(|position, field, record| {
            if !node.counts(field, record.value) {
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
                    self.slots[at] = field.absorb(
                        before,
                        record.extent.start,
                        record.wire_type(),
                        record.value,
                    );
                    self.present |= 1 << at;
                    in_oneofs |= u32::from(field.slot.is_oneof()) << at;
                }
                Some(_) => self.next = self.next.min(position),
                None => {}
            }
            Ok(())
        })
    }

    /// The slot of the field at `position`, if it is present. Positions must not decrease.
    ///
    /// Unlike a [`Lookup`] it pays for nothing, so the caller must bound its walk in another way.
    #[inline]
    pub(crate) fn slot(&mut self, node: Node<'_, '_>, position: usize) -> Result<Option<Slot>> {
        if position >= self.next {
            self.fill(node, position)?;
        }
        Ok(self.get(position))
    }

    fn get(&self, position: usize) -> Option<Slot> {
        let at = position - self.from;
        (at < WINDOW && self.present & (1 << at) != 0).then(|| self.slots[at])
    }
}

impl Node<'_, '_> {
    /// The slot of the field at `position`, if it is present. It costs a pass.
    pub(crate) fn lookup(self, position: usize) -> Result<Option<Slot>> {
        let mut window = Window::START;
        window.slot(self, position)
    }
}

/// What a walk over a tree of messages hands down to each, to charge its passes to the allowance.
#[derive(Clone, Copy)]
pub(super) struct Meter<'w> {
    allowance: &'w Allowance,
    /// How many fields a pass over the parent reads.
    fields_above: u64,
}

impl Meter<'_> {
    /// Runs a walk that starts at `root`.
    pub(super) fn walk<T>(root: Node<'_, '_>, walk: impl FnOnce(Meter<'_>) -> T) -> T {
        let (allowance, fields_above) = Allowance::new(root.source);
        walk(Meter {
            allowance: &allowance,
            fields_above,
        })
    }

    /// The meter of the value of a map entry, which is read without a [`Lookup`].
    pub(super) fn within(self, entry: Node<'_, '_>) -> Self {
        Self {
            fields_above: split::count_fields(entry.source),
            ..self
        }
    }
}

/// Gives the slots of one message in such a walk, and pays for what reading them will read again.
pub(super) struct Lookup<'w, 's, 'a> {
    node: Node<'s, 'a>,
    window: Window,
    meter: Meter<'w>,
    /// How many fields a pass over this message reads, once that was needed.
    fields_per_pass: Option<u64>,
}

impl<'w, 's, 'a> Lookup<'w, 's, 'a> {
    pub(super) fn new(node: Node<'s, 'a>, meter: Meter<'w>) -> Self {
        Self {
            node,
            window: Window::START,
            meter,
            fields_per_pass: None,
        }
    }

    /// The slot of the field at `position`, if it is present. Positions must not decrease.
    ///
    /// Finding and indexing the messages directly below an anchor is free. That takes two passes over
    /// the anchor for each of its fields, so the schema bounds it, as it does for interleaved lists.
    pub(super) fn slot(&mut self, position: usize) -> Result<Option<Slot>> {
        let levels = self.node.source.levels_below_anchor();
        if position >= self.window.next {
            if levels > 1 || (levels == 1 && position > 0) {
                self.pay_for_pass()?;
            }
            self.window.fill(self.node, position)?;
        }
        let Some(slot) = self.window.get(position) else {
            return Ok(None);
        };
        let field = &self.node.message_type.fields()[position];
        let has_many_fragments = !field.label.is_list()
            && field.ty.is_message()
            && slot.message().ends().is_some_and(|ends| ends.has_more);
        if levels > 0 && (field.label.is_list() || has_many_fragments) {
            self.pay_for_pass()?;
        } else if has_many_fragments {
            self.fields_per_pass
                .get_or_insert_with(|| split::count_fields(self.node.source));
        }
        Ok(Some(slot))
    }

    /// The meter for the message in the slot that was given last.
    pub(super) fn below(&self) -> Meter<'w> {
        Meter {
            fields_above: self.fields_per_pass.unwrap_or(0),
            ..self.meter
        }
    }

    /// Pays for one pass over this message, which is scattered.
    fn pay_for_pass(&mut self) -> Result<()> {
        let Self { node, meter, .. } = *self;
        let spend = |fields| {
            let spent = meter.allowance.spend(fields, node.source);
            spent.map_err(|error| node.name_field(error, 0))
        };
        let fields = match self.fields_per_pass {
            Some(fields) => fields,
            None => {
                // Counting is a pass too.
                spend(meter.fields_above)?;
                *self
                    .fields_per_pass
                    .insert(meter.fields_above + split::count_fields(node.source))
            }
        };
        spend(fields)
    }
}
