//! Printing a message in one pass, with no index, while its fields come in number order.
//!
//! It knows no rule of merging, and no error. At a field that comes twice or out of order, at a second
//! member of a oneof, at a fault and at whatever else is unusual, it gives up. Its text is then taken
//! back, and the index does the job.
//!
//! Two rules bound the work that is wasted. A type at which it has given up is not tried again in this
//! printing. Messages of that type may still be open around the one that failed, though. If each of
//! them gave up in turn, the innermost would be printed once for each level. So when a type gives up
//! a second time, all open attempts are abandoned at once.

mod list;
#[cfg(test)]
mod tests;

use core::mem;

use super::output::{Output, Piece};
use super::printer::Printer;
use super::text::Text;
use super::value::Subject;
use crate::dynamic::Node;
use crate::json::error::{Error, Result};
use crate::json::plan::Plan;
use crate::schema::{Label, MessageRef, Type};
use crate::source::Source;
use crate::wire::{Cursor, END_GROUP, LEN, Raw, START_GROUP, Span};

/// The longest message that is tried. Its text cannot go to a writer before it has ended.
pub(super) const LONGEST: usize = 16 << 10;

impl<'a> Printer<'_, 'a> {
    /// Says whether it has printed the message.
    #[inline]
    pub(super) fn try_in_order(
        &mut self,
        out: &mut Text,
        node: &Node<'_, 'a>,
        plan: &Plan,
    ) -> bool {
        let span = node.source.span().filter(|span| span.len() <= LONGEST);
        let (Some(span), true) = (span, self.is_hopeful(plan)) else {
            return false;
        };
        let was_tentative = mem::replace(&mut self.is_tentative, true);
        let is_printed = self
            .attempt(
                out,
                &node.message_type,
                plan,
                Raw::from_span(span),
                Level::of_message(node.source.depth()),
            )
            .is_some();
        self.is_tentative = was_tentative;
        is_printed
    }

    /// As [`Printer::try_in_order`], for the message or the group after `tag`. If it has printed that,
    /// it has moved the cursor past it.
    #[inline(always)]
    pub(super) fn try_element(
        &mut self,
        out: &mut Text,
        inner: &MessageRef<'_>,
        plan: &Plan,
        cursor: &mut Cursor<'a>,
        tag: u32,
    ) -> bool {
        let was_tentative = mem::replace(&mut self.is_tentative, true);
        let end = self.attempt_at(out, inner, plan, *cursor, tag);
        self.is_tentative = was_tentative;
        end.map(|end| cursor.seek(end)).is_some()
    }

    #[inline(always)]
    fn is_hopeful(&self, plan: &Plan) -> bool {
        plan.is_ordinary && self.disorderly & plan.bit == 0
    }

    /// Tries the message or the group after `tag`, and gives the position after it. A group's end is
    /// found by printing it.
    #[inline(always)]
    fn attempt_at(
        &mut self,
        out: &mut Text,
        inner: &MessageRef<'_>,
        plan: &Plan,
        mut cursor: Cursor<'a>,
        tag: u32,
    ) -> Option<usize> {
        let mut level = Level::of_message(
            cursor
                .depth()
                .checked_sub(1)
                .filter(|_| self.is_hopeful(plan))?,
        );
        let payload = if tag & 7 == LEN {
            take(&mut cursor, LEN).filter(|payload| payload.span().len() <= LONGEST)?
        } else {
            level.end_tag = tag - START_GROUP + END_GROUP;
            Raw::from_span(Span::new(
                cursor.pos(),
                cursor.end().min(cursor.pos() + LONGEST),
            ))
        };
        self.attempt(out, inner, plan, payload, level)
    }

    #[inline(never)]
    fn attempt(
        &mut self,
        out: &mut Text,
        owner: &MessageRef<'_>,
        plan: &Plan,
        payload: Raw,
        level: Level,
    ) -> Option<usize> {
        let start = out.len();
        let end = self.fields(out, *owner, plan, payload, level);
        if end.is_none() {
            out.rewind(start);
            // The type of an abandoned attempt is not to blame.
            if !self.is_abandoning {
                self.is_abandoning = self.disorderly & plan.bit != 0;
                self.disorderly |= plan.bit;
            }
        }
        end
    }

    /// Ends the attempt around a message that has given up, if there is one. Nobody sees this error.
    #[cold]
    pub(super) fn abandon(&mut self) -> Result<()> {
        self.is_abandoning = self.is_tentative;
        match self.is_tentative {
            true => Err(Error::data("the short cut has given up")),
            false => Ok(()),
        }
    }

    #[inline(always)]
    fn fields(
        &mut self,
        out: &mut Text,
        owner: MessageRef<'_>,
        plan: &Plan,
        payload: Raw,
        Level { depth, end_tag }: Level,
    ) -> Option<usize> {
        let mut cursor = Cursor::new(self.buffer, payload.span(), depth);
        let (mut lowest, mut oneofs, mut required) = (0, 0, 0);
        out.put(Piece::OpenObject(0));
        loop {
            let start = cursor.pos();
            let tag = match cursor.tag() {
                None if end_tag == Level::NO_TAG && cursor.is_done() => break,
                Some(tag) if tag == end_tag && tag != Level::NO_TAG => break,
                tag => tag?,
            };
            let position = plan.position(owner, tag >> 3);
            let Some(subject) = Subject::at(owner, plan, position) else {
                self.may_have_dropped = true;
                cursor.skip(tag)?;
                continue;
            };
            let Subject { field, member, .. } = subject;
            if position < lowest || oneofs & member.oneof != 0 {
                return None;
            }
            (lowest, oneofs) = (position + 1, oneofs | member.oneof);
            if field.label.is_list() {
                self.may_have_dropped |= field.ty == Type::ClosedEnum;
                out.key(Piece::Name(member.name(self.spelling)));
                let node = Node::new(owner, Source::contiguous(self.buffer, payload, depth));
                cursor.seek(self.list(out, &node, subject, Span::new(start, cursor.pos()), tag)?);
                continue;
            }
            if tag != member.tag {
                return None;
            }
            required += u32::from(field.label == Label::Required);
            if field.ty.is_message() {
                out.key(Piece::Name(member.name(self.spelling)));
                let inner = owner.message_of(field);
                self.child(out, &inner, Plan::of(inner), &mut cursor, tag)?;
                continue;
            }
            let raw = cursor.value(tag)?;
            if !member.is_unset_by(raw) {
                owner.admits(field, raw.bits()).then_some(())?;
                out.key(Piece::Name(member.name(self.spelling)));
                self.checked_scalar(out, subject, raw, &cursor)?;
            }
        }
        out.put(Piece::CloseObject);
        (required >= owner.required()).then_some(cursor.pos())
    }

    /// A scalar that the cursor has just passed, if it ends within the message.
    #[inline(always)]
    fn checked_scalar(
        &self,
        out: &mut Text,
        subject: Subject<'_>,
        raw: Raw,
        cursor: &Cursor<'a>,
    ) -> Option<()> {
        (cursor.pos() <= cursor.end()).then_some(())?;
        self.scalar(out, subject, raw)
    }

    /// The message or the group after `tag`, in one pass or else by its index.
    #[inline(always)]
    fn child(
        &mut self,
        out: &mut Text,
        inner: &MessageRef<'_>,
        plan: &Plan,
        cursor: &mut Cursor<'a>,
        tag: u32,
    ) -> Option<()> {
        let end = match self.attempt_at(out, inner, plan, *cursor, tag) {
            Some(end) => end,
            None => self.indexed_child(out, inner, plan, cursor.rest(), cursor.depth(), tag)?,
        };
        cursor.seek(end);
        Some(())
    }

    #[inline(never)]
    fn indexed_child(
        &mut self,
        out: &mut Text,
        inner: &MessageRef<'_>,
        plan: &Plan,
        rest: Span,
        depth: u16,
        tag: u32,
    ) -> Option<usize> {
        let mut cursor = Cursor::new(self.buffer, rest, depth);
        let source =
            Source::contiguous(self.buffer, take(&mut cursor, tag)?, depth.checked_sub(1)?);
        self.planned(out, &Node::new(*inner, source), plan)
            .ok()
            .map(|()| cursor.pos())
    }
}

/// How many levels may lie below a message, and the tag that ends it if it is a group.
#[derive(Clone, Copy)]
struct Level {
    depth: u16,
    end_tag: u32,
}

impl Level {
    const NO_TAG: u32 = 0;

    #[inline(always)]
    fn of_message(depth: u16) -> Self {
        Self {
            depth,
            end_tag: Self::NO_TAG,
        }
    }
}

/// The value after `tag`, if it ends within the message.
#[inline(always)]
fn take(cursor: &mut Cursor<'_>, tag: u32) -> Option<Raw> {
    cursor.value(tag).filter(|_| cursor.pos() <= cursor.end())
}
