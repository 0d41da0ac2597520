//! `wireview completions`.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;
use wireview_input::failure::Result;

use crate::args::Command;
use crate::output::Output;

pub fn run(shell: Shell) -> Result {
    // The generator panics if its writer fails, so it gets one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "wireview", &mut script);
    Output::with(None, |out| Ok(out.write_all(&script)?))
}
