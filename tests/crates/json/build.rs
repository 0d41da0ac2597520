//! Generates one schema with wireview's serde option, and with serde's own derives.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use wireview_codegen::Builder;

fn main() -> Result<(), Box<dyn Error>> {
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    let (files, includes) = (["protos/shop.proto"], ["protos"]);
    println!("cargo::rerun-if-changed=protos");
    let builder = || {
        let mut builder = Builder::new();
        builder.files(&files).includes(&includes);
        builder
    };
    let derives = "#[derive(serde::Serialize, serde::Deserialize)]";
    fs::write(
        out_dir.join("canonical.rs"),
        builder().bytes("Order.photo").serde(true).generate()?,
    )?;
    fs::write(
        out_dir.join("borrowed.rs"),
        builder().serde(true).views_only(true).generate()?,
    )?;
    fs::write(
        out_dir.join("derived.rs"),
        builder()
            .bytes("Order.photo")
            .type_attribute(".", derives)
            .generate()?,
    )?;

    let fields =
        String::from_iter((1..=200).map(|number| format!("optional int32 f{number} = {number};")));
    let wide = out_dir.join("wide.proto");
    fs::write(
        &wide,
        format!("syntax = \"proto2\"; message Wide {{ {fields} }}"),
    )?;
    let set = wireview_codegen::descriptor_set(
        &[wide, "protos/legacy.proto".into()],
        &[out_dir.clone(), "protos".into()],
    )?;
    Ok(fs::write(out_dir.join("set.binpb"), set)?)
}
