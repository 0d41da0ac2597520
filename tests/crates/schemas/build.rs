//! Generates every test schema in every style, and writes its descriptor set.
//!
//! Those of the corpus are added when `WIREVIEW_CORPUS` is set.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use wireview_codegen::Builder;

const READ_ALL: &str = "#[cfg_attr(test, derive(::wireview_test_support::ReadAll))]";

type Style = fn(&mut Builder) -> &mut Builder;

/// Between them, these turn every option on and off.
const STYLES: [(&str, Style); 5] = [
    ("owned", |builder| {
        with_services(builder).type_attribute(".", READ_ALL)
    }),
    ("borrowed", |builder| {
        builder
            .views_only(true)
            .visitors(true)
            .type_attribute(".", READ_ALL)
    }),
    ("tuned", |builder| {
        builder.bytes(".").strings_as_bytes(".").btree_map(".");
        builder.boxed(".").prune_imports(true);
        builder.unknown_fields(false).well_known_types(false);
        builder
            .field_attribute(".", "#[allow(unused)]")
            .type_attribute(".", READ_ALL)
    }),
    ("alloc_only", |builder| {
        let repeated = "#[derive(Debug, Clone, core::cmp::PartialEq)]";
        builder
            .no_std(true)
            .visitors(true)
            .embed_descriptor_set(true)
            .type_attribute(".", repeated)
    }),
    ("heapless", |builder| {
        builder.views_only(true).strings_as_bytes(".")
    }),
];

fn with_services(builder: &mut Builder) -> &mut Builder {
    builder
        .tonic_clients(true)
        .tonic_servers(true)
        .tonic_transport(false)
}

/// An include folder, and the files to compile from it.
type Schema = (PathBuf, Vec<PathBuf>);

fn main() -> Result<(), Box<dyn Error>> {
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    let schemas = schemas()?;
    for (name, (include, files)) in &schemas {
        let set = wireview_codegen::descriptor_set(files, &[include])?;
        fs::write(out_dir.join(format!("{name}.binpb")), set)?;
    }
    for (style, configure) in STYLES {
        let mut modules = String::new();
        for (name, (include, files)) in &schemas {
            let file_name = format!("{style}_{name}.rs");
            configure(
                Builder::new()
                    .files(files)
                    .includes(&[include])
                    .file_name(&file_name),
            )
            .compile()?;
            writeln!(modules, "/// The schema `{name}`.")?;
            writeln!(
                modules,
                "pub mod {name} {{ wireview::include_protos!({file_name:?}); }}"
            )?;
        }
        fs::write(out_dir.join(format!("{style}.rs")), modules)?;
    }

    Builder::new()
        .files(&["protos/hashed"])
        .type_attribute(".", "#[derive(Eq, Hash)]")
        .message_attribute(".", "#[derive(Default, Hash)]")
        .file_name("hashed.rs")
        .compile()?;
    Builder::new()
        .files(&["main.proto"])
        .includes(&["../../cases/schemas/cross_package"])
        .extern_path(".geo", "crate::owned::cross_package::geo")
        .extern_path(".fleet.Id", "crate::owned::cross_package::fleet::Id")
        .file_name("extern_paths.rs")
        .compile()?;
    Ok(())
}

fn schemas() -> Result<BTreeMap<String, Schema>, Box<dyn Error>> {
    println!("cargo:rustc-check-cfg=cfg(corpus)");
    println!("cargo:rerun-if-env-changed=WIREVIEW_CORPUS");
    let wire = vec!["cases2.proto".into(), "cases3.proto".into()];
    let mut schemas = BTreeMap::from([("wire".into(), ("../../cases/wire".into(), wire))]);
    for parent in ["../../cases/schemas", "protos"] {
        println!("cargo:rerun-if-changed={parent}");
        for entry in fs::read_dir(parent)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.path().is_dir() {
                schemas.insert(name, (entry.path(), vec!["main.proto".into()]));
            }
        }
    }
    if let Some(corpus) = env::var_os("WIREVIEW_CORPUS").map(PathBuf::from) {
        println!("cargo:rustc-cfg=corpus");
        for row in fs::read_to_string(corpus.join("SCHEMAS.tsv"))?
            .lines()
            .skip(1)
        {
            let file = row.split('\t').next().unwrap_or(row);
            let (folder, file) = file.split_once('/').ok_or("a schema outside a folder")?;
            let schema = schemas
                .entry(folder.into())
                .or_insert((corpus.join(folder), Vec::new()));
            schema.1.push(Path::new(file).into());
        }
    }
    Ok(schemas)
}
