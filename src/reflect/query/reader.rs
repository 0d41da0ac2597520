//! Finding the few fields of a message that a query names.

use crate::Result;
use crate::index::Slot;
use crate::reflect::path::Step;
use crate::table::Index;
use crate::table::Node;

/// Makes a pass for the first field that is asked for, which mostly is the only one, and an index
/// for further ones.
#[derive(Default)]
pub(super) struct Reader<'r> {
    /// Those of the tests of the messages around this one.
    pub(super) outcomes: &'r [bool],
    pub(super) has_made_pass: bool,
    index: Option<Index>,
}

impl Reader<'_> {
    /// The same reader, once the filter has been asked.
    #[inline(always)]
    pub(super) fn without_outcomes(self) -> Reader<'static> {
        Reader {
            outcomes: &[],
            has_made_pass: self.has_made_pass,
            index: self.index,
        }
    }

    /// The slot of a field, if it is there. `node` must be the same in each call.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn slot(&mut self, node: &Node<'_, '_>, step: &Step<'_>) -> Result<Option<Slot>> {
        if !core::mem::replace(&mut self.has_made_pass, true) {
            if let Some(slot) = node.probe(step.entry) {
                return Ok(slot);
            }
        }
        Ok(self.index(node)?.slot(step.field.position))
    }

    /// Fails as indexing the message would, unless that has been found out already.
    #[inline]
    pub(super) fn check(&mut self, node: &Node<'_, '_>) -> Result<()> {
        match self.has_made_pass {
            true => Ok(()),
            false => self.index(node).map(drop),
        }
    }

    #[inline]
    pub(super) fn index(&mut self, node: &Node<'_, '_>) -> Result<&Index> {
        Ok(match &mut self.index {
            Some(index) => index,
            absent => absent.insert(Index::of(node)?),
        })
    }
}

/// As [`Reader::slot`], for the only field that is asked for.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn only_slot(node: &Node<'_, '_>, position: usize) -> Result<Option<Slot>> {
    match node.probe(&node.message_type.fields()[position]) {
        Some(slot) => Ok(slot),
        None => Ok(Index::of(&{ *node })?.slot(position)),
    }
}
