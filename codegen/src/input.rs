//! The schema as a descriptor set, and the paths that it was read from.

use std::env;
use std::path::{Path, PathBuf};

use wireview_compiler::__internal::{contains, file_names};

use crate::Error;

#[derive(Default)]
pub(crate) struct Input {
    /// An encoded `FileDescriptorSet`.
    pub set: Vec<u8>,
    /// The names of the files in it that the user asked for. None means all.
    pub requested: Vec<String>,
    /// The `.proto` files that were read, imports included.
    pub files: Vec<PathBuf>,
    /// The folders that were searched for files.
    folders: Vec<PathBuf>,
}

impl Input {
    pub fn compile(
        files: &[impl AsRef<Path>],
        includes: &[impl AsRef<Path>],
    ) -> Result<Self, Error> {
        wireview_compiler::compile(files, includes).map(|compiled| Self {
            set: compiled.set,
            requested: compiled.names,
            files: compiled.files,
            folders: compiled.folders,
        })
    }

    /// Each of `files` is the name of a file in `set`, or of a folder of such files.
    pub fn from_set(set: &[u8], files: &[PathBuf]) -> Self {
        let names: Vec<_> = file_names(set).collect();
        let requested = files.iter().flat_map(|file| {
            let given = file.to_string_lossy();
            let folder = format!("{}/", given.trim_end_matches('/'));
            let inside = (names.iter()).filter(|name| folder == "./" || name.starts_with(&folder));
            let inside: Vec<_> = inside.map(|name| name.to_string()).collect();
            match inside.is_empty() {
                true => vec![given.into()],
                false => inside,
            }
        });
        Self {
            set: set.into(),
            requested: requested.collect(),
            ..Self::default()
        }
    }

    /// In a build script, has Cargo run it again when the schema changes. Elsewhere prints nothing.
    pub fn tell_cargo(&self) {
        // Cargo sets this variable for build scripts alone.
        if env::var_os("CARGO_CFG_TARGET_ARCH").is_none() || self.files.is_empty() {
            return;
        }
        // Cargo watches all that is under a folder, so one that holds the build's own output
        // would never be up to date.
        let out_dir = env::var_os("OUT_DIR").map(PathBuf::from);
        let holds_output =
            |folder: &Path| (out_dir.iter()).any(|out_dir| contains(folder, out_dir));
        let folders = self.folders.iter().filter(|folder| !holds_output(folder));
        println!("cargo:rerun-if-env-changed=PROTOC");
        for path in self.files.iter().chain(folders) {
            println!("cargo:rerun-if-changed={}", path.display());
        }
    }
}
