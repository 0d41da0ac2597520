//! The error of reading and writing the wire format.

use core::fmt;

/// A `Result` whose error is [`Error`] unless stated otherwise.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A tag, value, length or group passes the end of its message or packed run.
    Truncated,
    /// A varint has more than ten bytes.
    InvalidVarint,
    /// A tag has field number zero, more than five bytes or more than 32 bits.
    InvalidTag,
    /// A tag has wire type 6 or 7.
    InvalidWireType,
    /// A length has more than five bytes, or is 2 GiB or more.
    InvalidLength,
    /// An end-group tag closes no open group.
    UnmatchedEndGroup,
    /// A string is not UTF-8.
    InvalidUtf8,
    /// A `required` field is absent.
    MissingRequired,
    /// Messages nest deeper than [`Limits`](crate::Limits) allows.
    TooDeep,
    /// So many messages are split into more than four fragments that a view, which has no heap to
    /// note them in, could not find them all in linear time. `decode` has no such limit.
    TooManySplits,
    /// A message is 2 GiB or more.
    TooLarge,
    /// The caller's buffer has no room for the result.
    BufferTooSmall,
    /// Decoding would allocate more than [`Limits`](crate::Limits) allows.
    TooMuchMemory,
    /// The program has ended a write or a visit with an error of its own, which an [`Abort`](crate::Abort) holds.
    Aborted,
    /// A visit has met a second value of a singular field or a oneof, and cannot take back the first.
    /// The input may be valid: a view and `decode` merge such values.
    OccursAgain,
    /// A message with an [`Iter::once`](crate::Iter::once) is being encoded for the second time.
    IterSpent,
}

/// Every kind and its words, in the order of declaration.
const KINDS: [(ErrorKind, &str); 16] = [
    (ErrorKind::Truncated, "truncated data"),
    (ErrorKind::InvalidVarint, "varint longer than 10 bytes"),
    (ErrorKind::InvalidTag, "invalid tag"),
    (ErrorKind::InvalidWireType, "invalid wire type"),
    (ErrorKind::InvalidLength, "invalid length"),
    (ErrorKind::UnmatchedEndGroup, "unmatched end-group tag"),
    (ErrorKind::InvalidUtf8, "invalid UTF-8"),
    (ErrorKind::MissingRequired, "missing required field"),
    (ErrorKind::TooDeep, "nesting beyond the depth limit"),
    (
        ErrorKind::TooManySplits,
        "too many split messages for the limit on reading fields again",
    ),
    (
        ErrorKind::TooLarge,
        "message beyond the size limit of 2 GiB",
    ),
    (ErrorKind::BufferTooSmall, "buffer too small"),
    (
        ErrorKind::TooMuchMemory,
        "decoded size beyond the memory limit",
    ),
    (ErrorKind::Aborted, "aborted by the program"),
    (ErrorKind::OccursAgain, "second value of a singular field"),
    (ErrorKind::IterSpent, "second encoding of an `Iter::once`"),
];

const _: () = {
    let mut i = 0;
    while i < KINDS.len() {
        assert!(KINDS[i].0 as usize == i);
        i += 1;
    }
};

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(KINDS[*self as usize].1)
    }
}

/// The names that an error can quote. `field` is empty for a fault between fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ErrorNames<'s> {
    pub(crate) message: &'s str,
    pub(crate) field: &'s str,
}

/// Malformed input, or a limit that was reached: what, in which field and at which byte.
///
/// It is `Copy`, takes 16 bytes and never allocates. [`error_path`](crate::error_path) gives the
/// whole way from the root to the field.
///
/// ```
/// use wireview::{ErrorKind, View};
///
/// #[derive(View)]
/// struct User<'a> {
///     #[wire(2)]
///     name: &'a str,
/// }
///
/// let error = UserView::parse(b"\x12\x03Al\xff")?.name().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::InvalidUtf8);
/// assert_eq!(error.to_string(), "invalid UTF-8 in User.name at byte 4");
/// # Ok::<(), wireview::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Error {
    names: &'static ErrorNames<'static>,
    /// From the low end: the offset in 32 bits, the kind in 8, and for `MissingRequired` the field's
    /// position in its table, as no byte can point to it. With two plain words, a `Result` of a
    /// number is returned in registers.
    bits: u64,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, offset: usize) -> Self {
        let offset = u32::try_from(offset).unwrap_or(u32::MAX);
        Self {
            names: &ErrorNames {
                message: "",
                field: "",
            },
            bits: u64::from(offset) | ((kind as u64) << 32),
        }
    }

    #[cold]
    pub(crate) fn missing(position: usize, offset: usize) -> Self {
        let error = Self::new(ErrorKind::MissingRequired, offset);
        Self {
            bits: error.bits | ((position as u64) << 40),
            ..error
        }
    }

    /// Names the message and the field, unless a level further in already has.
    pub(crate) fn at(self, names: Option<&'static ErrorNames<'static>>) -> Self {
        let names = names
            .filter(|_| self.message_name().is_none())
            .unwrap_or(self.names);
        Self { names, ..self }
    }

    pub(crate) fn missing_position(&self) -> Option<usize> {
        (self.kind() == ErrorKind::MissingRequired).then_some((self.bits >> 40) as usize)
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        KINDS[usize::from((self.bits >> 32) as u8)].0
    }

    /// The byte at fault, counted from the start of the outermost buffer.
    ///
    /// For a missing field it is where the message starts. For an error of writing it is how far
    /// the output had come.
    pub fn offset(&self) -> usize {
        self.bits as u32 as usize
    }

    /// The name of the message at fault, if a schema was in use.
    pub fn message_name(&self) -> Option<&'static str> {
        Some(self.names.message).filter(|name| !name.is_empty())
    }

    /// The name of the field at fault, if the schema declares it.
    pub fn field_name(&self) -> Option<&'static str> {
        Some(self.names.field).filter(|name| !name.is_empty())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.kind())?;
        if self.kind() == ErrorKind::Aborted {
            return Ok(());
        }
        if let Some(message) = self.message_name() {
            write!(f, " in {message}")?;
        }
        if let Some(field) = self.field_name() {
            write!(f, ".{field}")?;
        }
        write!(f, " at byte {}", self.offset())?;
        if self.kind() == ErrorKind::OccursAgain {
            f.write_str(
                ": a visitor cannot merge it, so read this message with a view or `decode`",
            )?;
        }
        Ok(())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Error({self})")
    }
}

impl core::error::Error for Error {}

impl From<core::convert::Infallible> for Error {
    fn from(never: core::convert::Infallible) -> Self {
        match never {}
    }
}

#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        Self::new(std::io::ErrorKind::InvalidData, error)
    }
}
