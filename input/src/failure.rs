//! Why work has stopped, and what the user could try.

use std::fmt::{self, Display};
use std::io;

use wireview::format;

use crate::escape::Escaped;
use crate::words;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

const ADD_TYPE: &str = "add the file that declares it with another --proto";

/// It passes through readers and writers inside an [`io::Error`], and comes out unchanged.
#[derive(Debug, Clone)]
pub struct Failure {
    cause: Cause,
    /// Whether nothing is wrong but that the input ends too soon.
    is_cut: bool,
    message: String,
    /// Lines to show below the message, such as the place of a mistake in a schema.
    details: Vec<String>,
    hint: Option<String>,
    /// Whether no guess may replace the hint.
    is_settled: bool,
    /// If it is about one byte of a message, what is wrong there.
    spot: Option<Box<Spot>>,
}

#[derive(Debug, Clone)]
pub struct Spot {
    pub problem: String,
    pub path: String,
    pub offset: u64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Cause {
    ClosedPipe,
    /// No more records are wanted.
    Enough,
    Data,
    Setup,
}

impl Failure {
    /// The input is malformed, or passes a limit.
    pub fn data(message: impl Display) -> Self {
        Self::new(Cause::Data, message)
    }

    /// The input ends inside something.
    pub fn cut(message: impl Display) -> Self {
        Self {
            is_cut: true,
            ..Self::data(message)
        }
    }

    /// A message of `len` bytes is longer than those of a stream may be.
    pub fn above_frame_limit(len: usize, limit: u64) -> Self {
        let (len, limit) = (words::count(len as u64, "byte"), words::size(limit));
        Self::data(format_args!(
            "a message of {len} is above the limit of {limit}"
        ))
        .hint("--max-frame raises the limit")
    }

    /// The arguments, the schema or a file stand in the way.
    pub fn setup(message: impl Display) -> Self {
        Self::new(Cause::Setup, message)
    }

    /// Reading or writing (`action`) the file `name` failed.
    pub fn io(action: &str, name: impl Display, error: &io::Error) -> Self {
        let cause = match error.kind() {
            io::ErrorKind::BrokenPipe => Cause::ClosedPipe,
            _ => Cause::Setup,
        };
        Self::new(cause, format_args!("cannot {action} {name}: {error}"))
    }

    fn new(cause: Cause, message: impl Display) -> Self {
        let message = message.to_string();
        Self {
            cause,
            is_cut: false,
            message,
            details: Vec::new(),
            hint: None,
            is_settled: false,
            spot: None,
        }
    }

    /// The status 1, with nothing more to say.
    pub fn silent() -> Self {
        Self::data("")
    }

    /// Nothing is wrong, but reading is to stop.
    pub fn enough() -> Self {
        Self::new(Cause::Enough, "")
    }

    pub fn unless_enough(self) -> Result {
        if self.cause == Cause::Enough {
            Ok(())
        } else {
            Err(self)
        }
    }

    fn at(self, problem: impl Display, path: &str, offset: Option<usize>) -> Self {
        let spot = offset.map(|offset| Spot {
            problem: problem.to_string(),
            path: path.into(),
            offset: offset as u64,
        });
        Self {
            spot: spot.map(Box::new),
            ..self
        }
    }

    /// Lets `shift` change the path, and give another offset or none. Gives the failure back as an error if it has no spot.
    pub fn shifted(
        mut self,
        shift: impl FnOnce(&mut String, u64) -> Option<u64>,
    ) -> Result<Self, Self> {
        let Some(Spot {
            problem,
            mut path,
            offset,
        }) = self.spot.take().map(|spot| *spot)
        else {
            return Err(self);
        };
        let offset = shift(&mut path, offset);
        let within = if path.is_empty() { "" } else { " in " };
        let at = offset.map_or(String::new(), |offset| format!(" at byte {offset}"));
        self.message = format!("{problem}{within}{path}{at}");
        self.spot = offset.map(|offset| {
            Spot {
                problem,
                path,
                offset,
            }
            .into()
        });
        Ok(self)
    }

    /// The same failure with the status 2.
    pub fn into_setup(self) -> Self {
        let cause = Cause::Setup;
        Self { cause, ..self }
    }

    pub fn is_closed_pipe(&self) -> bool {
        self.cause == Cause::ClosedPipe
    }

    pub fn is_data(&self) -> bool {
        self.cause == Cause::Data
    }

