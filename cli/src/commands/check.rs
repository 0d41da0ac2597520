//! `wireview check`.

use std::io::Write;

use super::item::{doubt, scope};
use crate::args::Check;
use crate::escape::Escaped;
use crate::failure::{self, Failure, Result};
use crate::inspect::survey::Survey;
use crate::output::Output;
use crate::schema::Chosen;
use crate::{input, words};

pub fn run(args: &Check, chosen: Option<&Chosen>) -> Result {
    let ty = chosen.map(Chosen::message_type);
    let mut survey = Survey::new(u64::MAX);
    let (mut messages, mut bytes) = (0, 0);
    Output::with(None, |out| {
        let outcome = input::each_message(&args.data, None, &mut out.quiet(), |out, item| {
            (messages, bytes) = (messages + 1, bytes + item.bytes.len() as u64);
            let scope = scope(&item, &args.data, ty);
            // A field of the wrong wire type is often why a required one is missing.
            if let Some(ty) = ty {
                survey.add(ty, scope, item.place.as_ref().map(|place| place as _));
            }
            scope.validate()?;
            if ty.is_none() || survey.total() > 0 {
                doubt(out, &item, &args.data)?;
            }
            Ok(())
        });
        let warnings = survey.warnings().map(failure::warn).count() as u64;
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
        match ty {
            Some(ty) => writeln!(
                out,
                "ok: {messages} of type {}, {bytes}, {warned}",
                Escaped(ty.name())
            )?,
            None => writeln!(
                out,
                "ok: {messages}, {bytes}; without a schema, only the outermost fields were checked"
            )?,
        }
        Ok(())
    })
}
