//! The error of loading a schema and of reading by it.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use core::{fmt, ptr};

use super::MessageType;
use crate::ErrorKind;
use crate::schema::Table;
use crate::table::FieldPath;

/// Stands for the type of the message that fills a buffer, if only one inside it is known.
pub(super) static UNKNOWN_ROOT: Table<'static> = Table::new("a nested message", &[], 1);

/// A faulty descriptor set, a mistake in a name, a path or a filter, or malformed data.
///
/// For malformed data it has the whole path to the field, which costs a walk from the root.
///
/// ```
#[doc = include_str!("example.md")]
/// let error = user_type.parse(b"\x08\x07\x12\x05ab").unwrap_err();
/// assert_eq!(error.kind(), Some(wireview::ErrorKind::Truncated));
/// assert_eq!(error.path(), Some("tags[0]"));
/// assert_eq!(error.offset(), Some(3));
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Cause>);

#[derive(Clone, PartialEq, Eq)]
enum Cause {
    Schema(String),
    /// A mistake in a path or a filter, and where it starts.
    Text(String, usize),
    Data {
        error: crate::Error,
        root: String,
        path: String,
    },
}

impl Error {
    pub(super) fn schema(problem: impl fmt::Display) -> Self {
        Self(Box::new(Cause::Schema(problem.to_string())))
    }

    pub(super) fn in_text(position: usize, problem: impl fmt::Display) -> Self {
        Self(Box::new(Cause::Text(problem.to_string(), position)))
    }

    /// `error` was found in `buffer`, which holds a message of the type `root`.
    #[cold]
    #[inline(never)]
    pub(super) fn data(root: MessageType<'_>, buffer: &[u8], error: crate::Error) -> Self {
        let (root, path) = match ptr::eq(root.table, &UNKNOWN_ROOT) {
            true => (error.message_name().unwrap_or(root.name()), String::new()),
            false => (
                root.name(),
                FieldPath::new(root.handle(), buffer, error).to_string(),
            ),
        };
        let root = root.into();
        Self(Box::new(Cause::Data { error, root, path }))
    }

    /// What is wrong with the data. `None` if the data is not at fault.
    pub fn kind(&self) -> Option<ErrorKind> {
        self.in_data().map(|(error, _)| error.kind())
    }

    /// The byte at fault, from the start of the outermost buffer. `None` if the data is not at fault.
    pub fn offset(&self) -> Option<usize> {
        self.in_data().map(|(error, _)| error.offset())
    }

    /// The way to the field at fault, such as `layers[3].features[17].geometry`. It is empty for
    /// a fault between the fields of the root, and `None` if the data is not at fault.
    pub fn path(&self) -> Option<&str> {
        self.in_data().map(|(_, path)| path)
    }

    /// The byte of a path, filter or selection at which its mistake starts. `None` for any other error.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// let error = wireview::reflect::Query::new(user_type).select("id,rol").unwrap_err();
    /// assert_eq!((error.position(), error.offset()), (Some(3), None));
    /// # Ok::<(), wireview::reflect::Error>(())
    /// ```
    pub fn position(&self) -> Option<usize> {
        match *self.0 {
            Cause::Text(_, position) => Some(position),
            _ => None,
        }
    }

    fn in_data(&self) -> Option<(&crate::Error, &str)> {
        match &*self.0 {
            Cause::Schema(_) | Cause::Text(..) => None,
            Cause::Data { error, path, .. } => Some((error, path)),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Cause::Schema(problem) | Cause::Text(problem, _) => f.write_str(problem),
            Cause::Data { error, root, path } => {
                let place = if path.is_empty() { root } else { path };
                write!(f, "{} in {place} at byte {}", error.kind(), error.offset())?;
                match error.kind() {
                    ErrorKind::OccursAgain => {
                        f.write_str(": visit the message again as `Unread::merged`")
                    }
                    _ => Ok(()),
                }
            }
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Error({self})")
    }
}

impl core::error::Error for Error {}
