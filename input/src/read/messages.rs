//! The messages of an input: the only one, or those of a stream, one at a time.

use super::frames::Framed;
use super::item::{Event, Item, Place, locate};
use super::lines::{self, Lines};
use super::plan::Plan;
use super::reader::{Contents, Reader, TOO_LARGE};
use super::{spelling, unicode};
use crate::envelope;
use crate::failure::{Failure, Result};
use crate::form::Spelling;

pub type Visit<'v, 's> = &'v mut dyn FnMut(Event<'s, '_>) -> Result;

/// Reads `input`, which is in memory, until `visit` fails.
pub fn of_bytes<'s>(plan: &Plan<'s>, input: &[u8], visit: Visit<'_, 's>) -> Result {
    let form = plan.form;
    if form.is_stream() {
        of_stream(plan, Box::new(input), visit)
    } else if form.spelling.is_none() && !form.is_snappy {
        deliver(plan, input, None, false, visit)
    } else {
        let body = Contents::read(plan.body(Box::new(input))?, TOO_LARGE);
        deliver_contents(plan, body, None, visit)
    }
}

/// Reads `input`, whose form is that of a stream, until `visit` fails.
pub fn of_stream<'s>(plan: &Plan<'s>, input: Reader<'_>, visit: Visit<'_, 's>) -> Result {
    match plan.form.spelling {
        Some(spelling) if plan.form.has_lines => of_lines(plan, input, spelling, visit),
        _ => of_frames(plan, plan.body(input)?, None, visit),
    }
}

fn of_lines<'s>(
    plan: &Plan<'s>,
    input: Reader<'_>,
    spelling: Spelling,
    visit: Visit<'_, 's>,
) -> Result {
    let limit = plan.limits.max_frame.saturating_mul(spelling::MAX_WIDTH);
    let mut lines = Lines::new(unicode::to_utf8(input), limit.max(1 << 16));
    while let Some((number, text)) = lines.next_line()? {
        let pieces = lines::pieces(text, spelling);
        for &(before, text) in &pieces {
            let place = Place {
                line: Some(number),
                column: (pieces.len() > 1).then_some(before as u64 + 1),
                ..Place::default()
            };
            // A failure of `visit` ends the input. Any other ends only the line.
            let mut is_stopped = false;
            let mut watched =
                |event: Event<'s, '_>| visit(event).inspect_err(|_| is_stopped = true);
            match line(plan, (before, text), spelling, place, &mut watched) {
                Err(failure) if !is_stopped => visit(Event::Fault(failure))?,
                outcome => outcome?,
            }
        }
    }
    Ok(())
}

fn line<'s>(
    plan: &Plan<'s>,
    (before, text): (usize, &[u8]),
    spelling: Spelling,
    place: Place,
    visit: Visit<'_, 's>,
) -> Result {
    let number = place.line.unwrap_or(1);
    // A fault in the spelling names its line itself.
    let spelled = Contents::read(
        spelling::of_lines(Box::new(text), spelling, (number, before as u64 + 1))?,
        TOO_LARGE,
    );
    if spelled.end.is_err() {
        return match plan.form.framing.is_none() && !plan.form.is_snappy {
            true => deliver_contents(plan, spelled, Some(place), visit),
            false => spelled.end,
        };
    }
    let cap = plan.message_cap();
    let body = (plan.unpacked(Box::new(&spelled.bytes[..]), cap))
        .and_then(|bytes| plan.without_snappy(bytes, cap))
        .map_err(|failure| failure.within(place))?;
    if plan.form.framing.is_some() {
        return of_frames(plan, body, place.line, visit);
    }
    let mut body = Contents::read(body, TOO_LARGE);
    if body.bytes.len() as u64 > plan.limits.max_frame {
        body.end = Err(Failure::above_frame_limit(
            body.bytes.len(),
            plan.limits.max_frame,
        ));
    }
    body.end = body.end.map_err(|failure| failure.within(place));
    deliver_contents(plan, body, Some(place), visit)
}

fn of_frames<'s>(
    plan: &Plan<'s>,
    body: Reader<'_>,
    line: Option<u64>,
    visit: Visit<'_, 's>,
) -> Result {
    super::frames::each(plan, body, line, &mut |framed| match framed {
        Framed::Payload(bytes, place) => deliver(plan, bytes, Some(place), false, visit),
        Framed::Cut(bytes, place) => deliver(plan, bytes, Some(place), true, visit),
        Framed::Fault(failure) => visit(Event::Fault(failure)),
        Framed::Trailers(text) => visit(Event::Trailers(text)),
    })
}

/// What a layer says of being cut short is told in place of what the message says of it.
fn deliver_contents<'s>(
    plan: &Plan<'s>,
    body: Contents<'_>,
    place: Option<Place>,
    visit: Visit<'_, 's>,
) -> Result {
    match body.end {
        Ok(()) => deliver(plan, &body.bytes, place, false, visit),
        Err(failure) if failure.is_cut() && plan.wants_cut && !body.bytes.is_empty() => {
            deliver(plan, &body.bytes, place, true, visit).and(Err(failure))
        }
        failed => failed,
    }
}

/// Takes the envelope off `payload`, and hands on the message.
fn deliver<'s>(
    plan: &Plan<'s>,
    payload: &[u8],
    place: Option<Place>,
    is_cut: bool,
    visit: Visit<'_, 's>,
) -> Result {
    // The filter of the frames does not see into lines, or into what is compressed.
    let is_filtered = plan.form.framing.is_some() && !plan.form.is_grpc();
    let lacks = |needle: &str| memchr::memmem::find(payload, needle.as_bytes()).is_none();
    if !is_filtered && plan.needle.is_some_and(lacks) {
        return Ok(());
    }
    let mut item = Item {
        bytes: payload,
        ty: plan.named,
        place,
        is_cut,
        file: plan.file,
        piece: None,
    };
    let Some(envelope) = plan.form.envelope else {
        return visit(Event::Message(item));
    };
    match envelope::open(envelope, payload, plan.chosen, place.is_some()) {
        Ok(opened) => {
            (item.bytes, item.ty) = (opened.bytes, opened.ty);
            item.place = place.map(|place| Place {
                event: opened.event,
                ..place
            });
            item.is_cut |= opened.end.is_err();
            if opened.end.is_ok() || plan.wants_cut {
                visit(Event::Message(item))?;
            }
            opened
                .end
                .or_else(|failure| visit(Event::Fault(locate(place, failure))))
        }
        Err(failure) => visit(Event::Fault(locate(place, failure))),
    }
}
