//! Copying a whole run out, for callers that need its length first.

use super::block::Block;
use super::check::count;
use super::packing::Packing;
use crate::wire::span::Span;

/// Decodes a well-formed run into a collection. `begin` gets the number of elements and makes the
/// collection, or declines. `take` then adds each array of [lanes](Packing) to it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn copy_out<T>(
    buffer: &[u8],
    mut run: Span,
    packing: Packing,
    begin: impl FnOnce(usize) -> Option<T>,
    mut take: impl FnMut(&mut T, &[u8]),
) -> Option<T> {
    if packing.is_fixed() {
        let mut out = begin(run.len() / packing.lane_size())?;
        take(&mut out, run.of(buffer));
        return Some(out);
    }
    let mut block = Block::new();
    block.fill(buffer, &mut run, packing);
    // A short run has been counted by decoding it.
    let further = if run.len() == 0 {
        0
    } else {
        count(buffer, run, packing.wire_type())
    };
    let mut out = begin(block.unread().len() / packing.lane_size() + further)?;
    loop {
        take(&mut out, block.unread());
        if run.len() == 0 {
            return Some(out);
        }
        block.fill(buffer, &mut run, packing);
    }
}
