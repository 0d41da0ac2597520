//! Builds `google/parsers.cc` for some schemas.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use bench_suite::{Schema, repository};

/// Gives the path of the program, which `make` builds unless it is up to date.
pub fn build(prefix: &Path, schemas: &[&Schema]) -> Result<PathBuf> {
    ensure!(
        prefix.join("bin/protoc").exists(),
        "{} has no bin/protoc",
        prefix.display()
    );
    let files = inputs(schemas)?;

    // A folder for each set of inputs, so that no build finds objects that are not its own.
    let mut hasher = DefaultHasher::new();
    (prefix, &files).hash(&mut hasher);
    let folder = repository().join(format!("benches/target/google/{:016x}", hasher.finish()));
    let program = folder.join("parsers");
    if !program.exists() {
        eprintln!("building Google's parsers in {}", folder.display());
        fs::create_dir_all(&folder)?;
        for (name, text) in files {
            fs::write(folder.join(name), text)?;
        }
    }

    let status = Command::new("make")
        .current_dir(&folder)
        .arg("--silent")
        .arg(format!("--jobs={}", thread::available_parallelism()?))
        .arg(format!(
            "--file={}/google/Makefile",
            env!("CARGO_MANIFEST_DIR")
        ))
        .arg(format!("PREFIX={}", prefix.display()))
        .status()
        .context("running make")?;
    ensure!(status.success(), "make failed");
    Ok(program)
}

/// The names and texts of the `.proto` files and of `schemas.h`.
fn inputs(schemas: &[&Schema]) -> Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    let mut includes = String::new();
    let mut list = String::from("#define EACH_SCHEMA(X)");
    for schema in schemas {
        let (name, root) = (schema.name, schema.root);
        let proto = format!("{name}.proto");
        let text = fs::read_to_string(Path::new(env!("OUT_DIR")).join(&proto))?;
        files.push((proto, text));
        writeln!(
            includes,
            "#include \"{name}.pb.h\"\n#include \"{name}.upb_minitable.h\""
        )?;
        // upb spells `_` as `_0` in symbols, and `.` as `__`.
        write!(
            list,
            " X({name}, {root}, {}__{root}_msg_init)",
            name.replace('_', "_0")
        )?;
    }
    files.push(("schemas.h".to_owned(), format!("{includes}{list}\n")));
    Ok(files)
}
