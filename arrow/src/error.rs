//! The error of both directions.

use std::fmt::{self, Display};

use arrow_schema::ArrowError;
use wireview::reflect;

/// What kind of thing has gone wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A message is malformed, or passes a limit.
    Malformed(wireview::ErrorKind),
    /// A time is too far off for its unit, or too fine if it must be exact.
    TimeUnit,
    /// A value has no place in its column, or in its field.
    Value,
    /// The table would have too many columns, or too deep ones. A selection would help.
    TooManyColumns,
    /// The message has no field for a column.
    UnknownColumn,
    /// The columns and the fields do not match in some other way.
    Schema,
}

/// Why a message has not become a row, or a row no message. It displays what is wrong, and where.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Inner>);

#[derive(Clone, PartialEq, Eq)]
struct Inner {
    kind: ErrorKind,
    problem: String,
    path: String,
    offset: Option<usize>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, problem: impl Display) -> Self {
        Self(Box::new(Inner {
            kind,
            problem: problem.to_string(),
            path: String::new(),
            offset: None,
        }))
    }

    /// Says that it is about the value whose bytes start at `payload`, which may be empty. The byte before that
    /// belongs to its field in any case.
    pub(crate) fn at(mut self, payload: Option<usize>) -> Self {
        self.0.offset = payload.and_then(|start| start.checked_sub(1));
        self
    }

    /// Finds the path of its offset in `message`, unless it has one.
    pub(crate) fn located(mut self, ty: reflect::MessageType<'_>, message: &[u8]) -> Self {
        if let (Some(offset), false) = (
            self.0.offset,
            matches!(self.0.kind, ErrorKind::Malformed(_)),
        ) {
            self.0.path = ty.path_at(message, offset);
        }
        self
    }

    /// Puts a name or an index in brackets before its path.
    #[cold]
    pub(crate) fn within(mut self, step: impl Display) -> Self {
        let path = &self.0.path;
        let dot = if path.is_empty() || path.starts_with('[') {
            ""
        } else {
            "."
        };
        self.0.path = format!("{step}{dot}{path}");
        self
    }

    /// The kind of the fault.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without where.
    pub fn problem(&self) -> &str {
        &self.0.problem
    }

    /// The way to the field or the column at fault, such as `items[2].due`. It may be empty.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// The byte at fault, from the start of the message that was being read.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }
}

impl From<reflect::Error> for Error {
    #[cold]
    fn from(error: reflect::Error) -> Self {
        let Some(kind) = error.kind() else {
            return Self::new(ErrorKind::Value, error);
        };
        let mut own = Self::new(ErrorKind::Malformed(kind), kind);
        (own.0.path, own.0.offset) = (error.path().unwrap_or_default().into(), error.offset());
        own
    }
}

impl From<Error> for ArrowError {
    fn from(error: Error) -> Self {
        Self::ExternalError(error.into())
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.problem)?;
        if !self.0.path.is_empty() {
            write!(f, " in {}", self.0.path)?;
        }
        (self.0.offset).map_or(Ok(()), |offset| write!(f, " at byte {offset}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Error({self})")
    }
}

impl std::error::Error for Error {}
