//! What the printer writes to.

use super::text::Text;
use crate::json::Result;
use crate::json::plan::Name;
use crate::wire::{Span, utf8};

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
    /// With the number of members, if the output [needs](Output::NEEDS_LENGTHS) that.
    OpenObject(usize),
    CloseObject,
    OpenArray(usize),
    CloseArray,
}

/// The place for one JSON value. It takes a scalar, or an opening piece, contents and a closing one.
pub(in crate::json) trait Output {
    /// The place for a value inside an object or an array.
    type Inner<'i>: Output;

    const NEEDS_LENGTHS: bool;

    fn put(&mut self, piece: Piece<'_>);

    /// Lets `print` add a member to the open object, or with no key an element to the open array.
    fn nest(
        &mut self,
        key: Option<Piece<'_>>,
        print: impl FnMut(&mut Self::Inner<'_>) -> Result<()>,
    ) -> Result<()>;

    /// Puts the string at `span`, unless it is not UTF-8.
    #[inline]
    fn put_text(&mut self, buffer: &[u8], span: Span) -> Option<()> {
        utf8::check(buffer, span).map(|text| self.put(Piece::Str(text)))
    }

    /// Itself, if it is text.
    #[inline(always)]
    fn as_text(&mut self) -> Option<&mut Text> {
        None
    }
}
