//! Printing a message in one pass, with no index, while its fields come in number order.
//!
//! It is a user of the table's pass, `table::visit`, and so knows no rule of merging, and no error. At a field that comes twice or out of order, at a second
//! member of a oneof, at a fault and at whatever else is unusual, it gives up. Its text is then taken
//! back, and the index does the job.
//!
//! Two rules bound the work that is wasted. A type at which it has given up is not tried again in this
//! printing. Messages of that type may still be open around the one that failed, though. If each of
//! them gave up in turn, the innermost would be printed once for each level. So when a type gives up
//! a second time, all open attempts are abandoned at once.

mod members;
#[cfg(test)]
mod tests;

use core::mem;

use super::piece::Piece;
use super::printer::{Printer, State};
use super::text::Text;
use crate::json::plan::Plan;
use crate::schema::MessageRef;
use crate::source::Source;
use crate::table::Node;
use crate::table::visit::take;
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
        let outer = self.begin_attempt();
        let is_printed = self
            .attempt(
                out,
                &node.message_type,
                plan,
                Raw::from_span(span),
                Level::of_message(node.source.depth()),
            )
            .is_some();
        self.end_attempt(outer);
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
        let outer = self.begin_attempt();
        let end = self.attempt_at(out, inner, plan, *cursor, tag);
        self.end_attempt(outer);
        end.map(|end| cursor.seek(end)).is_some()
    }

    /// Gives the state around the attempt.
    #[inline(always)]
    fn begin_attempt(&mut self) -> State {
        match self.state {
            State::Abandoning => State::Abandoning,
            _ => mem::replace(&mut self.state, State::Trying),
        }
    }

    /// Abandoning goes on until the outermost attempt has ended.
    #[inline(always)]
    fn end_attempt(&mut self, outer: State) {
        if outer != State::Trying {
            self.state = outer;
        }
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
            level.end_tag = Some(tag - START_GROUP + END_GROUP);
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
        out.put(Piece::OpenObject(0));
        let end = self.members_in_order(out, *owner, plan, payload, level);
        out.put(Piece::CloseObject);
        if end.is_none() {
            out.rewind(start);
            // The type of an abandoned attempt is not to blame.
            if self.state == State::Trying && self.disorderly & plan.bit != 0 {
                self.state = State::Abandoning;
            } else if self.state == State::Trying {
                self.disorderly |= plan.bit;
            }
        }
        end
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
    end_tag: Option<u32>,
}

impl Level {
    #[inline(always)]
    fn of_message(depth: u16) -> Self {
        Self {
            depth,
            end_tag: None,
        }
    }
}
