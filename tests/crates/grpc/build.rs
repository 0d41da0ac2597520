//! Generates each schema twice: with wireview-codegen, and with tonic-prost-build.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use prost::Message;
use tonic_prost_build::{Builder, Config, FileDescriptorSet};

/// Writes `NAME.rs` with wireview's code, and `NAME/mod.rs` with prost's.
fn generate(name: &str, include: &Path, file: &str, prost: Builder) -> Result<(), Box<dyn Error>> {
    let (files, includes) = ([include.join(file)], [include]);
    wireview_codegen::Builder::new()
        .files(&files)
        .includes(&includes)
        .tonic_clients(true)
        .tonic_servers(true)
        .embed_descriptor_set(true)
        .file_name(&format!("{name}.rs"))
        .compile()?;

    let folder = PathBuf::from(env::var("OUT_DIR")?).join(name);
    fs::create_dir_all(&folder)?;
    let set = wireview_codegen::descriptor_set(&files, &includes)?;
    let mut config = Config::new();
    config.bytes(["."]);
    let prost = prost.out_dir(folder).include_file("mod.rs");
    Ok(prost.compile_fds_with_config(FileDescriptorSet::decode(&set[..])?, config)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let plain = tonic_prost_build::configure;
    let with_views = plain().type_attribute(".", "#[derive(wireview::View)]");
    generate("notes", "protos".as_ref(), "notes.proto", with_views)?;

    let example = "../../../examples/otlp-receiver/protos".as_ref();
    generate("trimmed", example, "traces.proto", plain())?;

    println!("cargo::rerun-if-env-changed=WIREVIEW_CORPUS");
    println!("cargo::rustc-check-cfg=cfg(corpus)");
    if let Some(corpus) = env::var_os("WIREVIEW_CORPUS") {
        println!("cargo::rustc-cfg=corpus");
        let file = "opentelemetry/proto/collector/trace/v1/trace_service.proto";
        generate("full", &Path::new(&corpus).join("otlp"), file, plain())?;
    }
    Ok(())
}
