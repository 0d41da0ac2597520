//! One module for each thing that the programs do.

mod check;
mod compatible;
mod compile;
mod completions;
mod decode;
mod diff;
mod encode;
mod explain;
mod generate;
pub mod plugin;

use std::path::Path;
use std::thread;

use wireview_input::failure::Result;
use wireview_input::schema::Chosen;

use crate::args::{Command, Data};
use crate::{open, output};

pub fn run(command: Command) -> Result {
    match &command {
        Command::Decode(args) => with_schema(&args.data, args.output.path.as_deref(), |chosen| {
            decode::run(args, chosen)
        }),
        Command::Encode(args) => with_schema(&args.data, args.output.path.as_deref(), |chosen| {
            encode::run(args, chosen)
        }),
        Command::Explain(args) => with_schema(&args.data, args.output.path.as_deref(), |chosen| {
            explain::run(args, chosen)
        }),
        Command::Check(args) => with_schema(&args.data, None, |chosen| check::run(args, chosen)),
        Command::Diff(args) => with_schema(&args.data, None, |chosen| diff::run(args, chosen)),
        Command::Compatible(args) => compatible::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Compile(args) => compile::run(args),
        Command::Completions { shell } => completions::run(*shell),
    }
}

/// Runs `work`, which will write to `target`, with the schema that the arguments name.
fn with_schema(
    data: &Data,
    target: Option<&Path>,
    work: impl FnOnce(Option<&Chosen>) -> Result + Send,
) -> Result {
    with_stack(data.limits.max_depth, || {
        let (chosen, sources) = open::schema(data)?.unzip();
        output::spare_schema(target, &sources.unwrap_or_default())?;
        work(chosen.as_ref())
    })
}

/// A thread whose stack has room for `levels` of recursion, even in a debug build.
fn deep_thread(levels: u16) -> thread::Builder {
    thread::Builder::new().stack_size((8 << 20) + usize::from(levels) * (32 << 10))
}

/// Runs `work` on such a thread.
fn with_stack(levels: u16, work: impl FnOnce() -> Result + Send) -> Result {
    thread::scope(|scope| {
        let worker = deep_thread(levels).spawn_scoped(scope, work)?;
        worker
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
