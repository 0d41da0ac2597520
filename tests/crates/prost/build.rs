//! Runs prost-build over every test schema, with the one attribute that a user would add.
//!
//! `schemas.rs` gets a module for each schema, and `SCHEMAS`, which lists their messages.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use heck::ToUpperCamelCase;
use prost_build::{Config, Module};
use protox::Compiler;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The folders of `tests/cases/schemas` that protox and prost themselves can compile.
const CASES: [&str; 10] = [
    "cross_package",
    "doc_comments",
    "groups_extensions",
    "keywords",
    "method_names",
    "no_package",
    "prelude_names",
    "proto2_defaults",
    "recursion",
    "view_suffix",
];

/// The types of `view_suffix` whose view would take the name of another type.
const CLASHES: [&str; 5] = ["Page", "Page.Part", "Page.body", "PageView", "Report"];

#[derive(Default)]
struct Output {
    modules: String,
    list: String,
}

impl Output {
    fn add(
        &mut self,
        name: &str,
        include: impl AsRef<Path>,
        files: &[&str],
        adjust: impl FnOnce(&mut Config) -> &mut Config,
    ) -> Result<()> {
        println!("cargo::rerun-if-changed={}", include.as_ref().display());
        let folder = out_dir()?.join(name);
        fs::create_dir_all(&folder)?;
        let mut compiler = Compiler::new([include])?;
        compiler.include_imports(true).open_files(files)?;
        fs::write(folder.join("set"), compiler.encode_file_descriptor_set())?;

        let mut config = Config::new();
        config.type_attribute(".", "#[derive(wireview::View, wireview::Visit)]");
        config.type_attribute(".", "#[derive(wireview_test_support::ReadAll)]");
        config.out_dir(&folder).include_file("mod.rs");
        adjust(&mut config).compile_fds(compiler.file_descriptor_set())?;

        writeln!(
            self.modules,
            r#"pub mod {name} {{ include!("{name}/mod.rs"); }}"#
        )?;
        writeln!(
            self.list,
            r#"Schema {{ name: "{name}", set: include_bytes!("{name}/set"), messages: &["#
        )?;
        for message in compiler.descriptor_pool().all_messages() {
            let full = message.full_name();
            let is_foreign = full.starts_with("google.protobuf.") && name != "descriptor";
            if !message.is_map_entry() && !is_foreign {
                let path = rust_path(full);
                writeln!(self.list, r#"("{full}", compare::<{name}::{path}>),"#)?;
            }
        }
        Ok(writeln!(self.list, "] }},")?)
    }

    fn add_corpus(&mut self, corpus: &Path) -> Result<()> {
        let manifest = fs::read_to_string(corpus.join("MANIFEST.tsv"))?;
        let rows = manifest
            .lines()
            .skip(1)
            .map(|row| row.split('\t').collect());
        let rows: Vec<Vec<_>> = rows.collect();
        for rows in rows.chunk_by(|a, b| a[1] == b[1]) {
            let name = rows[0][1];
            let files: Vec<_> = rows.iter().map(|row| &row[2][name.len() + 1..]).collect();
            if name == "descriptor" {
                // protox cannot parse the newest descriptor.proto, so it supplies its own.
                self.add(name, "protos", &files, Config::compile_well_known_types)?;
            } else {
                self.add(name, corpus.join(name), &files, |config| {
                    config.btree_map(["."])
                })?;
            }
        }
        Ok(())
    }
}

fn out_dir() -> Result<PathBuf> {
    Ok(env::var("OUT_DIR")?.into())
}

fn rust_path(full_name: &str) -> String {
    let (parent, name) = full_name.rsplit_once('.').unwrap_or(("", full_name));
    let parent = Module::from_protobuf_package_name(parent);
    let name = name.to_upper_camel_case();
    let name = if name == "Self" { "Self_" } else { &name };
    parent.parts().chain([name]).collect::<Vec<_>>().join("::")
}

fn main() -> Result<()> {
    let mut output = Output::default();
    let (wire, cases) = ("../../cases/wire", ["cases2.proto", "cases3.proto"]);
    output.add("wire", wire, &cases, |config| config.btree_map(["."]))?;
    output.add("known", "protos", &["known.proto"], |config| config)?;
    output.add("tuned", "protos", &["known.proto"], |config| {
        config
            .bytes(["."])
            .btree_map(["."])
            .boxed("Lookalikes.text")
    })?;
    for name in CASES {
        let folder = format!("../../cases/schemas/{name}");
        output.add(name, folder, &["main.proto"], |config| {
            CLASHES.iter().fold(config, |config, path| {
                let view = format!("#[wire(view = {}Ref)]", path.to_upper_camel_case());
                config.type_attribute(format!("view_suffix.{path}"), view)
            })
        })?;
    }
    println!("cargo::rerun-if-env-changed=WIREVIEW_CORPUS");
    if let Some(corpus) = env::var_os("WIREVIEW_CORPUS") {
        output.add_corpus(corpus.as_ref())?;
    }
    let Output { modules, list } = output;
    let code = format!("{modules}pub const SCHEMAS: &[Schema] = &[{list}];");
    Ok(fs::write(out_dir()?.join("schemas.rs"), code)?)
}
