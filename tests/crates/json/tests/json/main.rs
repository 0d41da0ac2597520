//! ProtoJSON and the well-known types. Expected values come from the wire cases, which Google's
//! parsers wrote, or from the specification.

mod any;
mod cases;
mod errors;
mod limits;
mod numbers;
mod options;
mod scalars;
mod structure;
mod time;

use wireview::json;
use wireview::{Decode, Encode, Message};

/// The text that `json` gives when it is read and printed again.
#[track_caller]
fn again<M: Message + Decode + Encode>(json: &str) -> String {
    json::to_string(&json::from_str::<M>(json).unwrap()).unwrap()
}

/// The message of the error that reading `json` gives.
#[track_caller]
fn refusal<M: Message>(json: &str) -> String {
    json::to_wire::<M>(json).expect_err(json).to_string()
}
