//! One `.proto` file.

use std::path::PathBuf;

use super::Id;
use crate::built_in::locations::Locations;

pub use crate::built_in::report::FileId;

pub struct File {
    /// The name by which it is imported.
    pub name: String,
    /// Where it was read from, unless it is built in.
    pub path: Option<PathBuf>,
    pub source: Vec<u8>,
    /// Whether the user named it. protoc makes a few checks only on such files.
    pub is_requested: bool,
    /// Its items. The first stands for the file itself, and has the package as its name.
    pub items: std::ops::Range<Id>,
    pub edition: Edition,
    pub imports: Vec<Import>,
    pub locations: Locations,
}

/// The discriminants are those of `google.protobuf.Edition`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Edition {
    Proto2 = 998,
    Proto3 = 999,
    Of2023 = 1000,
    Of2024 = 1001,
    Of2026 = 1002,
    /// Where protobuf tries out what a later edition may have.
    Unstable = 9999,
}

pub struct Import {
    pub name: String,
    pub kind: ImportKind,
    pub at: usize,
    /// `None` if it is missing or could not be parsed.
    pub file: Option<FileId>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ImportKind {
    Plain,
    Public,
    Weak,
    Option,
}

impl File {
    pub fn new(name: &str, path: Option<PathBuf>, source: Vec<u8>) -> Self {
        Self {
            name: name.into(),
            path,
            source,
            is_requested: false,
            items: 0..0,
            edition: Edition::Proto2,
            imports: Vec::new(),
            locations: Locations::default(),
        }
    }

    /// The item that stands for the file.
    pub fn root(&self) -> Id {
        self.items.start
    }
}

impl Edition {
    /// Whether the file starts with `edition`, and not with `syntax`.
    pub fn has_features(self) -> bool {
        self >= Self::Of2023
    }
}
