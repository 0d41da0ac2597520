//! Reads every field of a Mapbox vector tile through views, and counts the allocations.
//!
//! `cargo run --release --example tile -- [FILE]`

mod schema;

use std::alloc::System;
use std::error::Error;
use std::hint::black_box;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, fs};

use schema::{LayerView, Tile, TileView};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use wireview::{Encode, Enum, View};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Reads every field of a layer. The sum only keeps the compiler from skipping any.
fn read_layer(layer: LayerView<'_>) -> wireview::Result<u64> {
    let add = |sum: u64, number: u32| sum.wrapping_add(number.into());
    let mut sum = add(
        add(layer.name()?.len() as u64, layer.version()),
        layer.extent_or_default(),
    );
    for feature in layer.features() {
        let feature = feature?;
        sum = add(
            sum ^ feature.id().unwrap_or(0),
            feature.shape().map_or(0, Enum::number) as u32,
        );
        sum = feature.tags()?.iter().fold(sum, add);
        sum = feature.geometry()?.iter().fold(sum, add);
    }
    for key in layer.keys() {
        sum ^= key?.len() as u64;
    }
    for value in layer.values() {
        let value = value?;
        black_box((
            value.string_value()?,
            value.float_value(),
            value.double_value(),
        ));
        black_box((
            value.int_value(),
            value.uint_value(),
            value.sint_value(),
            value.bool_value(),
        ));
    }
    Ok(sum)
}

fn read_tile(bytes: &[u8]) -> wireview::Result<u64> {
    TileView::parse(bytes)?
        .layers()
        .iter()
        .try_fold(0, |sum, layer| Ok(sum ^ read_layer(layer?)?))
}

fn report(bytes: &[u8], out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    writeln!(
        out,
        "{:<24} {:>9} {:>16}",
        "layer", "features", "geometry values"
    )?;
    for layer in TileView::parse(bytes)?.layers() {
        let layer = layer?;
        let mut values = 0;
        for feature in layer.features() {
            values += feature?.geometry()?.len();
        }
        let name = layer.name()?.escape_debug().to_string();
        writeln!(out, "{name:<24} {:>9} {values:>16}", layer.features().len())?;
    }

    let (region, started, mut passes) = (Region::new(ALLOCATOR), Instant::now(), 0);
    while started.elapsed() < Duration::from_millis(250) {
        black_box(read_tile(black_box(bytes))?);
        passes += 1;
    }
    let (seconds, counts) = (started.elapsed().as_secs_f64(), region.change());
    let throughput = bytes.len() as f64 * f64::from(passes) / seconds / 1e6;
    writeln!(
        out,
        "\nread every field of {} bytes {passes} times: {throughput:.0} MB/s",
        bytes.len()
    )?;
    writeln!(
        out,
        "allocations while reading: {}",
        counts.allocations + counts.reallocations
    )?;
    Ok(())
}

fn run() -> Result<(), Box<dyn Error>> {
    let bytes = match env::args_os().nth(1) {
        Some(path) => {
            fs::read(&path).map_err(|error| format!("{}: {error}", path.to_string_lossy()))?
        }
        None => schema::sample().encode_to_vec()?,
    };
    if bytes.starts_with(&[0x1f, 0x8b]) {
        return Err("this tile is gzipped: unpack it first".into());
    }
    TileView::parse(&bytes)
        .and_then(|tile| tile.validate())
        .map_err(|error| {
            let path = wireview::error_path::<Tile>(&bytes, error).to_string();
            if path.is_empty() {
                error.to_string()
            } else {
                format!("{error} ({path})")
            }
        })?;
    report(&bytes, &mut io::stdout().lock())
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
