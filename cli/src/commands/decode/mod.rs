//! `wireview decode`.

mod print;
mod queries;
mod report;
mod workers;

use std::io::Write;
use std::thread;

use self::print::Printer;
use self::report::{Direct, Report};
use self::workers::Workers;
use crate::args::Decode;
use crate::failure::{self, Failure, Result};
use crate::input::Input;
use crate::inspect::survey::Survey;
use crate::output::Output;
use crate::schema::Chosen;
use crate::words;

/// A wrong schema shows early. Looking at every field would make printing half as slow again.
const SURVEYED_FIELDS: u64 = 100_000;
/// Text format shows unknown fields, so all that is left to notice is a wrong form.
const SURVEYED_FOR_TEXT: u64 = 100;

pub fn run(args: &Decode, chosen: Option<&Chosen>) -> Result {
    let (data, limits) = (&args.data, args.data.limits.of_parser());
    Output::with(args.output.path.as_deref(), |out| {
        let printer = Printer::new(args, chosen, out.is_terminal())?;
        let is_stream = data.format.form().is_stream();
        // What is printed of a filtered stream says little of how far it has got.
        let shown = if args.contains.is_some() || !args.question.filters.is_empty() {
            out.quiet()
        } else {
            out.clone()
        };
        let mut input = Input::open(data, chosen, &shown)?
            .containing(args.contains.as_deref())
            .with_cut_messages(args.keep_going && !is_stream);
        let mut report = Direct::new(out.clone(), args.keep_going);
        let mut survey = Survey::new(if args.text {
            SURVEYED_FOR_TEXT
        } else {
            SURVEYED_FIELDS
        });
        let outcome = thread::scope(|scope| {
            let is_parallel = is_stream && input.is_file();
            let mut workers = Workers::new(scope, &printer, is_parallel, data.limits.max_depth);
            let outcome = input.each_or_fault(|found| {
                let item = match found {
                    Ok(item) => item,
                    Err(fault) => {
                        return workers
                            .finish(&mut report)
                            .and_then(|()| report.fault(fault));
                    }
                };
                if let Some(ty) = item
                    .ty
                    .filter(|_| survey.total() == 0 && !survey.is_spent())
                {
                    survey.add(
                        ty,
                        item.scope(limits),
                        item.place.as_ref().map(|place| place as _),
                    );
                }
                workers.print(item, &mut report)
            });
            // What the workers still hold came before the end, so its fault is the earlier one.
            workers.finish(&mut report).and(outcome)
        });
        if args.keep_going && (report.faults() > 0 || outcome.as_ref().is_err_and(Failure::is_data))
        {
            return end_with_faults(outcome, report, &input, out);
        }
        outcome?;
        input.warn()?;
        if chosen.is_none() || survey.total() > 0 {
            input.doubt()?;
        }
        if let Some(first) = survey.warnings().next().filter(|_| !args.text) {
            out.flush()?;
            failure::warn(first);
            failure::hint(
                "JSON leaves out what does not fit the schema; `wireview check` lists it all",
            );
        }
        Ok(())
    })
}

/// With `--keep-going`, what was printed is wanted although the command fails.
fn end_with_faults(
    outcome: Result,
    mut report: Direct,
    input: &Input<'_>,
    out: &mut Output,
) -> Result {
    let is_advised = outcome.is_err();
    outcome.or_else(|last| report.fault(last))?;
    let failure = Failure::data(format_args!(
        "the input has {}",
        words::count(report.faults(), "fault")
    ));
    match out.keep_if_new()? {
        false => Err(failure.hint(
            "-o replaces a file only on success; name a new file to keep what could be read",
        )),
        true if is_advised => Err(failure),
        true => Err(input.advise(failure)),
    }
}
