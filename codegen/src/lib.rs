//! Generates [wireview](https://docs.rs/wireview) structs from `.proto` files.
//!
//! In `build.rs`:
//!
//! ```no_run
//! fn main() -> Result<(), wireview_codegen::Error> {
//!     wireview_codegen::compile(&["protos/shop.proto"], &["protos"])
//! }
//! ```
//!
//! In the crate, `wireview::include_protos!();` then declares one module for each package.
//! [`Builder`] has the options.
//!
//! proto2, proto3 and editions 2023, 2024 and 2026 need no outside program. When the default feature
//! `compiler` is off, files go through `protoc`, found by the `PROTOC` variable or on the `PATH`.

#![forbid(unsafe_code)]

mod builder;
mod emit;
mod input;
mod options;
mod plan;
mod write;

use std::path::Path;

#[doc(hidden)]
pub use builder::__internal;
pub use builder::Builder;
use input::Input;
#[doc(inline)]
pub use wireview_compiler::Error;

/// Generates code for `files` and their imports, which are sought in the folders `includes`. A folder
/// among `files` stands for all the `.proto` files under it.
///
/// This is [`Builder::compile`] with the default options: it writes the file that
/// `wireview::include_protos!()` reads, and has Cargo run again when a schema changes.
///
/// # Errors
///
/// If a file is missing or invalid, or if this is not called from a build script.
///
/// # Examples
///
/// ```no_run
/// wireview_codegen::compile(&["protos/shop.proto"], &["protos"])?;
/// # Ok::<(), wireview_codegen::Error>(())
/// ```
pub fn compile(files: &[impl AsRef<Path>], includes: &[impl AsRef<Path>]) -> Result<(), Error> {
    Builder::new().files(files).includes(includes).compile()
}

/// Compiles `files` to an encoded `FileDescriptorSet` that holds their imports and comments too.
///
/// Paths are read as [`Builder::files`] and [`Builder::includes`] read them. The result suits
/// `wireview::reflect` and [`Builder::descriptor_set`]. In a build script, this also has Cargo run
/// again when any schema that was read changes.
///
/// # Errors
///
/// If a file is missing or invalid, or needs `protoc` and there is none.
///
/// # Examples
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let folder = folder.path();
/// std::fs::write(folder.join("a.proto"), "syntax = 'proto3'; message Ping {}")?;
/// let set = wireview_codegen::descriptor_set(&["a.proto"], &[folder])?;
/// assert!(set.windows(4).any(|bytes| bytes == b"Ping"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn descriptor_set(
    files: &[impl AsRef<Path>],
    includes: &[impl AsRef<Path>],
) -> Result<Vec<u8>, Error> {
    let input = Input::compile(files, includes)?;
    input.tell_cargo();
    Ok(input.set)
}
