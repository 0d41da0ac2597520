//! `wireview diff`: reading two inputs side by side.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use wireview::reflect::{Message, MessageType, Schema};
use wireview_input::failure::{Failure, Result};
use wireview_input::read::Item;
use wireview_input::schema::Chosen;

use super::deep_thread;
use crate::args::{Data, Diff};
use crate::inspect::differences::Report;
use crate::open;
use crate::output::Output;

/// The descriptor set of `message Untyped {}`, to which every field is unknown.
const UNTYPED: &[u8] = b"\x0a\x0e\x0a\x01u\x22\x09\x0a\x07Untyped";

/// How many messages of the second input may wait for their counterparts.
const READ_AHEAD: usize = 16;

/// A message of the second input, and the rest of its item.
type Sent<'s> = (Vec<u8>, Item<'s, 'static>);

/// As for `diff`, the status 1 means that the inputs differ, and so bad data gives 2.
pub fn run(args: &Diff, chosen: Option<&Chosen>) -> Result {
    let mut differs = false;
    match Output::with(None, |out| compare(args, chosen, out, &mut differs)) {
        Err(failure) if !failure.is_closed_pipe() => Err(failure.into_setup()),
        _ if differs => Err(Failure::silent()),
        _ => Ok(()),
    }
}

fn compare(args: &Diff, chosen: Option<&Chosen>, out: &mut Output, differs: &mut bool) -> Result {
    let first = &args.data;
    let second = &Data {
        file: Some(args.second.clone()),
        ..first.clone()
    };
    if [first, second].into_iter().all(is_standard_input) {
        return Err(Failure::setup("only one input can be standard input"));
    }
    let schema = Schema::load(UNTYPED)?;
    let untyped = schema.message("Untyped").expect("it is declared");
    let (limits, is_stream) = (first.limits.of_parser(), first.format.form().is_stream());
    let mut report = Report::new(out.clone(), untyped, limits, differs);
    let mut index = 0_u64;
    let mut step = |left: Option<Item<'_, '_>>, right: Option<Sent<'_>>| {
        let right = right.as_ref().map(|(bytes, item)| item.with_bytes(bytes));
        let left = left.map(|item| parse(item, untyped, first)).transpose()?;
        let right = right.map(|item| parse(item, untyped, second)).transpose()?;
        let path = if is_stream {
            format!("[{index}]")
        } else {
            String::new()
        };
        index += 1;
        report.messages(&path, [left, right])
    };
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        deep_thread(first.limits.max_depth).spawn_scoped(scope, move || {
            let send = |sent| sender.send(sent).map_err(|_| Failure::silent());
            let outcome = Output::with(None, |out| {
                each(second, chosen, out, |item| {
                    send(Ok((item.bytes.to_vec(), item.with_bytes(&[]))))
                })
            });
            // If nobody listens any more, the comparison has a failure of its own.
            let _ = outcome.or_else(|failure| send(Err(failure)));
        })?;
        side_by_side(first, chosen, out, receiver, &mut step)
    })
}

/// Calls `step` with each message of `first` and the one that has its position in the second input.
fn side_by_side<'s>(
    first: &Data,
    chosen: Option<&'s Chosen>,
    out: &mut Output,
    second: Receiver<Result<Sent<'s>>>,
    step: &mut impl FnMut(Option<Item<'_, '_>>, Option<Sent<'_>>) -> Result,
) -> Result {
    each(first, chosen, out, |left| {
        // As a failure of the setup, it is not blamed on the first input.
        let right = second
            .recv()
            .ok()
            .transpose()
            .map_err(Failure::into_setup)?;
        step(Some(left), right)
    })?;
    second.iter().try_for_each(|right| step(None, Some(right?)))
}

/// Calls `visit` with each message of one input, once that is known to be valid.
fn each<'s>(
    data: &Data,
    chosen: Option<&'s Chosen>,
    out: &mut Output,
    mut visit: impl FnMut(Item<'s, '_>) -> Result,
) -> Result {
    let mut input = open::input(data, chosen, out)?;
    let outcome = input.each(|item| {
        item.scope(data.limits.of_parser()).validate()?;
        visit(item)
    });
    outcome.map_err(|failure| match &data.file {
        Some(path) if !is_standard_input(data) => failure.within(path.display()),
        _ => failure.within("standard input"),
    })?;
    open::close(&input, false, out).map(drop)
}

fn parse<'s, 'a>(
    item: Item<'s, 'a>,
    untyped: MessageType<'s>,
    data: &Data,
) -> Result<Message<'s, 'a>> {
    let ty = item.ty.unwrap_or(untyped);
    Ok(ty.parse_with(item.bytes, data.limits.of_parser())?)
}

fn is_standard_input(data: &Data) -> bool {
    data.file.as_deref() == Some(Path::new("-"))
}
