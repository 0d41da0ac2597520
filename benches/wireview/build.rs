//! Generates wireview's types and their walkers.

use std::{env, fs};

use anyhow::ensure;
use bench_generate::{Dialect, out_dir, units, write_walkers};

/// A comma-separated list of schema names. Leaving the others out shortens a round of tuning.
const ONLY: &str = "WIREVIEW_BENCH_SCHEMAS";

fn main() -> anyhow::Result<()> {
    let mut units = units()?;
    println!("cargo::rerun-if-env-changed={ONLY}");
    if let Some(only) = env::var(ONLY).ok().filter(|only| !only.is_empty()) {
        let known = Vec::from_iter(units.iter().map(|unit| unit.schema.name));
        for name in only.split(',') {
            ensure!(
                known.contains(&name),
                "{name:?} in {ONLY} is none of {known:?}"
            );
        }
        units.retain(|unit| only.split(',').any(|name| name == unit.schema.name));
    }

    let files = Vec::from_iter(units.iter().map(|unit| &unit.proto));
    // No peer keeps unknown fields here either.
    let types = wireview_codegen::Builder::new()
        .files(&files)
        .includes(&[out_dir()?])
        .unknown_fields(false)
        .visitors(true)
        .generate()?;
    fs::write(out_dir()?.join("types.rs"), types)?;
    write_walkers(
        &units,
        &[
            Dialect::WireviewView,
            Dialect::WireviewValidated,
            Dialect::WireviewOwned,
        ],
    )
}
