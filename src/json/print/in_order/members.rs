//! The members of one object, as the table's pass finds them.

use super::Level;
use crate::index::Slot;
use crate::json::plan::Plan;
use crate::json::print::piece::Piece;
use crate::json::print::printer::Printer;
use crate::json::print::text::Text;
use crate::json::print::value::Subject;
use crate::schema::{Label, MessageRef, Type};
use crate::source::Source;
use crate::table::Node;
use crate::table::visit::{Found, Taker, is_next, take, visit};
use crate::wire::{Cursor, LEN, Raw};

struct Members<'m, 'p, 's, 'a> {
    printer: &'m mut Printer<'p, 'a>,
    out: &'m mut Text,
    owner: MessageRef<'s>,
    plan: &'s Plan,
    payload: Raw,
    /// The first position that may still come.
    lowest: usize,
}

impl<'a> Printer<'_, 'a> {
    /// Gives the position after the message.
    #[inline(always)]
    pub(super) fn members_in_order(
        &mut self,
        out: &mut Text,
        owner: MessageRef<'_>,
        plan: &Plan,
        payload: Raw,
        level: Level,
    ) -> Option<usize> {
        let cursor = Cursor::new(self.buffer, payload.span(), level.depth);
        let members = &mut Members {
            printer: self,
            out,
            owner,
            plan,
            payload,
            lowest: 0,
        };
        visit(owner, cursor, level.end_tag, members).ok()
    }

    /// The occurrences of a list or a map that follow each other. Gives the position after them.
    #[inline(never)]
    fn list(
        &mut self,
        out: &mut Text,
        node: &Node<'_, 'a>,
        subject: Subject<'_>,
        found: &Found<'_>,
        pos: usize,
    ) -> Option<usize> {
        let (
            Subject {
                owner,
                field,
                member,
            },
            tag,
        ) = (subject, found.tag);
        let mut cursor = node
            .source
            .cursor(crate::wire::Span::new(pos, node.source.end_or_zero()));
        if tag != member.tag {
            let run = take(&mut cursor, LEN)
                .filter(|run| run.span().len() != 0 && field.ty != Type::ClosedEnum)?;
            self.numbers(out, node, subject, Slot::EMPTY.list().with_run(run).into())
                .ok()?;
        } else if field.label == Label::Map {
            let mut count = 0;
            while count == 0 || is_next(&mut cursor, tag) {
                take(&mut cursor, LEN)?;
                count += 1;
            }
            let held = node.held(
                found.position,
                Slot::EMPTY
                    .list()
                    .with_elements(found.start, count, true)
                    .into(),
            );
            held.is_set().then_some(())?;
            self.map(out, held).ok()?;
        } else {
            let inner = field.ty.is_message().then(|| owner.message_of(field));
            let inner = inner.map(|inner| (inner, Plan::of(inner)));
            out.put(Piece::OpenArray(0));
            loop {
                if let Some((inner, plan)) = &inner {
                    self.child(out, inner, plan, &mut cursor, tag)?;
                } else {
                    let raw =
                        take(&mut cursor, tag).filter(|raw| owner.admits(field, raw.bits()))?;
                    self.scalar(out, subject, field.ty, raw)?;
                }
                if !is_next(&mut cursor, tag) {
                    break;
                }
            }
            out.put(Piece::CloseArray);
        }
        Some(cursor.pos())
    }
}

impl<'s> Members<'_, '_, 's, '_> {
    /// Prints the key of a field, unless it comes out of order.
    #[inline(always)]
    fn key(&mut self, found: Found<'s>) -> Option<Subject<'s>> {
        let member = self
            .plan
            .members
            .get(found.position)
            .filter(|_| found.position >= self.lowest)?;
        self.lowest = found.position + 1;
        self.out
            .key(Piece::Name(member.name(self.printer.spelling)));
        Some(Subject {
            owner: self.owner,
            field: found.field,
            member,
        })
    }
}

impl<'s, 'a> Taker<'s, 'a> for Members<'_, '_, 's, 'a> {
    #[inline(always)]
    fn wants(&mut self, _: Found<'s>) -> bool {
        true
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scalar(&mut self, found: Found<'s>, ty: Type, value: Raw) -> Option<()> {
        if ty.is_zero(value) && found.field.label == Label::Implicit {
            return Some(());
        }
        let subject = self.key(found)?;
        self.printer.scalar(self.out, subject, ty, value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn message(&mut self, found: Found<'s>, cursor: &mut Cursor<'a>) -> Option<()> {
        let inner = self.key(found)?.owner.message_of(found.field);
        self.printer
            .child(self.out, &inner, Plan::of(inner), cursor, found.tag)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn list(&mut self, found: Found<'s>, cursor: &mut Cursor<'a>) -> Option<()> {
        let subject = self.key(found)?;
        let node = Node::new(
            self.owner,
            Source::contiguous(cursor.buffer(), self.payload, cursor.depth()),
        );
        cursor.seek(
            self.printer
                .list(self.out, &node, subject, &{ found }, cursor.pos())?,
        );
        Some(())
    }

    #[inline(always)]
    fn unknown(&mut self) {
        self.printer.gaps.unknown = true;
    }
}
