//! Generates buffa's types, with the options that its manual gives for speed, and their walkers.

use std::fs;

use anyhow::anyhow;
use bench_generate::{Dialect, out_dir, units, write_walkers};

fn main() -> anyhow::Result<()> {
    let units = units()?;
    let mut types = String::new();
    for unit in &units {
        let name = unit.schema.name;
        let folder = out_dir()?.join(name);
        fs::create_dir_all(&folder)?;
        buffa_build::Config::new()
            .descriptor_set(&unit.descriptors)
            .files(&[format!("{name}.proto")])
            .lazy_views(true)
            .generate_json(true)
            .generate_with_setters(false)
            .preserve_unknown_fields(false)
            .unbox_oneof()
            .out_dir(&folder)
            .include_file("mod.rs")
            .compile()
            .map_err(|error| anyhow!("{name}: {error}"))?;
        types += &format!("include!({:?});\n", folder.join("mod.rs"));
    }
    fs::write(out_dir()?.join("types.rs"), types)?;
    write_walkers(
        &units,
        &[Dialect::BuffaOwned, Dialect::BuffaView, Dialect::BuffaLazy],
    )
}
