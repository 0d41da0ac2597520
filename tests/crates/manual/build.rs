//! Makes a module of each page of the manual, and compiles the schemas that the pages show.
//!
//! `WIREVIEW_MANUAL` names a tree whose `README.md` and `docs` are taken in place of this one's.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use prost::Message;
use tonic_prost_build::{Config, FileDescriptorSet};

const INCLUDE: &str = "include_protos!()";

/// Writes what a user's `build.rs` would for the first schema of a page: wireview's code to
/// `NAME.rs`, and prost's if the page uses that too.
fn generate(name: &str, page: &str, out_dir: &Path) -> Result<(), Box<dyn Error>> {
    let mut blocks = page.split("```");
    let schema = blocks.find_map(|block| block.strip_prefix("proto"));
    let schema = schema.ok_or_else(|| format!("the page {name} shows no schema"))?;

    // Cargo watches the file, so it must not be newer than this run of the script.
    let file = out_dir.join(format!("{name}.proto"));
    fs::write(&file, schema)?;
    let written = fs::File::options().write(true).open(&file)?;
    written.set_modified(SystemTime::UNIX_EPOCH)?;

    let (files, includes) = ([file], [out_dir]);
    wireview_codegen::Builder::new()
        .files(&files)
        .includes(&includes)
        .tonic_clients(true)
        .tonic_servers(true)
        .embed_descriptor_set(true)
        .file_name(&format!("{name}.rs"))
        .compile()?;

    if page.contains("env!(\"OUT_DIR\")") {
        let set = wireview_codegen::descriptor_set(&files, &includes)?;
        let mut config = Config::new();
        config.type_attribute(".", "#[derive(wireview::View)]");
        config.compile_fds(FileDescriptorSet::decode(&set[..])?)?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=WIREVIEW_MANUAL");
    let tree = PathBuf::from(env::var_os("WIREVIEW_MANUAL").unwrap_or("../../..".into()));
    let mut paths = vec![tree.join("README.md"), tree.join("docs")];
    for path in &paths {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    for entry in fs::read_dir(tree.join("docs"))? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension() == Some("md".as_ref()));

    let (out_dir, mut modules) = (PathBuf::from(env::var("OUT_DIR")?), String::new());
    for path in paths {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let (name, page) = (name.to_lowercase(), fs::read_to_string(&path)?);
        if page.contains(INCLUDE) {
            generate(&name, &page, &out_dir)?;
        }
        let page = page.replace(INCLUDE, &format!("include_protos!(\"{name}.rs\")"));
        fs::write(out_dir.join(format!("{name}.md")), page)?;
        writeln!(
            modules,
            "#[doc = include_str!(\"{name}.md\")] mod {name}_page {{}}"
        )?;
    }
    Ok(fs::write(out_dir.join("pages.rs"), modules)?)
}
