//! The compiler that needs no protoc.
//!
//! | Stage | Job |
//! |---|---|
//! | `load` | follows the imports, and runs the other stages on each file after its imports |
//! | `tokens`, `parse` | from text to the items of the `model`, and their `locations` |
//! | `link` | enters the names, and finds what the names of types mean |
//! | `options` | gives options their fields and values, and items their features |
//! | `check` | the rules that are left |
//! | `write` | the descriptor |
//!
//! Each stage adds to one `report`, and copes with what earlier ones could not make sense of. So one
//! run shows many mistakes.

mod check;
mod link;
mod literal;
mod load;
mod locations;
mod model;
mod numbers;
mod options;
mod parse;
mod report;
mod show;
mod standard;
mod suggest;
mod tokens;
mod wire;
mod write;

pub(crate) use load::compile;
