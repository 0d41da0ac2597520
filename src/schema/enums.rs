//! Protobuf enums, closed and open.

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

use super::EnumTable;

/// A protobuf enum. Implement it with [`#[derive(Enum)]`](macro@crate::Enum).
///
/// A field of the enum's own type is *closed*: an undeclared number is an unknown field. A field
/// of type [`Open`] keeps it.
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
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a protobuf enum",
    note = "add `#[derive(wireview::Enum, Clone, Copy)]` to it"
)]
pub trait Enum: Copy + Send + Sync + 'static {
    #[doc(hidden)]
    const __TABLE: &'static EnumTable<'static>;
    #[doc(hidden)]
    const __FIRST: Self;

    /// The variant with this number, if there is one.
    fn from_number(number: i32) -> Option<Self>;

    /// The number on the wire.
    fn number(self) -> i32;

    /// The name in the schema and in JSON. It searches the variants.
    fn name(self) -> &'static str {
        let number = self.number();
        Self::__TABLE
            .values
            .iter()
            .find(|value| value.1 == number)
            .map_or("", |value| value.0)
    }
}

/// An enum that may hold a number which this program does not know, as in proto3.
///
/// Values are compared and ordered by their numbers. The default is number zero.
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
/// ```
#[derive(Clone, Copy, Debug)]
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
