//! Printing the fields of a message by its index.

use super::output::{Output, Piece};
use super::printer::{Printer, State};
use super::value::Subject;
use crate::format::require_names;
use crate::index::Slot;
use crate::json::error::{Error, Result};
use crate::json::plan::{Member, Plan};
use crate::schema::Label;
use crate::source::Source;
use crate::table::{Held, Index, Node};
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
            if self.state == State::Abandoning {
                // Nobody sees this error.
                return Err(Error::data("the short cut has given up"));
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
        require_names(node.message_type, "JSON")?;
        self.gaps.unchecked = true;
        let (node, index) = self.index(node)?;
        let selected = self.selected;
        if self.options.own.defaults {
            let with_default = |position: usize| {
                let absent = node.held(position, Slot::EMPTY);
                let (field, slot) = (absent.field, index.slot(position));
                // An absent extension never has a value to print.
                let is_always_shown = (absent.lacks_presence() || field.label.is_list())
                    && !field.is_extension()
                    && selected.is_none_or(|selected| selected.0.contains_key(&field.number));
                let held = slot
                    .map(|slot| Held { slot, ..absent })
                    .filter(Held::is_set);
                held.or(is_always_shown.then_some(absent))
            };
            self.members(
                out,
                plan,
                type_url,
                (0..plan.members.len()).filter_map(with_default),
            )?;
        } else {
            self.members(
                out,
                plan,
                type_url,
                index.fields(&node).filter(Held::is_set),
            )?;
        }
        if !self.gaps.unknown {
            self.gaps.unknown =
                index.has_unknown() || index.fields(&node).any(|held| held.may_hide_unknown());
        }
        Ok(())
    }

    #[inline(always)]
    fn members<'n, 's: 'n, O: Output>(
        &mut self,
        out: &mut O,
        plan: &Plan,
        type_url: Option<&str>,
        shown: impl Iterator<Item = Held<'n, 's, 'a>> + Clone,
    ) -> Result<()>
    where
        'a: 'n,
    {
        let len = if O::NEEDS_LENGTHS {
            shown.clone().count()
        } else {
            0
        };
        out.put(Piece::OpenObject(len + usize::from(type_url.is_some())));
        if let Some(type_url) = type_url {
            put_member(out, "@type", Piece::Str(type_url))?;
        }
        for held in shown {
            let member = &plan.members[held.position];
            let (name, selected) = (member.name(self.spelling), self.selected);
            self.selected = selected.and_then(|all| all.0.get(&held.field.number)?.as_ref());
            let printed = self.within(&name.text, |this| {
                out.nest(Some(Piece::Name(name)), |out| {
                    this.contents(out, held, member)
                })
            });
            self.selected = selected;
            printed?;
            self.relieve(out)?;
        }
        out.put(Piece::CloseObject);
        Ok(())
    }

    /// All that a field holds.
    #[inline]
    pub(super) fn contents(
        &mut self,
        out: &mut impl Output,
        held: Held<'_, '_, 'a>,
        member: &Member,
    ) -> Result<()> {
        let Held {
            node, field, slot, ..
        } = held;
        let subject = Subject {
            owner: node.message_type,
            field,
            member,
        };
        match field.label {
            Label::Map => self.map(out, held),
            Label::Repeated if field.ty.is_number() => self.numbers(out, node, subject, slot),
            Label::Repeated => self.payloads(out, node, subject, slot),
            _ => self.value(out, node, subject, slot),
        }
    }

    /// The message and its index. If printing goes on past a fault, that is the message up to there.
    #[inline]
    pub(super) fn index<'s>(&mut self, node: &Node<'s, 'a>) -> Result<(Node<'s, 'a>, Index)> {
        match Index::of(node) {
            Ok(index) => Ok((*node, index)),
            Err(error) => self.mend(node, error),
        }
    }

    #[cold]
    fn mend<'s>(
        &mut self,
        node: &Node<'s, 'a>,
        error: crate::Error,
    ) -> Result<(Node<'s, 'a>, Index)> {
        if error.kind() != crate::ErrorKind::MissingRequired {
            self.tolerate(error)?;
            // A required field may lie after the fault, so it is not missed.
            let start = before_fault(node);
            return Ok((start, Index::of_partial(&start)?));
        }
        let (members, index) = (
            &Plan::of(node.message_type).members,
            Index::of_partial(node)?,
        );
        for (position, field) in node.message_type.fields().iter().enumerate() {
            if field.label == Label::Required && index.slot(position).is_none() {
                let name = members[position].name(self.spelling);
                self.tolerate(Error::from(node.missing(position)).within(&name.text))?;
            }
        }
        Ok((*node, index))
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
