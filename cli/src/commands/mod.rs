//! One module for each thing that the programs do.

mod check;
mod decode;
mod encode;
mod explain;
mod generate;
mod item;
pub mod plugin;

use std::thread;

use crate::args::{Command, Data};
use crate::failure::Result;
use crate::schema::Chosen;

pub fn run(command: Command) -> Result {
    let with_schema = |data: &Data, run: &(dyn Fn(Option<&Chosen>) -> Result + Sync)| {
        with_stack(data.limits.max_depth, || run(Chosen::load(data)?.as_ref()))
    };
    match &command {
        Command::Decode(args) => with_schema(&args.data, &|chosen| decode::run(args, chosen)),
        Command::Encode(args) => with_schema(&args.data, &|chosen| encode::run(args, chosen)),
        Command::Explain(args) => with_schema(&args.data, &|chosen| explain::run(args, chosen)),
        Command::Check(args) => with_schema(&args.data, &|chosen| check::run(args, chosen)),
        Command::Generate(args) => generate::run(args),
    }
}

/// Runs `work` on a stack that has room for `levels` of recursion, even in a debug build.
fn with_stack(levels: u16, work: impl FnOnce() -> Result + Send) -> Result {
    let size = (8 << 20) + usize::from(levels) * (32 << 10);
    thread::scope(|scope| {
        let worker = thread::Builder::new()
            .stack_size(size)
            .spawn_scoped(scope, work)?;
        worker
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
