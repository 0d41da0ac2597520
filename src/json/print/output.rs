//! What the printer writes to.

pub(in crate::json) use super::piece::Piece;
use super::text::Text;
use crate::json::Result;
use crate::wire::{Span, utf8};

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

impl Output for Text {
    type Inner<'i> = Self;

    const NEEDS_LENGTHS: bool = false;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, piece: Piece<'_>) {
        Self::put(self, piece);
    }

    #[inline(always)]
    fn nest(
        &mut self,
        key: Option<Piece<'_>>,
        mut print: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if let Some(key) = key {
            self.key(key);
        }
        print(self)
    }

    #[inline(always)]
    fn put_text(&mut self, buffer: &[u8], span: Span) -> Option<()> {
        self.string_at(buffer, span)
    }

    #[inline(always)]
    fn as_text(&mut self) -> Option<&mut Text> {
        Some(self)
    }
}