    pub fn is_silent(&self) -> bool {
        self.message.is_empty()
    }

    pub fn advice(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    pub fn spot(&self) -> Option<&Spot> {
        self.spot.as_deref()
    }

    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// Says what to try, in place of any earlier hint.
    pub fn hint(self, hint: impl Display) -> Self {
        Self {
            hint: Some(hint.to_string()),
            ..self
        }
    }

    /// Says what to try, which is known for certain.
    pub fn settled(self, hint: impl Display) -> Self {
        Self {
            is_settled: true,
            ..self.hint(hint)
        }
    }

    /// Adds a hint if the data is at fault and there is none yet.
    pub fn or_hint(mut self, hint: impl FnOnce() -> Option<String>) -> Self {
        if self.cause == Cause::Data && self.hint.is_none() {
            self.hint = hint();
        }
        self
    }

    /// Puts a likelier hint in the place of any other, if the data is at fault.
    pub fn first_hint(self, hint: String) -> Self {
        if self.cause == Cause::Data && !self.is_settled {
            self.hint(hint)
        } else {
            self
        }
    }

    /// Adds lines to show below the message.
    pub fn with_details(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.details.extend(lines);
        self
    }

    /// The same failure in other words.
    pub fn reworded(self, message: String) -> Self {
        Self { message, ..self }
    }

    /// Says in which part of the input bad data lies.
    pub fn within(mut self, place: impl Display) -> Self {
        if self.cause == Cause::Data {
            self.message = format!("{place}: {}", self.message);
        }
        self
    }

    /// Malformed wire data or JSON, with the flag that lifts the limit if it met one.
    pub fn malformed(error: impl Display, kind: Option<wireview::ErrorKind>) -> Self {
        let too_deep = kind == Some(wireview::ErrorKind::TooDeep);
        Self::data(error).or_hint(|| too_deep.then(|| "--max-depth raises the limit".into()))
    }
}

/// The message and its details, escaped.
impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Escaped(&self.message).fmt(f)?;
        (self.details.iter()).try_for_each(|line| write!(f, "\n{}", Escaped(line)))
    }
}

impl std::error::Error for Failure {}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        Self::other(failure)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::setup)
    }
}

impl From<wireview::reflect::Error> for Failure {
    fn from(error: wireview::reflect::Error) -> Self {
        let failure = Self::malformed(&error, error.kind());
        match error.kind() {
            Some(kind) => failure.at(kind, error.path().unwrap_or_default(), error.offset()),
            None => failure,
        }
    }
}

impl From<wireview_arrow::Error> for Failure {
    fn from(error: wireview_arrow::Error) -> Self {
        use wireview_arrow::ErrorKind;

        let failure = match error.kind() {
            ErrorKind::Malformed(kind) => Self::malformed(&error, Some(kind)),
            ErrorKind::TimeUnit => Self::data(&error)
                .settled("--time-unit us holds all times, and drops their nanoseconds"),
            ErrorKind::TooManyColumns => Self::data(&error).settled("--select names the columns"),
            ErrorKind::UnknownColumn => {
                Self::data(&error).settled("--ignore-unknown skips such columns")
            }
            _ => Self::data(&error),
        };
        failure.at(error.problem(), error.path(), error.offset())
    }
}

impl From<wireview_compiler::Error> for Failure {
    fn from(error: wireview_compiler::Error) -> Self {
        let text = error.to_string();
        let mut lines = text.lines();
        let mut failure = Self::setup(lines.next().unwrap_or_default());
        failure.details.extend(lines.map(String::from));
        match error.is_not_found() {
            true => failure.hint("-I DIR adds an include folder"),
            false => failure,
        }
    }
}

impl<F: 'static> From<format::Error<F>> for Failure {
    fn from(error: format::Error<F>) -> Self {
        let wire = std::error::Error::source(&error).and_then(|source| source.downcast_ref());
        match error.kind() {
            format::ErrorKind::Io => io::Error::from(error).into(),
            format::ErrorKind::TooDeep => {
                Self::malformed(error, Some(wireview::ErrorKind::TooDeep))
            }
            format::ErrorKind::UnknownType => Self::data(error).hint(ADD_TYPE),
            _ => match wire.copied() {
                Some::<wireview::Error>(wire) => Self::malformed(&error, Some(wire.kind())).at(
                    wire.kind(),
                    error.path(),
                    Some(wire.offset()),
                ),
                None => Self::data(error),
            },
        }
    }
}
