//! What the programs `wireview` and `protoc-gen-wireview` are made of. It is no API.
//!
//! `commands` ties together `open` (files to messages, by the crate `wireview-input`), `inspect` (messages to text),
//! `table` (Parquet and Arrow) and `output`.

#![doc(hidden)]
#![forbid(unsafe_code)]

mod args;
mod code_options;
mod commands;
mod inspect;
mod open;
mod output;
mod progress;
mod table;
mod tell;

use std::process::ExitCode;

/// Runs `wireview` with the arguments of this process.
pub fn command() -> ExitCode {
    tell::conclude(args::parse().and_then(commands::run))
}

/// Runs `protoc-gen-wireview` on standard input and output.
pub fn plugin() -> ExitCode {
    tell::conclude(commands::plugin::run())
}
