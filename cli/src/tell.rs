//! Telling the user of failures, warnings and hints.

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use wireview_input::escape::Escaped;
use wireview_input::failure::{Failure, Result};

use crate::progress;

pub const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const HINT: Style = AnsiColor::Cyan.on_default().bold();

/// Reports a failure, and gives the exit status.
pub fn conclude(outcome: Result) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) if failure.is_closed_pipe() => ExitCode::SUCCESS,
        Err(failure) => {
            if !failure.is_silent() {
                report(&failure);
            }
            ExitCode::from(if failure.is_data() { 1 } else { 2 })
        }
    }
}

pub fn report(failure: &Failure) {
    tell(ERROR, "error", failure);
    failure.advice().into_iter().for_each(hint);
}

pub fn warn(text: impl Display) {
    tell(WARNING, "warning", Escaped(&text.to_string()));
}

/// A hint may hold a list, so its line breaks stay.
pub fn hint(text: impl Display) {
    let text = text.to_string();
    let lines = text.lines().map(|line| Escaped(line).to_string());
    tell(HINT, "hint", Vec::from_iter(lines).join("\n"));
}

fn tell(style: Style, label: &str, escaped: impl Display) {
    // If standard error is gone, nobody is left to tell.
    let _ = progress::aside(|| writeln!(anstream::stderr(), "{style}{label}:{style:#} {escaped}"));
}
