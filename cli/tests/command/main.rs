//! Runs the real programs. Expected values come from `tests/cases`, the encoding guide or protoc.

mod captures;
mod check;
mod compatible;
mod compile;
mod decode;
mod defaults;
mod diff;
mod encode;
mod explain;
mod faults;
mod generate;
mod hints;
mod input;
#[cfg(unix)]
mod manual;
mod output;
mod pasting;
mod plugin;
mod protoc;
mod queries;
mod schema;
mod streams;
mod support;
#[cfg(target_os = "linux")]
mod system;
mod tables;
