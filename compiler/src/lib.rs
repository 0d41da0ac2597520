//! Compiles `.proto` files to the descriptor set that protoc 36 writes for them, imports and comments included.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! std::fs::write(folder.join("ping.proto"), "syntax = 'proto3'; message Ping {}")?;
//! let compiled = wireview_compiler::compile(&["ping.proto"], &[folder])?;
//! let schema = wireview::reflect::Schema::load(&compiled.set)?;
//! assert!(schema.message("Ping").is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! proto2, proto3 and editions 2023, 2024 and 2026 need no outside program, and Google's own files are built
//! in. A later edition goes through `protoc`, found by the `PROTOC` variable or on the `PATH`. So does every
//! file when the default feature `built-in` is off.

#![forbid(unsafe_code)]

#[cfg(feature = "built-in")]
mod built_in;
mod error;
mod folders;
mod protoc;
mod sources;

use std::path::{Path, PathBuf};

pub use error::Error;
use folders::Expanded;
use sources::{Sources, file_names};

/// All that our own crates use beyond the public API.
#[doc(hidden)]
pub mod __internal {
    pub use crate::folders::{contains, roots};
    pub use crate::sources::{file_names, is_googles};
}

/// A descriptor set, and what it was made from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Compiled {
    /// An encoded `FileDescriptorSet`, in which each file follows its imports.
    pub set: Vec<u8>,
    /// The names that the set has for the files that were asked for.
    pub names: Vec<String>,
    /// The files that were read, imports included.
    pub files: Vec<PathBuf>,
    /// The folders that were searched for files.
    pub folders: Vec<PathBuf>,
}

/// Compiles `files` and their imports, which are sought in the folders `includes`.
///
/// A file is given by its path, or by its name within an include folder. A folder among `files` stands for all
/// the `.proto` files under it. With no `includes`, imports are sought beside the files.
///
/// # Errors
///
/// If a file is missing or invalid, or needs `protoc` and there is none. One error tells up to 50 mistakes.
pub fn compile(
    files: &[impl AsRef<Path>],
    includes: &[impl AsRef<Path>],
) -> Result<Compiled, Error> {
    let expanded = Expanded::new(&owned(files), &owned(includes))?;
    let sources = Sources::locate(&expanded.files, &expanded.includes)?;
    let set = descriptor_set(&sources)?;
    Ok(Compiled {
        files: (file_names(&set).filter_map(|name| sources.find(name))).collect(),
        set,
        names: sources.names,
        folders: expanded.folders,
    })
}

#[cfg(feature = "built-in")]
fn descriptor_set(sources: &Sources) -> Result<Vec<u8>, Error> {
    built_in::compile(sources).or_else(|refusal| {
        if !refusal.has_later_edition {
            return Err(refusal.error);
        }
        // The protoc at hand may be newer than this crate.
        let reason = "a file has an edition after 2026";
        protoc::compile(sources, reason).map_err(|error| Error::joined([refusal.error, error]))
    })
}

#[cfg(not(feature = "built-in"))]
fn descriptor_set(sources: &Sources) -> Result<Vec<u8>, Error> {
    protoc::compile(
        sources,
        "wireview-codegen was built without its feature `compiler`",
    )
}

fn owned(paths: &[impl AsRef<Path>]) -> Vec<PathBuf> {
    paths.iter().map(|path| path.as_ref().into()).collect()
}
