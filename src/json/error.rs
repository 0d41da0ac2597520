//! The error of converting to and from JSON.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display};
use std::io;

use crate::convert::{Malformed, Unnamed};
use crate::encode::writer::Overflow;

/// A `Result` whose error is this module's [`Error`] unless stated otherwise.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why a conversion failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not JSON.
    Syntax,
    /// The JSON does not fit the schema, or a value has no JSON form.
    Data,
    /// The JSON nests deeper than the limits allow.
    TooDeep,
    /// An `Any` holds a type that is not known, or a type lacks its schema's names.
    UnknownType,
    /// The wire bytes are malformed or pass a limit. The source is a [`crate::Error`].
    Wire,
    /// The writer failed. The source is an [`io::Error`].
    Io,
}

/// A failed conversion: where, and what was expected there.
///
/// Input that it quotes is cut short, with control characters escaped.
///
/// ```
/// # #[derive(wireview::View)]
/// # struct Team { #[wire(1)] ages: Vec<u32> }
/// use wireview::json::{self, ErrorKind};
///
/// let error = json::to_wire::<Team>(r#"{"ages": [36, true]}"#).unwrap_err();
/// assert_eq!((error.kind(), error.path()), (ErrorKind::Data, "ages[1]"));
/// assert_eq!(error.to_string(), "ages[1]: expected an unsigned 32-bit integer, found true");
/// ```
pub struct Error(Box<Inner>);

struct Inner {
    path: String,
    cause: Cause,
}

enum Cause {
    Described(ErrorKind, String),
    Wire(crate::Error),
    Io(io::Error),
}

impl Error {
    #[cold]
    fn caused(cause: Cause) -> Self {
        let path = String::new();
        Self(Box::new(Inner { path, cause }))
    }

    #[cold]
    pub(super) fn new(kind: ErrorKind, problem: impl Display) -> Self {
        Self::caused(Cause::Described(kind, problem.to_string()))
    }

    #[cold]
    pub(super) fn data(problem: impl Display) -> Self {
        Self::new(ErrorKind::Data, problem)
    }

    #[cold]
    pub(super) fn io(error: io::Error) -> Self {
        Self::caused(Cause::Io(error))
    }

    #[cold]
    pub(super) fn too_deep() -> Self {
        Self::new(ErrorKind::TooDeep, crate::ErrorKind::TooDeep)
    }

    /// Puts a step before the path. Errors gather their path on the way out, so success pays nothing.
    #[cold]
    pub(super) fn within(mut self, step: impl Display) -> Self {
        let (step, rest) = (step.to_string(), &self.0.path);
        let is_joined = step.is_empty() || rest.is_empty() || rest.starts_with('[');
        self.0.path = format!("{step}{}{rest}", if is_joined { "" } else { "." });
        self
    }

    /// As [`Error::within`], for a position in a list or a key of a map.
    #[cold]
    pub(super) fn at(self, index: impl Display) -> Self {
        self.within(format_args!("[{index}]"))
    }

    /// Why the conversion failed.
    pub fn kind(&self) -> ErrorKind {
        match self.0.cause {
            Cause::Described(kind, _) => kind,
            Cause::Wire(_) => ErrorKind::Wire,
            Cause::Io(_) => ErrorKind::Io,
        }
    }

    /// The way to the value at fault, like `spans[2].labels["host"]`. It is empty for the root.
    pub fn path(&self) -> &str {
        &self.0.path
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path().is_empty() && self.kind() != ErrorKind::Io {
            write!(f, "{}: ", self.path())?;
        }
        match &self.0.cause {
            Cause::Described(_, problem) => f.write_str(problem),
            Cause::Wire(error) => error.fmt(f),
            Cause::Io(error) => error.fmt(f),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Error({self})")
    }
}

impl core::error::Error for Error {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match &self.0.cause {
            Cause::Described(..) => None,
            Cause::Wire(error) => Some(error),
            Cause::Io(error) => Some(error),
        }
    }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Self::caused(Cause::Wire(error))
    }
}

impl From<Malformed> for Error {
    fn from(Malformed { error, path }: Malformed) -> Self {
        Self::from(error).within(path)
    }
}

impl From<Unnamed<'_>> for Error {
    #[cold]
    fn from(unnamed: Unnamed<'_>) -> Self {
        Self::new(ErrorKind::UnknownType, unnamed.problem("JSON"))
    }
}

impl From<Overflow> for Error {
    fn from(overflow: Overflow) -> Self {
        match overflow {
            Overflow::Depth => Self::too_deep(),
            Overflow::Size => crate::Error::from(overflow).into(),
        }
    }
}

/// Gives a writer's error back as it was. Any other becomes `InvalidData`.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        match error.0.cause {
            Cause::Io(error) => error,
            _ => Self::new(io::ErrorKind::InvalidData, error),
        }
    }
}
