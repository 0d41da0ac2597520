//! Reads every field of Mapbox vector tiles through views, and counts the allocations.
//!
//! `cargo run --release --example tile -- [FILE]`
//!
//! The file is one tile, or a stream of tiles that each follow their length as a varint.

mod input;
mod schema;

use std::alloc::System;
use std::collections::HashMap;
use std::error::Error;
use std::hint::black_box;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, fs};

use schema::{LayerView, TileView};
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
        for tag in feature.tags()? {
            sum = add(sum, tag);
        }
        for value in feature.geometry()? {
            sum = add(sum, value);
        }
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

fn read_tiles(tiles: &[&[u8]]) -> wireview::Result<u64> {
    let mut sum = 0;
    for tile in tiles {
        for layer in TileView::parse(tile)?.layers() {
            sum ^= read_layer(layer?)?;
        }
    }
    Ok(sum)
}

/// Prints a row for each layer. Layers of the same name in several tiles are added up.
fn list_layers(tiles: &[&[u8]], out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let mut rows = Vec::new();
    let mut row_of = HashMap::new();
    for tile in tiles {
        for layer in TileView::parse(tile)?.layers() {
            let layer = layer?;
            let name = layer.name()?;
            let row = match tiles.len() {
                1 => rows.len(),
                _ => *row_of.entry(name).or_insert(rows.len()),
            };
            if row == rows.len() {
                rows.push((name, 0, 0));
            }
            let (_, features, values) = &mut rows[row];
            for feature in layer.features() {
                *features += 1;
                *values += feature?.geometry()?.len();
            }
        }
    }
    writeln!(
        out,
        "{:<24} {:>9} {:>16}",
        "layer", "features", "geometry values"
    )?;
    for (name, features, values) in rows {
        let name = name.escape_debug().to_string();
        writeln!(out, "{name:<24} {features:>9} {values:>16}")?;
    }
    Ok(())
}

fn measure(tiles: &[&[u8]], out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let (region, started, mut passes) = (Region::new(ALLOCATOR), Instant::now(), 0);
    while started.elapsed() < Duration::from_millis(250) {
        black_box(read_tiles(black_box(tiles))?);
        passes += 1;
    }
    let (seconds, counts) = (started.elapsed().as_secs_f64(), region.change());
    let size: usize = tiles.iter().map(|tile| tile.len()).sum();
    let throughput = size as f64 * f64::from(passes) / seconds / 1e6;
    writeln!(out)?;
    if tiles.len() > 1 {
        writeln!(out, "tiles: {}", tiles.len())?;
    }
    writeln!(
        out,
        "read every field of {size} bytes {passes} times: {throughput:.0} MB/s"
    )?;
    writeln!(out, "kernel: {}", wireview::raw::varint_kernel())?;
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
    let (tiles, mut out) = (input::tiles(&bytes)?, io::stdout().lock());
    list_layers(&tiles, &mut out)?;
    measure(&tiles, &mut out)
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
