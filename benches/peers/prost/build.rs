//! Generates prost's types, pbjson's serde code for them, and their walkers.

use std::fs;

use bench_generate::{Dialect, out_dir, units, write_walkers};

fn main() -> anyhow::Result<()> {
    let units = units()?;
    let descriptors = protox::compile(units.iter().map(|unit| &unit.proto), [out_dir()?])?;
    let mut pbjson = pbjson_build::Builder::new();
    for file in &descriptors.file {
        pbjson.register_file_descriptor(file.clone());
    }
    pbjson.build(&["."])?;
    prost_build::Config::new().compile_fds(descriptors)?;

    // Each schema is a package of its own name.
    let mut types = String::new();
    for name in units.iter().map(|unit| unit.schema.name) {
        types +=
            &format!(r#"pub mod {name} {{ include!("{name}.rs"); include!("{name}.serde.rs"); }}"#);
    }
    fs::write(out_dir()?.join("types.rs"), types)?;
    write_walkers(&units, &[Dialect::Prost])
}
