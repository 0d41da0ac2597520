//! The error of converting to and from text format.

use alloc::boxed::Box;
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
    /// The text is not text format.
    Syntax,
    /// The text does not fit the schema.
    Data,
    /// The text nests deeper than the limits allow.
    TooDeep,
    /// An expanded `Any` holds a type that is not known, or a type lacks its schema's names.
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
/// use wireview::text::{self, ErrorKind};
///
/// let error = text::to_wire::<Team>("ages: 36\nages: true").unwrap_err();
/// assert_eq!((error.kind(), error.line(), error.column()), (ErrorKind::Data, Some(2), Some(7)));
/// assert_eq!(
///     error.to_string(),
///     "line 2, column 7: expected an unsigned 32-bit integer for ages, found `true`",
/// );
/// ```
pub struct Error(Box<Inner>);

struct Inner {
    /// The offset in the text at fault, and then its line and column.
    offset: Option<usize>,
    place: Option<(usize, usize)>,
    cause: Cause,
}

enum Cause {
    Described(ErrorKind, String),
    Wire(Malformed),
    Io(io::Error),
}

impl Error {
    #[cold]
    fn caused(cause: Cause) -> Self {
        let (offset, place) = (None, None);
        Self(Box::new(Inner {
            offset,
            place,
            cause,
        }))
    }

    #[cold]
    pub(super) fn new(kind: ErrorKind, problem: impl Display) -> Self {
        Self::caused(Cause::Described(kind, problem.to_string()))
    }

    #[cold]
    pub(super) fn io(error: io::Error) -> Self {
        Self::caused(Cause::Io(error))
    }

    /// Says where in the text the fault is, unless that is known.
    #[cold]
    pub(super) fn at(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    /// Works out the line and the column.
    #[cold]
    pub(super) fn in_text(mut self, text: &str) -> Self {
        let before = &text.as_bytes()[..self.0.offset.unwrap_or(0)];
        let start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        let starts_character = |byte: &&u8| !(0x80..0xc0).contains(*byte);
        let column = 1 + before[start..].iter().filter(starts_character).count();
        self.0.place = Some((1 + memchr::memchr_iter(b'\n', before).count(), column));
        self
    }

    /// Why the conversion failed.
    pub fn kind(&self) -> ErrorKind {
        match self.0.cause {
            Cause::Described(kind, _) => kind,
            Cause::Wire(_) => ErrorKind::Wire,
            Cause::Io(_) => ErrorKind::Io,
        }
    }

    /// The line at fault, counted from 1. An error of printing has none.
    pub fn line(&self) -> Option<usize> {
        self.0.place.map(|place| place.0)
    }

    /// The character at fault in that line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.map(|place| place.1)
    }

    /// The byte at fault and the problem alone, for a caller that places the text in a larger one.
    #[doc(hidden)]
    pub fn __parts(&self) -> (Option<usize>, impl Display) {
        (self.0.offset, &self.0.cause)
    }
}

impl Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Described(_, problem) => f.write_str(problem),
            Self::Wire(Malformed { error, path }) if path.is_empty() => error.fmt(f),
            Self::Wire(Malformed { error, path }) => write!(f, "{path}: {error}"),
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.0.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        self.0.cause.fmt(f)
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
            Cause::Wire(malformed) => Some(&malformed.error),
            Cause::Io(error) => Some(error),
        }
    }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Malformed::from(error).into()
    }
}

impl From<Malformed> for Error {
    fn from(malformed: Malformed) -> Self {
        Self::caused(Cause::Wire(malformed))
    }
}

impl From<Unnamed<'_>> for Error {
    #[cold]
    fn from(unnamed: Unnamed<'_>) -> Self {
        Self::new(ErrorKind::UnknownType, unnamed.problem("text"))
    }
}

impl From<Overflow> for Error {
    fn from(overflow: Overflow) -> Self {
        match overflow {
            Overflow::Depth => Self::new(ErrorKind::TooDeep, crate::ErrorKind::TooDeep),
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
