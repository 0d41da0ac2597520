//! `wireview decode`.

use std::io::Write;

use wireview::json;
use wireview::reflect::MessageType;

use super::item::{doubt, scope};
use crate::args::Decode;
use crate::escape::SafeJson;
use crate::failure::{self, Result};
use crate::input;
use crate::inspect::{survey::Survey, tree};
use crate::output::Output;
use crate::schema::Chosen;

/// A wrong schema shows early. Looking at every field would make printing half as slow again.
const SURVEYED_FIELDS: u64 = 100_000;

pub fn run(args: &Decode, chosen: Option<&Chosen>) -> Result {
    Output::with(args.output.path.as_deref(), |out| match chosen {
        Some(chosen) => print_json(args, chosen.message_type(), out),
        None => print_trees(args, out),
    })
}

fn print_json(args: &Decode, ty: MessageType<'_>, out: &mut Output) -> Result {
    let (data, limits) = (&args.data, args.data.limits.of_parser());
    let is_pretty = args.pretty || (out.is_terminal() && !data.format.is_stream());
    let options = json::Options::new()
        .with_limits(limits)
        .with_indent(if is_pretty { 2 } else { 0 });
    let mut survey = Survey::new(SURVEYED_FIELDS);
    input::each_message(data, args.contains.as_deref(), out, |out, item| {
        let message = ty.parse_with(item.bytes, limits)?;
        if let Err(error) = message.write_json(SafeJson::new(&mut *out), &options) {
            // The error of validating has the whole path.
            message.validate()?;
            return Err(error.into());
        }
        out.write_all(b"\n")?;
        if survey.total() == 0 {
            survey.add(
                ty,
                scope(&item, data, Some(ty)),
                item.place.as_ref().map(|place| place as _),
            );
            if survey.total() > 0 {
                doubt(out, &item, data)?;
            }
        }
        Ok(())
    })?;
    if let Some(first) = survey.warnings().next() {
        out.flush()?;
        failure::warn(first);
        failure::hint(
            "JSON leaves out what does not fit the schema; `wireview check` lists it all",
        );
    }
    Ok(())
}

fn print_trees(args: &Decode, out: &mut Output) -> Result {
    input::each_message(&args.data, args.contains.as_deref(), out, |out, item| {
        let scope = scope(&item, &args.data, None);
        scope.validate()?;
        if let Some(place) = item.place {
            writeln!(out, "# {place}")?;
        }
        tree::print(out, scope, &mut String::new())?;
        doubt(out, &item, &args.data)
    })
}
