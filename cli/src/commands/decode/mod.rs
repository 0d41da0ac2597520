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
use crate::inspect::survey::{Aim, Survey};
use crate::output::{self, Content, Output};
use crate::schema::Chosen;
use crate::words;

/// A query reads little, so the start of the input is looked through for signs of a wrong schema.
const SURVEYED_FOR_QUERY: u64 = 100_000;
/// Otherwise printing finds the unknown fields, and all that is left to notice is a wrong form.
const SURVEYED_FIELDS: u64 = 100;

pub fn run(args: &Decode, chosen: Option<&Chosen>) -> Result {
    let (data, limits) = (&args.data, args.data.limits.of_parser());
    let (target, source) = (
        args.output.path.as_deref(),
        data.file.as_deref().unwrap_or("-".as_ref()),
    );
    let content = match (args.text, chosen, args.pretty) {
        (true, ..) => Content::TextFormat,
        (_, None, _) => Content::Other,
        (_, _, true) => Content::IndentedJson,
        _ => Content::JsonLines,
    };
    output::check_name(target, content, Some(source))?;
    Output::with(target, |out| {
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
        let mut report = Direct::new(out.clone(), args.keep_going, printer.survey());
        let budget = if args.question.is_asked() {
            SURVEYED_FOR_QUERY
        } else {
            SURVEYED_FIELDS
        };
        let mut start = Survey::new(Aim::Dropped, chosen, budget);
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
                start.add(&item, limits);
                workers.print(item, &mut report)
            });
            // What the workers still hold came before the end, so its fault is the earlier one.
            workers.finish(&mut report).and(outcome)
        });
        out.flush()?;
        let dropped = match report.dropped().total() {
            0 if !args.text => start.clone(),
            _ => report.dropped().clone(),
        };
        let warn = || {
            if dropped.warnings().map(failure::warn).count() > 0 {
                failure::hint(
                    "JSON leaves out what does not fit the schema; --text shows it, and `wireview check` lists all that is amiss",
                );
            }
        };
        if args.keep_going && (report.faults() > 0 || outcome.as_ref().is_err_and(Failure::is_data))
        {
            warn();
            return end_with_faults(outcome, report, &input, out);
        }
        outcome?;
        input.finish()?;
        input.doubt(chosen.is_none() || start.total() > 0)?;
        warn();
        match target.filter(|target| dropped.total() > 0 && output::is_same_file(source, target)) {
            Some(target) => Err(Failure::data(format_args!(
                "{} is the input, and stays as it is, since JSON lacks some of its fields",
                target.display()
            ))
            .hint("give -o another file")),
            None => Ok(()),
        }
    })
}

/// With `--keep-going`, what was printed is wanted although the command fails.
fn end_with_faults(
    outcome: Result,
    mut report: Direct<'_>,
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
