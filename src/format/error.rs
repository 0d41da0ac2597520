//! The error of converting to and from a format.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display};
use core::marker::PhantomData;
use std::io;

use crate::encode::writer::Overflow;

/// Why a conversion failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not of the format.
    Syntax,
    /// The text does not fit the schema, or a value has no form in the format.
    Data,
    /// The text nests deeper than the limits allow.
    TooDeep,
    /// An `Any` holds a type that is not known, or a type lacks its schema's names.
    UnknownType,
    /// The wire bytes are malformed or pass a limit. The source is a [`crate::Error`].
    Wire,
    /// The writer failed. The source is an [`io::Error`].
    Io,
}

/// A failed conversion to or from the format `F`: where, and what was expected there.
///
/// Input that it quotes is cut short, with control characters escaped.
pub struct Error<F>(Box<Inner>, PhantomData<fn() -> F>);

struct Inner {
    path: String,
    /// The offset in the text at fault, and then its line and column.
    offset: Option<usize>,
    place: Option<(usize, usize)>,
    /// Whether the place is told before the problem, as by protoc, or after it, as by serde_json.
    place_leads: bool,
    cause: Cause,
}

enum Cause {
    Described(ErrorKind, String),
    Wire(crate::Error),
    Io(io::Error),
}

impl<F> Error<F> {
    #[cold]
    fn caused(cause: Cause) -> Self {
        let (path, offset, place) = (String::new(), None, None);
        Self(
            Box::new(Inner {
                path,
                offset,
                place,
                place_leads: false,
                cause,
            }),
            PhantomData,
        )
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, problem: impl Display) -> Self {
        Self::caused(Cause::Described(kind, problem.to_string()))
    }

    #[cold]
    pub(crate) fn data(problem: impl Display) -> Self {
        Self::new(ErrorKind::Data, problem)
    }

    #[cold]
    pub(crate) fn io(error: io::Error) -> Self {
        Self::caused(Cause::Io(error))
    }

    #[cold]
    pub(crate) fn too_deep() -> Self {
        Self::new(ErrorKind::TooDeep, crate::ErrorKind::TooDeep)
    }

    /// Puts a step before the path. Errors gather their path on the way out, so success pays nothing.
    #[cold]
    pub(crate) fn within(mut self, step: impl Display) -> Self {
        let (step, rest) = (step.to_string(), &self.0.path);
        let is_joined = step.is_empty() || rest.is_empty() || rest.starts_with('[');
        self.0.path = format!("{step}{}{rest}", if is_joined { "" } else { "." });
        self
    }

    /// As [`Error::within`], for a position in a list or a key of a map.
    #[cfg(feature = "json")]
    #[cold]
    pub(crate) fn at(self, index: impl Display) -> Self {
        self.within(format_args!("[{index}]"))
    }

    /// Says where in the text the fault is, unless that is known.
    #[cold]
    pub(crate) fn at_byte(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    /// Works out the line and the column.
    #[cold]
    pub(crate) fn in_text(mut self, text: &str, place_leads: bool) -> Self {
        self.0.place_leads = place_leads;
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

    /// What is wrong, without the path and the line.
    pub fn problem(&self) -> impl Display {
        &self.0.cause
    }

    /// The way to the value at fault, like `spans[2].labels["host"]`. It is empty for the root, and for
    /// a mistake in text format, which has a line instead.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// The line at fault, counted from 1. Every mistake in text format has one, and in JSON one of syntax.
    pub fn line(&self) -> Option<usize> {
        self.0.place.map(|place| place.0)
    }

    /// The character at fault in that line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.map(|place| place.1)
    }

    /// The same place in bytes from the start of the text, after any byte order mark.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }
}

impl Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Described(_, problem) => f.write_str(problem),
            Self::Wire(error) => error.fmt(f),
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl<F> Display for Error<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.0.place.filter(|_| self.0.place_leads) {
            write!(f, "line {line}, column {column}: ")?;
        }
        if !self.path().is_empty() && self.kind() != ErrorKind::Io {
            write!(f, "{}: ", self.path())?;
        }
        self.0.cause.fmt(f)?;
        match self.0.place.filter(|_| !self.0.place_leads) {
            Some((line, column)) => write!(f, " at line {line} column {column}"),
            None => Ok(()),
        }
    }
}

impl<F> fmt::Debug for Error<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Error({self})")
    }
}

impl<F> core::error::Error for Error<F> {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match &self.0.cause {
            Cause::Described(..) => None,
            Cause::Wire(error) => Some(error),
            Cause::Io(error) => Some(error),
        }
    }
}

impl<F> From<crate::Error> for Error<F> {
    fn from(error: crate::Error) -> Self {
        Self::caused(Cause::Wire(error))
    }
}

impl<F> From<Overflow> for Error<F> {
    fn from(overflow: Overflow) -> Self {
        match overflow {
            Overflow::Depth => Self::too_deep(),
            Overflow::Size => crate::Error::from(overflow).into(),
        }
    }
}

/// Gives a writer's error back as it was. Any other becomes `InvalidData`.
impl<F: 'static> From<Error<F>> for io::Error {
    fn from(error: Error<F>) -> Self {
        match error.0.cause {
            Cause::Io(error) => error,
            _ => Self::new(io::ErrorKind::InvalidData, error),
        }
    }
}
