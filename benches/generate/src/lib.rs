//! What the contestants' build scripts share: the same `.proto` files for all, and one generator
//! of the code that walks their fields.

mod dialect;
mod restate;
mod sources;
mod visitor;
mod walker;

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use bench_suite::{Schema, corpus, repository, schemas};
use protox::prost_reflect::MessageDescriptor;

pub use dialect::Dialect;
use sources::compile;

/// A schema restated as one file in `OUT_DIR`.
pub struct Unit {
    /// The schema's entry in the catalog.
    pub schema: &'static Schema,
    /// The file, named after the schema.
    pub proto: PathBuf,
    /// The same as an encoded descriptor set.
    pub descriptors: PathBuf,
    root: MessageDescriptor,
}

/// The build script's output folder.
pub fn out_dir() -> Result<PathBuf> {
    Ok(env::var_os("OUT_DIR")
        .context("not run as a build script")?
        .into())
}

/// Restates every schema at hand.
pub fn units() -> Result<Vec<Unit>> {
    schemas()
        .map(|schema| unit(schema).with_context(|| format!("in the schema {}", schema.name)))
        .collect()
}

fn unit(schema: &'static Schema) -> Result<Unit> {
    let include = match corpus().zip(schema.include) {
        Some((corpus, include)) => corpus.join(include),
        None => repository().join("benches/protos"),
    };
    println!("cargo::rerun-if-changed={}", include.display());
    let (original, _) = compile(&include, schema.file, schema.root)?;

    let folder = out_dir()?;
    let file = format!("{}.proto", schema.name);
    let proto = folder.join(&file);
    fs::write(&proto, restate::restate(&original, schema.name)?)?;
    let (root, encoded) = compile(&folder, &file, schema.root)?;
    let descriptors = proto.with_extension("binpb");
    fs::write(&descriptors, encoded)?;
    // buffa-build has cargo watch this file, which would always be newer than the script's start.
    let file = fs::File::options().write(true).open(&descriptors)?;
    file.set_modified(std::time::UNIX_EPOCH)?;
    Ok(Unit {
        schema,
        proto,
        descriptors,
        root,
    })
}

/// Writes `OUT_DIR/walkers.rs`, and sets `cfg(traces)` and `cfg(remote_write)` if those are among `units`.
///
/// For each unit and dialect the file has a module `walkers::SCHEMA::DIALECT` with the type `Root`
/// and the functions `read_all`, `read_few` and `copy_packed`. It expects the library's types in
/// `crate::SCHEMA`. Its macro `each_schema!(enter, cases)` expands to `enter!(cases, SCHEMA)` for
/// every unit, and then to `enter!(cases, SCHEMA, packed)` if that has packed fields to copy.
pub fn write_walkers(units: &[Unit], dialects: &[Dialect]) -> Result<()> {
    let mut code = String::from("#[allow(warnings, clippy::all)]\nmod walkers {\n");
    let mut calls = String::new();
    for unit in units {
        let name = unit.schema.name;
        writeln!(code, "pub mod {name} {{")?;
        for &dialect in dialects {
            code += &walker::module(&unit.root, unit.schema, dialect)?;
        }
        if dialects.contains(&Dialect::WireviewView) {
            code += &visitor::module(&unit.root)?;
        }
        code += "}\n";
        writeln!(calls, "$enter!($cases, {name});")?;
        if !unit.schema.packed.is_empty() {
            writeln!(calls, "$enter!($cases, {name}, packed);")?;
        }
    }
    writeln!(
        code,
        "}}\nmacro_rules! each_schema {{ ($enter:ident, $cases:expr) => {{\n{calls}}} }}"
    )?;
    fs::write(out_dir()?.join("walkers.rs"), code)?;

    for name in ["traces", "remote_write"] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if units.iter().any(|unit| unit.schema.name == name) {
            println!("cargo::rustc-cfg={name}");
        }
    }
    Ok(())
}
