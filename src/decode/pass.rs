//! Decoding by the generated pass (`index::pass`), with steps that put each value in its struct.
//!
//! A step hands an occurrence to its field's `take`, which returns `Some(true)` if it took the value, and
//! `None` for malformed input or when memory ran out. It returns `Some(false)` for an undeclared value
//! of a closed enum, and the step then reads the occurrence again as an unknown field.

use super::decoder::Decoder;
use super::unknown::{Keeper, keep_field};
use crate::index::Pass;
use crate::wire::{self, Cursor, LEN, Span, item};

/// Ends a step whose field starts at `start`, and says whether the pass goes on.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn settle(
    outcome: Option<bool>,
    start: usize,
    pass: &mut Pass<'_>,
    decoder: &mut Decoder<'_>,
    keeper: &mut Keeper<'_>,
) -> bool {
    match outcome {
        Some(true) => pass.peek(),
        Some(false)
            if keep_field(pass.cursor_mut(), start, decoder, keeper.as_deref_mut()).is_some() =>
        {
            pass.peek()
        }
        _ => pass.fail(),
    }
}

/// Ends a round. If no step has taken anything, the field in hand is unknown or has a padded tag.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn end_round(pass: &mut Pass<'_>, decoder: &mut Decoder<'_>, keeper: &mut Keeper<'_>) -> bool {
    let start = pass.cursor().pos();
    if pass.has_advanced() {
        return true;
    }
    if pass.unpad() {
        decoder.padded = (pass.cursor().pos(), start);
        return true;
    }
    settle(Some(false), start, pass, decoder, keeper)
}

/// The whole pass over a MessageSet. `take` gets a number, a tag and a cursor after that tag.
/// An item is shown to it as an ordinary field: `0b 10 05 1a 00 0c` as if it were `2a 00`.
pub fn take_items<'a>(
    pass: &mut Pass<'a>,
    decoder: &mut Decoder<'_>,
    keeper: &mut Keeper<'_>,
    mut take: impl FnMut(u32, u32, &mut Cursor<'a>, &mut Decoder<'_>) -> Option<bool>,
) {
    let (buffer, depth) = (pass.cursor().buffer(), pass.cursor().depth());
    loop {
        let record = match pass.cursor_mut().record() {
            Ok(Some(record)) => record,
            Ok(None) => return,
            Err(_) => return pass.seek(usize::MAX),
        };
        let opened = (record.tag == item::START)
            .then(|| item::open(Cursor::new(buffer, record.payload(), depth)));
        let (number, tag, field) = match opened.flatten() {
            Some((number, message)) => (number, wire::tag(number, LEN), message),
            None => (record.number(), record.tag, record),
        };
        let value = Span::new(field.value_at, field.extent.end);
        let outcome = take(number, tag, &mut Cursor::new(buffer, value, depth), decoder);
        if !settle(outcome, record.extent.start, pass, decoder, keeper) {
            return;
        }
    }
}
