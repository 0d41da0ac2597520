//! `wireview check`.

use std::io::Write;

use wireview::reflect::MessageType;
use wireview_input::escape::Escaped;
use wireview_input::failure::{Failure, Result};
use wireview_input::schema::Chosen;
use wireview_input::survey::{Aim, Survey};
use wireview_input::words;

use crate::args::Check;
use crate::open;
use crate::output::Output;
use crate::tell;

pub fn run(args: &Check, chosen: Option<&Chosen>) -> Result {
    let limits = args.data.limits.of_parser();
    let mut survey = Survey::new(Aim::All, chosen, u64::MAX);
    let (mut messages, mut bytes) = (0, 0);
    // Envelopes may name a type for each message.
    let mut types = Vec::from_iter(chosen.and_then(Chosen::named_type).map(MessageType::name));
    Output::with(None, |out| {
        let mut input = open::input(&args.data, chosen, &out.quiet())?;
        let outcome = input.each(|item| {
            (messages, bytes) = (messages + 1, bytes + item.bytes.len() as u64);
            // A field of the wrong wire type is often why a required one is missing.
            survey.add(&item, limits);
            types.extend(
                item.ty
                    .map(MessageType::name)
                    .filter(|name| !types.contains(name)),
            );
            item.scope(limits).validate()
        });
        let mut warnings = 0;
        if outcome.is_ok() {
            warnings = open::close(&input, chosen.is_none() || survey.total() > 0, out)?;
        }
        warnings += survey.warnings().map(tell::warn).count() as u64;
        outcome?;
        let warned = words::count(warnings, "warning");
        if args.strict && warnings > 0 {
            return Err(Failure::data(format_args!(
                "{warned}, and --strict allows none"
            )));
        }
        let (messages, bytes) = (
            words::count(messages, "message"),
            words::count(bytes, "byte"),
        );
        match chosen {
            Some(_) if types.is_empty() => writeln!(out, "ok: {messages}")?,
            Some(_) => writeln!(
                out,
                "ok: {messages} of type {}, {bytes}, {warned}",
                Escaped(&types.join(" or "))
            )?,
            None => writeln!(
                out,
                "ok: {messages}, {bytes}; without a schema, only the outermost fields were checked"
            )?,
        }
        Ok(())
    })
}
