//! Finds the comments of a declaration.

use alloc::{collections::BTreeMap, rc::Rc, string::String, vec::Vec};

use super::proto::{FileDescriptorView, LocationView};
use super::{Error, Item};

/// The field numbers by which `SourceCodeInfo` paths step from a declaration to its parts.
pub(super) mod step {
    pub const FILE_MESSAGE: i32 = 4;
    pub const FILE_ENUM: i32 = 5;
    pub const FILE_SERVICE: i32 = 6;
    pub const FILE_EXTENSION: i32 = 7;
    pub const MESSAGE_FIELD: i32 = 2;
    pub const MESSAGE_MESSAGE: i32 = 3;
    pub const MESSAGE_ENUM: i32 = 4;
    pub const MESSAGE_EXTENSION: i32 = 6;
    pub const MESSAGE_ONEOF: i32 = 8;
    pub const ENUM_VALUE: i32 = 2;
    pub const SERVICE_METHOD: i32 = 2;
}

/// One declaration's place among the comments of its file. The default has no comments.
#[derive(Clone, Default)]
pub(super) struct Comments<'a> {
    by_path: Option<Rc<BTreeMap<Vec<i32>, LocationView<'a>>>>,
    path: Vec<i32>,
}

impl<'a> Comments<'a> {
    /// The place of `file` itself.
    pub fn of_file(file: FileDescriptorView<'a>) -> Result<Self, Error> {
        let mut by_path = BTreeMap::new();
        for location in file.source_code_info()?.unwrap_or_default().location() {
            let location = location?;
            if !location.leading_comments().is_empty() || !location.trailing_comments().is_empty() {
                by_path.insert(location.path()?.iter().collect(), location);
            }
        }
        Ok(Self {
            by_path: Some(Rc::new(by_path)),
            path: Vec::new(),
        })
    }

    /// The place of the part at `index` of those that `step` leads to.
    pub fn child(&self, step: i32, index: usize) -> Self {
        match (&self.by_path, i32::try_from(index)) {
            (Some(_), Ok(index)) => Self {
                by_path: self.by_path.clone(),
                path: [&self.path[..], &[step, index]].concat(),
            },
            _ => Self::default(),
        }
    }

    /// The declaration at this place.
    pub fn item(&self, name: impl Into<String>, deprecated: bool) -> Item {
        let mut comment = Vec::new();
        if let Some(location) = self.by_path.as_ref().and_then(|all| all.get(&self.path)) {
            let mut parts = Vec::from([location.leading_comments(), location.trailing_comments()]);
            parts.retain(|part| !part.is_empty());
            comment = parts.join(&b"\n\n"[..]);
        }
        Item {
            name: name.into(),
            comment: String::from_utf8_lossy(&comment).into_owned(),
            deprecated,
        }
    }
}
