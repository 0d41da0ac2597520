//! Lists and maps whose occurrences follow each other.

use super::take;
use crate::dynamic::Node;
use crate::index::Slot;
use crate::json::plan::Plan;
use crate::json::print::collection::has_elements;
use crate::json::print::output::{Output, Piece};
use crate::json::print::printer::Printer;
use crate::json::print::text::Text;
use crate::json::print::value::Subject;
use crate::schema::{Label, Type};
use crate::wire::{Cursor, LEN, Span};

impl<'a> Printer<'_, 'a> {
    /// The occurrences of a list or a map that follow each other. The first tag lies at `first`.
    /// Gives the position after them.
    #[inline(never)]
    pub(super) fn list(
        &mut self,
        out: &mut Text,
        node: &Node<'_, 'a>,
        subject: Subject<'_>,
        first: Span,
        tag: u32,
    ) -> Option<usize> {
        let Subject {
            owner,
            field,
            member,
        } = subject;
        let mut cursor = node
            .source
            .cursor(Span::new(first.end, node.source.end_or_zero()));
        if tag != member.tag {
            (field.is_run(tag & 7) && field.ty != Type::ClosedEnum).then_some(())?;
            let run = take(&mut cursor, LEN).filter(|run| run.span().len() != 0)?;
            self.numbers(out, node, subject, Slot::EMPTY.list().with_run(run).into())
                .ok()?;
        } else if field.label == Label::Map {
            let mut count = 0;
            while count == 0 || is_next(&mut cursor, tag) {
                take(&mut cursor, LEN)?;
                count += 1;
            }
            let slot = Slot::EMPTY
                .list()
                .with_elements(first.start, count, true)
                .into();
            has_elements(node, field, slot).then_some(())?;
            self.map(out, node, subject, slot).ok()?;
        } else {
            let inner = field.ty.is_message().then(|| owner.message_of(field));
            let inner = inner.map(|inner| (inner, Plan::of(inner)));
            out.put(Piece::OpenArray(0));
            loop {
                if let Some((inner, plan)) = &inner {
                    self.child(out, inner, plan, &mut cursor, tag)?;
                } else {
                    let raw = cursor
                        .value(tag)
                        .filter(|raw| owner.admits(field, raw.bits()))?;
                    self.checked_scalar(out, subject, raw, &cursor)?;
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

/// Steps over the next tag if it is this one.
#[inline(always)]
fn is_next(cursor: &mut Cursor<'_>, tag: u32) -> bool {
    let start = cursor.pos();
    let is_next = cursor.tag() == Some(tag);
    if !is_next {
        cursor.seek(start);
    }
    is_next
}
