//! Saying why a visit has ended.

use crate::index::Slots;
use crate::schema::Table;
use crate::source::Source;
use crate::table::{Node, check};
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
            check::later_occurrence(node, error.offset(), 1).unwrap_or(error)
        }
        Some(error) => error,
        None => node.fault(node.index_for_view::<S>().map(drop)),
    }
}

/// The error for the field with this number, which occurs again at `offset`.
#[cold]
#[inline(never)]
pub(super) fn occurs_again(table: &'static Table<'static>, number: u32, offset: usize) -> Error {
    Node::new(table, Source::EMPTY).occurs_again(number, offset)
}
