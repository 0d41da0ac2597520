//! Generates the schema with a file for each package: once in a single run, and once folder by folder.
//!
//! If `BUF` names buf, that does the second, with `protoc-gen-wireview` from the `PATH`. Otherwise
//! the plugin's part of the generator is called here for each folder.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use wireview_codegen::Builder;

/// The files of each run. As buf does, this adds an outside file to the first run that imports it.
const RUNS: [&[&str]; 5] = [
    &["loose.proto"],
    &[
        "shop/catalog.proto",
        "acme/api/auth.proto",
        "google/protobuf/descriptor.proto",
    ],
    &[
        "shop/legacy/coupon.proto",
        "acme/api/route.proto",
        "acme/type/money.proto",
        "google/protobuf/timestamp.proto",
    ],
    &["shop/v1/line.proto", "shop/v1/order.proto"],
    &["std/unit.proto"],
];

/// The options of `buf.gen.yaml`.
fn builder() -> Builder {
    let mut builder = Builder::new();
    builder.file_per_package(true).embed_descriptor_set(true);
    builder.tonic_clients(true).tonic_transport(false);
    builder.boxed(".shop.v1.Coupon.order");
    builder
}

fn main() -> Result<(), Box<dyn Error>> {
    builder()
        .files(&["proto"])
        .includes(&["vendor"])
        .compile()?;

    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    let folder = out_dir.join("gen");
    println!("cargo:rerun-if-env-changed=BUF");
    match env::var_os("BUF") {
        Some(buf) => {
            // Cargo cannot see the plugin change. A path that does not exist is never up to date.
            println!("cargo:rerun-if-changed=always");
            let output = Command::new(buf)
                .args(["generate", "-o"])
                .arg(&out_dir)
                .output()?;
            // buf only warns when two runs write the same file.
            let report = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success() && report.is_empty(), "{report}");
        }
        None => run_for_each_folder(&folder)?,
    }
    let include = format!("wireview::include_packages!({folder:?});");
    Ok(fs::write(out_dir.join("by_folder.rs"), include)?)
}

fn run_for_each_folder(folder: &Path) -> Result<(), Box<dyn Error>> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    for files in RUNS {
        let set = wireview_codegen::descriptor_set(files, &["proto", "vendor"])?;
        for (name, text) in wireview_codegen::__internal::generate_for_plugin(
            builder().descriptor_set(set).files(files),
        )? {
            let path = folder.join(&name);
            assert!(!path.exists(), "two runs write {name}");
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, text)?;
        }
    }
    Ok(())
}
