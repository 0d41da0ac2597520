//! What JSON is made of.

use crate::json::plan::Name;

/// A scalar, a key, or one end of an object or an array.
#[derive(Clone, Copy)]
pub(in crate::json) enum Piece<'p> {
    Null,
    Bool(bool),
    Signed(i64),
    /// A number as a string, which is how 64 bits survive JavaScript.
    QuotedSigned(i64),
    QuotedUnsigned(u64),
    /// A finite number, in the fewest digits that give it back as an `f32`.
    Float(f32),
    /// A finite number.
    Double(f64),
    Str(&'p str),
    Base64(&'p [u8]),
    Hex(&'p [u8]),
    /// The key of a field.
    Name(&'p Name),
    /// With the number of members, if the output needs that.
    OpenObject(usize),
    CloseObject,
    OpenArray(usize),
    CloseArray,
}
