//! `wireview decode`: `files` gives messages to `workers`, which `print` or `tabulate` them for a `report`.

mod files;
mod job;
mod print;
mod queries;
mod report;
mod tabulate;
mod workers;

use std::io::Write;
use std::path::Path;
use std::thread;

use wireview_input::failure::{Failure, Result};
use wireview_input::read::{Input, List};
use wireview_input::schema::Chosen;
use wireview_input::survey::{Aim, Survey};
use wireview_input::words;

use self::files::{Ending, Files};
use self::print::Printer;
use self::queries::Queries;
use self::report::{Direct, Report};
use self::tabulate::Tabulator;
use self::workers::{Work, Workers};
use crate::args::Decode;
use crate::output::{self, Content, Output};
use crate::tell;
use crate::{open, table};

pub fn run(args: &Decode, chosen: Option<&Chosen>) -> Result {
    let (target, paths) = (args.output.path.as_deref(), args.files());
    let format = table_format(args, chosen)?;
    let content = match (args.text, chosen, args.pretty) {
        _ if args.count => Content::Other,
        (true, ..) => Content::TextFormat,
        (_, None, _) => Content::Other,
        (_, _, true) => Content::IndentedJson,
        _ => Content::JsonLines,
    };
    if format.is_none() {
        output::check_name(target, content, Some(paths[0]))?;
    }
    let is_named = |path: &Path| paths.len() > 1 || format.is_some() && path != Path::new("-");
    let all = Vec::from_iter(
        (paths.iter()).map(|&path| (path, is_named(path).then(|| path.display().to_string()))),
    );
    Output::with(target, |out| {
        let queries = Queries::new(args, out.is_terminal(), chosen)?;
        let named = chosen
            .and_then(Chosen::named_type)
            .map(|ty| queries.get(ty))
            .transpose()?;
        let list = named.and_then(|(query, _)| List::of(query));
        let has_named = named.is_some_and(|(query, _)| queries::has_named_paths(query));
        let is_whole = !args.data.format.form().is_stream();
        let files = Files {
            args,
            chosen,
            all: &all,
            list: list.as_ref(),
            wants_cut: args.keep_going && is_whole && format.is_none() && !args.count && !has_named,
        };
        match format.zip(chosen) {
            Some((format, chosen)) => {
                let (query, _) = queries.get(chosen.message_type()?)?;
                let (tabulator, writer) = Tabulator::new(args, query, format, out)?;
                decode(&files, &tabulator, Some(writer), out)
            }
            None => decode(&files, &Printer::new(args, &queries), None, out),
        }
    })
}

/// The format of the table that the name of the output asks for, if it does. Fails for flags that do not go with that.
fn table_format(args: &Decode, chosen: Option<&Chosen>) -> Result<Option<table::Format>> {
    let format = args.output.path.as_deref().and_then(table::Format::of_name);
    let first =
        |flags: &[(bool, &'static str)]| flags.iter().find(|flag| flag.0).map(|flag| flag.1);
    let for_text = [
        (args.text, "--text"),
        (args.pretty, "--pretty"),
        (args.count, "--count"),
        (args.json.otlp, "--otlp"),
    ];
    let columns = &args.columns;
    let for_tables = [
        (columns.time_unit.is_some(), "--time-unit"),
        (columns.unroll.is_some(), "--unroll"),
    ];
    match (format, first(&for_text), first(&for_tables)) {
        (Some(_), ..) if chosen.is_none() => {
            Err(Failure::setup("a table needs a schema").hint("add --proto FILE"))
        }
        (Some(_), Some(flag), _) => Err(Failure::setup(format_args!(
            "{flag} does not go with a table"
        ))),
        (None, _, Some(flag)) => Err(Failure::setup(format_args!("{flag} is for tables"))
            .hint("add -o FILE.parquet or -o FILE.arrow")),
        _ => Ok(format),
    }
}

fn decode<'s>(
    files: &Files<'s>,
    work: &impl Work<'s>,
    table: Option<table::Writer>,
    out: &mut Output,
) -> Result {
    let (args, chosen) = (files.args, files.chosen);
    let (result, survey) = (
        if table.is_some() { "the table" } else { "JSON" },
        Survey::new(Aim::Dropped, chosen, u64::MAX),
    );
    let mut report = Direct::new(args, out.clone(), table, survey.clone());
    // What is printed of a filtered stream says little of how far it has got.
    let is_filtered = args.contains.is_some() || !args.question.filters.is_empty();
    let shown = if is_filtered || args.count {
        out.quiet()
    } else {
        out.clone()
    };
    let (outcome, Ending { input, start }) = thread::scope(|scope| {
        files.read(
            &mut Workers::new(scope, work, args, survey),
            &mut report,
            &shown,
        )
    });
    let goes_past = args.keep_going && outcome.as_ref().err().is_none_or(Failure::is_data);
    if outcome.is_ok() || goes_past {
        report.finish()?;
        if args.count {
            writeln!(out, "{}", report.records())?;
        }
    }
    out.flush()?;
    let dropped = match report.dropped().total() {
        0 if !args.text => start.clone(),
        _ => report.dropped().clone(),
    };
    let warn = || {
        if dropped.warnings().map(tell::warn).count() > 0 && !args.count {
            tell::hint(format_args!(
                "{result} leaves out what does not fit the schema; --text shows it, and `wireview check` lists all that is amiss"
            ));
        }
    };
    if goes_past && (report.faults() > 0 || outcome.is_err()) {
        warn();
        return end_with_faults(outcome, report, input.filter(|_| files.all.len() == 1), out);
    }
    outcome?;
    if let Some(input) = input {
        open::close(&input, chosen.is_none() || start.total() > 0, out)?;
    }
    warn();
    let is_input = |target: &&Path| {
        files
            .all
            .iter()
            .any(|(source, _)| output::is_same_file(source, target))
    };
    match args
        .output
        .path
        .as_deref()
        .filter(|target| dropped.total() > 0 && is_input(target))
    {
        Some(target) => Err(Failure::data(format_args!(
            "{} is the input, and stays as it is, since {result} lacks some of its fields",
            target.display()
        ))
        .hint("give -o another file")),
        None => Ok(()),
    }
}

/// With `--keep-going`, what was written is wanted although the command fails.
fn end_with_faults(
    outcome: Result,
    mut report: Direct<'_>,
    input: Option<Input<'_>>,
    out: &mut Output,
) -> Result {
    let unadvised = input.filter(|_| outcome.is_ok());
    outcome.or_else(|last| report.fault(last))?;
    let failure = Failure::data(format_args!(
        "the input has {}",
        words::count(report.faults(), "fault")
    ));
    match (out.keep_if_new()?, unadvised) {
        (false, _) => Err(failure.hint(
            "-o replaces a file only on success; name a new file to keep what could be read",
        )),
        (true, Some(input)) => Err(input.advise(failure)),
        (true, None) => Err(failure),
    }
}
