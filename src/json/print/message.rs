//! Printing the fields of a message by its index.

use super::output::{Output, Piece};
use super::printer::Printer;
use super::value::Subject;
use crate::convert::require_names;
use crate::dynamic::Node;
use crate::index::Slot;
use crate::json::error::{Error, Result};
use crate::json::plan::Plan;
use crate::schema::{Label, Type};
use crate::source::Source;
use crate::wire::{Raw, Span};

impl<'a> Printer<'_, 'a> {
    #[inline]
    pub(super) fn message(&mut self, out: &mut impl Output, node: &Node<'_, 'a>) -> Result<()> {
        self.planned(out, node, Plan::of(node.message_type))
    }

    /// As [`Printer::message`], given the plan of its type.
    #[inline(never)]
    pub(super) fn planned(
        &mut self,
        out: &mut impl Output,
        node: &Node<'_, 'a>,
        plan: &Plan,
    ) -> Result<()> {
        if let Some(text) = out.as_text() {
            if self.try_in_order(text, node, plan) {
                return Ok(());
            }
            if self.is_abandoning {
                self.abandon()?;
            }
        }
        match plan.special {
            Some(special) => self.special(out, node, plan, special),
            None => self.object(out, node, plan, None),
        }
    }

    /// The fields and the extensions of a message, after the `type_url` of the `Any` that it is in.
    #[inline(never)]
    pub(super) fn object<O: Output>(
        &mut self,
        out: &mut O,
        node: &Node<'_, 'a>,
        plan: &Plan,
        type_url: Option<&str>,
    ) -> Result<()> {
        require_names(node.message_type)?;
        self.may_have_skipped = true;
        self.indexed(node, |this, node, base, mut left| {
            let fields = node.message_type.fields();
            let subjects = (0..fields.len()).map(|position| Subject {
                owner: node.message_type,
                field: &fields[position],
                member: &plan.members[position],
            });
            let shown = |this: &Self, subject: Subject<'_>| {
                let slot = Node::slot(&this.stacks.slots[base..], subject.field);
                (slot.is_some(), this.shown(node, subject, slot))
            };
            let mut len = usize::from(type_url.is_some());
            if O::NEEDS_LENGTHS {
                len += subjects
                    .clone()
                    .filter(|&subject| shown(this, subject).1.is_some())
                    .count();
            }
            out.put(Piece::OpenObject(len));
            if let Some(type_url) = type_url {
                put_member(out, "@type", Piece::Str(type_url))?;
            }
            for subject in subjects {
                // Counting down spares the fields after the last one that is there.
                if left == 0 && !this.options.defaults {
                    break;
                }
                let (is_present, slot) = shown(this, subject);
                left -= usize::from(is_present);
                // A list can hide the numbers that a closed enum lacks, and so can the values of a map.
                this.may_have_dropped |= is_present
                    && subject.field.label.is_list()
                    && (subject.field.ty == Type::ClosedEnum || slot.is_none());
                let Some(slot) = slot else { continue };
                let (name, selected) = (subject.member.name(this.spelling), this.selected);
                this.selected = selected.and_then(|all| all.0.get(&subject.field.number)?.as_ref());
                let printed = this.within(&name.text, |this| {
                    out.nest(Some(Piece::Name(name)), |out| {
                        this.contents(out, node, subject, slot)
                    })
                });
                this.selected = selected;
                printed?;
                this.relieve(out)?;
            }
            out.put(Piece::CloseObject);
            Ok(())
        })
    }

    /// The slot to print for a field, unless it holds nothing to show.
    #[inline(always)]
    fn shown(&self, node: &Node<'_, 'a>, subject: Subject<'_>, slot: Option<Slot>) -> Option<Slot> {
        let Subject { field, member, .. } = subject;
        // An absent extension never has a value to print.
        if self.options.defaults
            && (field.label == Label::Implicit || field.label.is_list())
            && !field.is_extension()
            && self
                .selected
                .is_none_or(|selected| selected.0.contains_key(&field.number))
        {
            return slot.or(Some(Slot::EMPTY));
        }
        let slot = slot?;
        let is_shown = match field.label.is_list() {
            true => super::collection::has_elements(node, field, slot),
            false => !member.is_unset_by(slot.raw()),
        };
        is_shown.then_some(slot)
    }

    /// All that a field holds.
    #[inline]
    pub(super) fn contents(
        &mut self,
        out: &mut impl Output,
        node: &Node<'_, 'a>,
        subject: Subject<'_>,
        slot: Slot,
    ) -> Result<()> {
        match subject.field.label {
            Label::Map => self.map(out, node, subject, slot),
            Label::Repeated if subject.field.ty.is_number() => {
                self.numbers(out, node, subject, slot)
            }
            Label::Repeated => self.payloads(out, node, subject, slot),
            _ => self.value(out, node, subject, slot),
        }
    }

    /// Runs `print` with the message's index on the stack, and tells it where that starts and how
    /// many fields are present at most. If printing goes on past a fault, it gets the message up to there.
    #[inline]
    pub(super) fn indexed<'s>(
        &mut self,
        node: &Node<'s, 'a>,
        print: impl FnOnce(&mut Self, &Node<'s, 'a>, usize, usize) -> Result<()>,
    ) -> Result<()> {
        let base = self.stacks.slots.len();
        self.stacks
            .slots
            .resize(base + node.message_type.slots(), Slot::EMPTY);
        let mended;
        let (node, present) = match node.fill(&mut self.stacks.slots[base..]) {
            Ok(met) => {
                if !self.may_have_dropped && met.may_have_unknown() {
                    self.may_have_dropped = node.has_unknown_fields();
                }
                (node, met.most(node.message_type.fields().len()))
            }
            Err(error) => {
                mended = (self.mend(node, base, error))
                    .inspect_err(|_| self.stacks.slots.truncate(base))?;
                (&mended, usize::MAX)
            }
        };
        let printed = print(self, node, base, present);
        self.stacks.slots.truncate(base);
        printed
    }

    /// Deals with the error of the index at `base`, and gives what can be printed by that index.
    #[cold]
    fn mend<'s>(
        &mut self,
        node: &Node<'s, 'a>,
        base: usize,
        error: crate::Error,
    ) -> Result<Node<'s, 'a>> {
        if error.kind() != crate::ErrorKind::MissingRequired {
            self.tolerate(error)?;
            let (start, index) = (before_fault(node), &mut self.stacks.slots[base..]);
            index.fill(Slot::EMPTY);
            // A required field may lie after the fault, so it is not missed.
            let _ = start.index(index);
            return Ok(start);
        }
        let members = &Plan::of(node.message_type).members;
        for (position, field) in node.message_type.fields().iter().enumerate() {
            if field.label == Label::Required
                && Node::slot(&self.stacks.slots[base..], field).is_none()
            {
                let name = members[position].name(self.spelling);
                self.tolerate(Error::from(node.missing(position)).within(&name.text))?;
            }
        }
        Ok(*node)
    }
}

/// The whole fields at the start of a malformed message's first fragment.
fn before_fault<'s, 'a>(node: &Node<'s, 'a>) -> Node<'s, 'a> {
    let mut span = node.source.fragments().next().unwrap_or(Span::new(0, 0));
    let mut cursor = node.source.cursor(span);
    span.end = span.start;
    while let Ok(Some(record)) = cursor.record() {
        span.end = record.extent.end;
    }
    let source = Source::contiguous(
        node.source.buffer,
        Raw::from_span(span),
        node.source.depth(),
    );
    Node::new(node.message_type, source)
}

/// Adds a member whose value is a scalar.
pub(super) fn put_member(out: &mut impl Output, key: &str, value: Piece<'_>) -> Result<()> {
    out.nest(Some(Piece::Str(key)), |out| {
        out.put(value);
        Ok(())
    })
}
