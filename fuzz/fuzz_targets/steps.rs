//! No operation reads more tags than a fixed multiple of the input's length.

#![no_main]

#[path = "steps/recipe.rs"]
mod recipe;
#[path = "steps/schema.rs"]
mod schema;

use std::fmt::{self, Debug, Write};

use wireview::{Decode, Limits, View, json};

use crate::schema::{Node, NodeView};

/// A view reads a group again for each group around it, so the multiples depend on this.
const MAX_DEPTH: u16 = 12;
/// How many tags parsing or decoding may read for each byte.
const ONE_PASS: u64 = 32;
/// What a walk may read beyond that for each field that can be scattered. `src/table/scattered.rs` allows
/// each such field 32 passes over what surrounds it, and a walk makes up to four for one that it counts:
/// to check, to index, and for the known and the unknown fields.
const PER_FIELD: u64 = 32 * 4;
/// So short an input is charged as if it had this many bytes more.
const FLOOR: u64 = 1 << 10;

#[cfg(fuzzing)]
use wireview::__private::take_steps;

#[cfg(not(fuzzing))]
fn take_steps() -> u64 {
    panic!("only a build by `cargo fuzz` counts steps")
}

/// Runs `work`, and fails if it reads more tags than `bound`.
fn within<T>(bound: u64, operation: &str, work: impl FnOnce() -> T) -> T {
    take_steps();
    let outcome = work();
    let steps = take_steps();
    assert!(
        steps <= bound,
        "{operation} read {steps} tags, and may read {bound}"
    );
    outcome
}

fn print(value: impl Debug) {
    struct Discard;

    impl Write for Discard {
        fn write_str(&mut self, _: &str) -> fmt::Result {
            Ok(())
        }
    }

    write!(Discard, "{value:?}").unwrap();
}

libfuzzer_sys::fuzz_target!(|steps: Vec<recipe::Step>| {
    let input = &recipe::build(&steps);
    let len = input.len() as u64;
    let rate = 2 * ONE_PASS + PER_FIELD * recipe::singular_fields(&steps).max(1);
    let (one_pass, walk) = (ONE_PASS * (len + 1), rate * (len + FLOOR));
    let limits = Limits::new().with_max_depth(MAX_DEPTH);
    let options = json::Options::new().with_limits(limits);

    let decoded = within(one_pass, "decode", || {
        Node::decode_with(input, limits).is_ok()
    });
    let Ok(view) = within(one_pass, "parse", || NodeView::parse_with(input, limits)) else {
        return assert!(!decoded);
    };
    // JSON takes two walks: it validates and then prints.
    let printed = within(2 * walk, "JSON", || {
        options.to_writer(std::io::sink(), &view)
    });
    assert_eq!(printed.is_ok(), decoded, "{printed:?}");
    within(walk, "Debug", || print(view));
    let is_valid = within(walk, "validate", || view.validate().is_ok());
    if is_valid {
        within(walk, "accessors", || schema::walk(view).unwrap());
    }

    let message = schema::reflected().parse_with(input, limits).unwrap();
    let printed = within(2 * walk, "reflected JSON", || {
        message.write_json(std::io::sink(), &options)
    });
    assert_eq!(printed.is_ok(), decoded, "{printed:?}");
    within(walk, "reflected Debug", || print(&message));
    let verdict = within(walk, "reflected validate", || message.validate());
    assert_eq!(verdict.is_ok(), is_valid, "{verdict:?}");
    if is_valid {
        within(walk, "reflected fields", || {
            schema::walk_reflected(&message).unwrap()
        });
    }
});
