//! Reads every field of Mapbox vector tiles, by views and by a visitor, and counts the allocations.
//!
//! `cargo run --release --example tile -- [FILE]`
//!
//! The file is one tile, or a stream of tiles that each follow their length as a varint.

mod input;
mod schema;
mod total;

use std::alloc::System;
use std::collections::HashMap;
use std::error::Error;
use std::hint::black_box;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, fs};

use schema::TileView;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use wireview::{Encode, ErrorKind, View};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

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

/// The total of all tiles, and how many bytes a second `read` takes.
fn time(tiles: &[&[u8]], read: fn(&[u8]) -> wireview::Result<u64>) -> wireview::Result<(u64, f64)> {
    let (started, mut bytes, mut total) = (Instant::now(), 0, 0_u64);
    while started.elapsed() < Duration::from_millis(250) {
        total = 0;
        for tile in black_box(tiles) {
            total = total.wrapping_add(black_box(read(tile)?));
            bytes += tile.len() as u64;
        }
    }
    Ok((total, bytes as f64 / started.elapsed().as_secs_f64()))
}

fn measure(tiles: &[&[u8]], out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let region = Region::new(ALLOCATOR);
    let (by_views, by_visitor) = (time(tiles, total::by_views), time(tiles, total::by_visitor));
    let counts = region.change();
    writeln!(out)?;
    if tiles.len() > 1 {
        writeln!(out, "tiles: {}", tiles.len())?;
    }
    let size: usize = tiles.iter().map(|tile| tile.len()).sum();
    writeln!(out, "read every field of {size} bytes")?;
    for (way, outcome) in [("views", by_views), ("a visitor", by_visitor)] {
        match outcome {
            Ok((total, speed)) => {
                writeln!(out, "by {way}: {:.0} MB/s, total {total}", speed / 1e6)?
            }
            // Such a tile is valid all the same.
            Err(error) if error.kind() == ErrorKind::OccursAgain => {
                writeln!(out, "by {way}: {error}")?
            }
            Err(error) => return Err(error.into()),
        }
    }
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
