//! The core of a relabelling proxy for Prometheus remote write, on files in place of HTTP bodies.
//!
//! `cargo run --release -p relabel -- request.binpb go_ region=eu shard0.binpb shard1.binpb`
//!
//! The request must already be uncompressed: on the network it is a snappy block.

mod rules;
#[cfg(test)]
mod tests;

#[allow(dead_code, reason = "no message is ever owned")]
mod protos {
    wireview::include_protos!();
}

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use protos::prometheus;
use rules::Rules;
use wireview::View;

const USAGE: &str = "usage: relabel REQUEST DROPPED_PREFIX NAME=VALUE SHARD...";

fn run() -> Result<(), Box<dyn Error>> {
    let arguments = env::args_os()
        .skip(1)
        .map(|argument| argument.into_string());
    let arguments: Vec<_> = arguments.collect::<Result<_, _>>().map_err(|_| USAGE)?;
    let Some(([input, dropped_prefix, label], outputs @ [_, ..])) = arguments.split_first_chunk()
    else {
        return Err(USAGE.into());
    };
    let label = label.split_once('=').ok_or(USAGE)?;

    let request = fs::read(input).map_err(|error| format!("{input}: {error}"))?;
    let request = prometheus::WriteRequestView::parse(&request)?;
    let mut shards = vec![Vec::new(); outputs.len()];
    Rules {
        dropped_prefix,
        label,
    }
    .apply(request, &mut shards)?;

    for (output, shard) in outputs.iter().zip(&shards) {
        fs::write(output, shard).map_err(|error| format!("{output}: {error}"))?;
        let count = prometheus::WriteRequestView::parse(shard)?
            .timeseries()
            .len();
        println!("{output}: {count} series");
    }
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
