//! Generates prost's types and their walkers.

use bench_generate::{Dialect, out_dir, units, write_walkers};

fn main() -> anyhow::Result<()> {
    let units = units()?;
    let descriptors = protox::compile(units.iter().map(|unit| &unit.proto), [out_dir()?])?;
    prost_build::Config::new()
        .include_file("types.rs")
        .compile_fds(descriptors)?;
    write_walkers(&units, &[Dialect::Prost])
}
