//! Protobuf enums, closed and open.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::str::FromStr;

use super::EnumTable;

/// A protobuf enum. Implement it with [`#[derive(Enum)]`](macro@crate::Enum).
///
/// A field of the enum's own type is *closed*: an undeclared number is an unknown field. A field
/// of type [`Open`] keeps it.
///
/// The derive also implements `Display` and `FromStr`, by the names in the schema, `Into<i32>`, and
/// `TryFrom` an `i32` or an `Open`.
///
/// ```
/// use wireview::Enum;
///
/// #[derive(Enum, Clone, Copy, Debug, PartialEq)]
/// enum Color {
///     #[wire(name = "COLOR_RED")]
///     Red = 1,
///     Blue = 5,
/// }
///
/// assert_eq!(Color::from_number(5), Some(Color::Blue));
/// assert_eq!(Color::from_number(2), None);
/// assert_eq!((Color::Red.number(), Color::Red.name()), (1, "COLOR_RED"));
/// assert_eq!(("COLOR_RED".parse(), Color::try_from(5)), (Ok(Color::Red), Ok(Color::Blue)));
/// assert_eq!(Color::VALUES, [Color::Red, Color::Blue]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a protobuf enum",
    note = "add `#[derive(wireview::Enum, Clone, Copy)]` to it"
)]
pub trait Enum: Copy + Send + Sync + 'static {
    #[doc(hidden)]
    const __TABLE: &'static EnumTable<'static>;
    /// Every value, in the order of declaration.
    const VALUES: &'static [Self];

    /// The variant with this number, if there is one.
    fn from_number(number: i32) -> Option<Self>;

    /// The number on the wire.
    fn number(self) -> i32;

    /// The name in the schema and in JSON. It searches the variants.
    fn name(self) -> &'static str {
        Self::__TABLE.name_of(self.number()).unwrap_or("")
    }
}

/// A name or a number that an [`Enum`] does not declare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EnumError {
    enumeration: &'static str,
    number: Option<i32>,
}

impl fmt::Display for EnumError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            Some(number) => write!(
                f,
                "{} has no value with the number {number}",
                self.enumeration
            ),
            None => write!(f, "{} has no value of that name", self.enumeration),
        }
    }
}

impl core::error::Error for EnumError {}

/// `FromStr` for a derived enum. It takes aliases too.
pub fn enum_by_name<K: Enum>(name: &str) -> Result<K, EnumError> {
    let value = K::__TABLE.number_of(name).and_then(K::from_number);
    value.ok_or(EnumError {
        enumeration: K::__TABLE.name,
        number: None,
    })
}

/// `TryFrom<i32>` for a derived enum.
#[inline]
pub fn enum_by_number<K: Enum>(number: i32) -> Result<K, EnumError> {
    K::from_number(number).ok_or(EnumError {
        enumeration: K::__TABLE.name,
        number: Some(number),
    })
}

/// An enum that may hold a number which this program does not know, as in proto3.
///
/// Values are compared and ordered by their numbers. The default is number zero. A declared value prints as
/// the enum does, and any other as its number. Both forms can be parsed.
///
/// ```
/// use wireview::{Enum, Open};
///
/// #[derive(Enum, Clone, Copy, Debug, PartialEq)]
/// enum Color {
///     None = 0,
///     Red = 1,
/// }
///
/// assert_eq!(Open::<Color>::from_number(1), Color::Red);
/// assert_eq!(Open::<Color>::from_number(7), Open::Unknown(7));
/// assert!(Open::Unknown(-1) < Open::Known(Color::None));
/// assert_eq!(Open::<Color>::default().known(), Some(Color::None));
/// assert_eq!(format!("{:?}", [1, 7].map(Open::<Color>::from)), "[Red, 7]");
/// ```
#[derive(Clone, Copy)]
pub enum Open<K> {
    /// A declared value.
    Known(K),
    /// Any other number.
    Unknown(i32),
}

impl<K: Enum> Open<K> {
    /// The value with this number.
    #[inline]
    pub fn from_number(number: i32) -> Self {
        K::from_number(number).map_or(Self::Unknown(number), Self::Known)
    }

    /// The number on the wire.
    #[inline]
    pub fn number(self) -> i32 {
        match self {
            Self::Known(known) => known.number(),
            Self::Unknown(number) => number,
        }
    }

    /// The declared value, if it is one.
    #[inline]
    pub fn known(self) -> Option<K> {
        K::from_number(self.number())
    }
}

impl<K: Enum> Default for Open<K> {
    fn default() -> Self {
        Self::from_number(0)
    }
}

impl<K: Enum> From<K> for Open<K> {
    fn from(known: K) -> Self {
        Self::Known(known)
    }
}

impl<K: Enum> From<i32> for Open<K> {
    fn from(number: i32) -> Self {
        Self::from_number(number)
    }
}

impl<K: Enum> From<Open<K>> for i32 {
    fn from(value: Open<K>) -> Self {
        value.number()
    }
}

impl<K: fmt::Debug> fmt::Debug for Open<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(known) => known.fmt(f),
            Self::Unknown(number) => fmt::Debug::fmt(number, f),
        }
    }
}

impl<K: Enum> fmt::Display for Open<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.known() {
            Some(known) => f.pad(known.name()),
            None => fmt::Display::fmt(&self.number(), f),
        }
    }
}

impl<K: Enum> FromStr for Open<K> {
    type Err = EnumError;

    fn from_str(text: &str) -> Result<Self, EnumError> {
        let by_name = enum_by_name(text).map(Self::Known);
        by_name.or_else(|error| text.parse().map(Self::from_number).or(Err(error)))
    }
}

impl<K: Enum> PartialEq for Open<K> {
    fn eq(&self, other: &Self) -> bool {
        self.number() == other.number()
    }
}

impl<K: Enum> PartialEq<K> for Open<K> {
    fn eq(&self, other: &K) -> bool {
        self.number() == other.number()
    }
}

impl<K: Enum> Eq for Open<K> {}

impl<K: Enum> PartialOrd for Open<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K: Enum> PartialOrd<K> for Open<K> {
    fn partial_cmp(&self, other: &K) -> Option<Ordering> {
        Some(self.number().cmp(&other.number()))
    }
}

impl<K: Enum> Ord for Open<K> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.number().cmp(&other.number())
    }
}

impl<K: Enum> Hash for Open<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number().hash(state);
    }
}
