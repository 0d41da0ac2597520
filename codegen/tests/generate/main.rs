//! The generator's text, files and errors. That its output compiles and works is tested in
//! `tests/crates/schemas`.

#![cfg(feature = "compiler")]

mod compiler;
mod errors;
mod files;
mod folders;
mod options;
mod output;
mod packages;

use std::fs;

use tempfile::TempDir;
use wireview_codegen::Builder;

/// A folder of `files`, and a builder for the first of them.
fn project(files: &[(&str, impl AsRef<[u8]>)]) -> (TempDir, Builder) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut builder = Builder::new();
    builder.files(&[files[0].0]).includes(&[folder.path()]);
    (folder, builder)
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}
