//! The schema as a descriptor set, and the paths that it was read from.

use std::env;
use std::path::{Path, PathBuf};

use wireview::View;

use crate::Error;
use crate::folders::{self, Expanded};
use crate::source::Sources;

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
    pub fn compile(files: &[PathBuf], includes: &[PathBuf]) -> Result<Self, Error> {
        let expanded = Expanded::new(files, includes)?;
        let sources = Sources::locate(&expanded.files, &expanded.includes)?;
        let set = sources.compile()?;
        Ok(Self {
            files: (file_names(&set).filter_map(|name| sources.find(name))).collect(),
            set,
            requested: sources.names,
            folders: expanded.folders,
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
            |folder: &Path| (out_dir.iter()).any(|out_dir| folders::contains(folder, out_dir));
        let folders = self.folders.iter().filter(|folder| !holds_output(folder));
        println!("cargo:rerun-if-env-changed=PROTOC");
        for path in self.files.iter().chain(folders) {
            println!("cargo:rerun-if-changed={}", path.display());
        }
    }
}

/// The names of the files in a descriptor set, as far as it is well formed.
fn file_names(set: &[u8]) -> impl Iterator<Item = &str> {
    #[derive(View)]
    struct Set<'a> {
        #[wire(1)]
        files: &'a [File<'a>],
    }
    #[derive(View)]
    struct File<'a> {
        #[wire(1)]
        name: &'a str,
    }
    let files = SetView::parse(set).into_iter().flat_map(|set| set.files());
    files.filter_map(|file| file.ok()?.name().ok())
}
