//! Redacts a message by a schema that it loads: every field with a given custom option is removed.
//!
//! ```sh
//! protoc --include_imports -o accounts.binpb -I examples/scrub accounts.proto
//! cargo run --features reflect --example scrub -- accounts.binpb acme.Account acme.secret <in >out
//! ```

mod rules;

use std::error::Error;
use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;
use std::{env, fs};

use wireview::reflect::Schema;

fn run() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args_os().skip(1));
    let ([set, name, option], false) = (&arguments[..], io::stdout().is_terminal()) else {
        return Err("usage: scrub DESCRIPTOR_SET MESSAGE OPTION < INPUT > OUTPUT".into());
    };
    let set = fs::read(set).map_err(|error| format!("{}: {error}", set.to_string_lossy()))?;
    let (schema, name) = (Schema::load(&set)?, name.to_string_lossy());
    let ty = (schema.message(&name)).ok_or_else(|| format!("the schema has no message {name}"))?;
    let scrubber = rules::Scrubber::new(&schema, &option.to_string_lossy())?;

    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    Ok(io::stdout().write_all(&scrubber.scrub(&ty.parse(&input)?)?)?)
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
