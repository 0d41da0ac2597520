//! What the programs `wireview` and `protoc-gen-wireview` are made of. It is no API.
//!
//! `commands` ties together `input` (files to messages), `schema`, `inspect` (messages to text),
//! `table` (Parquet and Arrow) and `output`. `form` names the layers round a message, for reading and for writing.

#![doc(hidden)]
#![forbid(unsafe_code)]

mod args;
mod code_options;
mod commands;
mod envelope;
mod escape;
mod failure;
mod form;
mod input;
mod inspect;
mod outline;
mod output;
mod progress;
mod schema;
mod schema_files;
mod table;
mod words;

use std::process::ExitCode;

/// Runs `wireview` with the arguments of this process.
pub fn command() -> ExitCode {
    failure::conclude(args::parse().and_then(commands::run))
}

/// Runs `protoc-gen-wireview` on standard input and output.
pub fn plugin() -> ExitCode {
    failure::conclude(commands::plugin::run())
}
