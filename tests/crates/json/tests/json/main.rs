//! ProtoJSON and the well-known types. Expected values come from the wire cases, which Google's
//! parsers wrote, or from the specification.

mod any;
mod cases;
mod dialects;
mod errors;
mod limits;
mod numbers;
mod options;
mod salvage;
mod scalars;
mod structure;
mod time;
mod twins;
mod with_serde;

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

/// The schemas of `protos`, loaded at run time.
fn schema() -> wireview::reflect::Schema {
    wireview::reflect::Schema::load(include_bytes!(concat!(env!("OUT_DIR"), "/set.binpb"))).unwrap()
}
