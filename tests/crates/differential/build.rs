//! Generates the types of the descriptor set that `WIREVIEW_RANDOM_SCHEMAS` names, and lists them.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use wireview::reflect::Schema;
use wireview_codegen::Builder;

const READ_ALL: &str = "#[derive(::wireview_test_support::ReadAll)]";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rustc-check-cfg=cfg(schemas)");
    println!("cargo:rerun-if-env-changed=WIREVIEW_RANDOM_SCHEMAS");
    let Ok(path) = env::var("WIREVIEW_RANDOM_SCHEMAS") else {
        return Ok(());
    };
    println!("cargo:rerun-if-changed={path}");
    println!("cargo:rustc-cfg=schemas");
    let set = fs::read(path)?;
    let mut builder = Builder::new();
    builder.descriptor_set(&*set).type_attribute(".", READ_ALL);
    builder.file_name("owned.rs").compile()?;
    builder
        .views_only(true)
        .file_name("borrowed.rs")
        .compile()?;

    let (mut messages, mut extensions) = (String::new(), BTreeSet::new());
    for message in Schema::load(&set)?.messages() {
        let (name, path) = (message.name(), rust_path(message.name()));
        writeln!(
            messages,
            "{name:?} => read::<owned::{path}, borrowed::{path}>,"
        )?;
        for field in message.fields() {
            let extension = field.name().strip_prefix('[');
            if let Some((scope, _)) = extension.and_then(|name| name.rsplit_once('.')) {
                let extendee = name.rsplit('.').next().unwrap_or(name);
                extensions.insert(rust_path(&format!("{scope}.{extendee}Extensions")));
            }
        }
    }
    let extensions = extensions
        .iter()
        .map(|path| format!(".with_extensions::<owned::{path}>()"));
    let list = format!(
        "fn find(name: &str) -> Option<Read> {{ Some(match name {{ {messages} _ => return None }}) }}
        fn with_all_extensions() -> Options {{ Options::new(){} }}",
        String::from_iter(extensions)
    );
    Ok(fs::write(
        PathBuf::from(env::var("OUT_DIR")?).join("list.rs"),
        list,
    )?)
}

/// `p1::m2::G3` for `p1.M2.G3`. The random schemas have only names as plain as these.
fn rust_path(full_name: &str) -> String {
    let (scope, name) = full_name.rsplit_once('.').unwrap_or(("", full_name));
    format!("{}::{name}", scope.to_lowercase().replace('.', "::"))
}
