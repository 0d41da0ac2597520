//! Edits a request of OTLP traces as a gateway would, with `wireview::build!`.
//!
//! `cargo run --release --example redact -- traces.binpb > redacted.binpb`

mod otlp;
mod rules;

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::{env, fs};

use wireview::{Encode, View};

fn run() -> Result<(), Box<dyn Error>> {
    let path = env::args_os()
        .nth(1)
        .filter(|_| !io::stdout().is_terminal());
    let path = path.ok_or("usage: redact TRACES > REDACTED")?;
    let input = fs::read(&path).map_err(|error| format!("{}: {error}", path.to_string_lossy()))?;
    let output = rules::request(otlp::RequestView::parse(&input)?).encode_to_vec()?;
    io::stdout().write_all(&output)?;
    eprintln!("{} bytes in, {} bytes out", input.len(), output.len());
    Ok(())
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
