//! Saying why a visit has ended.

use crate::dynamic::{Node, check};
use crate::index::Slots;
use crate::schema::Table;
use crate::source::Source;
use crate::wire::Raw;
use crate::{Error, ErrorKind};

/// The error of a pass that has not succeeded. Unless it `has_met` one, that is the error which
/// `parse` and `validate` give.
#[cold]
#[inline(never)]
pub(super) fn explain<S: Slots>(
    table: &'static Table<'static>,
    (buffer, payload, depth): (&[u8], Raw, u16),
    has_met: Option<Error>,
) -> Error {
    let node = Node::new(table, Source::contiguous(buffer, payload, depth));
    match has_met {
        Some(error) if error.kind() == ErrorKind::MissingRequired => {
            later_occurrence(node, error.offset()).unwrap_or(error)
        }
        Some(error) => error,
        None => {
            let outcome =
                (node.index_for_view::<S>()).and_then(|_| check::occurrences::<false>(node));
            debug_assert!(outcome.is_err(), "the pass refused what the table accepts");
            outcome
                .err()
                .unwrap_or(Error::new(ErrorKind::Truncated, payload.span().start))
        }
    }
}

/// The error for the field with this number, which occurs again at `offset`.
#[cold]
#[inline(never)]
pub(super) fn occurs_again(table: &'static Table<'static>, number: u32, offset: usize) -> Error {
    Node::new(table, Source::EMPTY).name_field(Error::new(ErrorKind::OccursAgain, offset), number)
}

/// The error for another occurrence of the singular field that holds `offset`. It may bring the required
/// field that the first one lacks, and then the input is valid.
fn later_occurrence(node: Node<'static, '_>, offset: usize) -> Option<Error> {
    let mut holder = None;
    let outcome = node.each(|_, field, record| {
        if holder == Some(field.slot) && node.counts(field, record.value) {
            return Err(occurs_again(
                node.message_type.table,
                field.number,
                record.extent.start,
            ));
        }
        let payload = record.payload();
        if field.ty.is_message()
            && !field.label.is_list()
            && (payload.start..=payload.end).contains(&offset)
        {
            holder = Some(field.slot);
        }
        Ok(())
    });
    outcome.err()
}
