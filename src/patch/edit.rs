//! A change to one field that is chosen at run time.

use crate::encode::field::{Effect, EncodeField, Style};
use crate::encode::oneof::{EncodeOneof, OneofField};
use crate::encode::{Sink, Step};
use crate::schema::Type;

/// What [`build!`](crate::build!) or a [`patch`](crate::patch()) does to one field, chosen at run time.
///
/// `T` is a type that the field could have by itself: a value, a list, a map or, with
/// `#[wire(oneof)]`, the oneof's enum.
///
/// ```
/// use wireview::{Edit, Encode, View, patch};
///
/// #[derive(View)]
/// struct Route<'a> {
///     #[wire(1)]
///     hops: &'a [&'a str],
/// }
///
/// #[derive(Encode)]
/// struct Stamp {
///     #[wire(1)]
///     hops: Edit<[&'static str; 1]>,
/// }
///
/// let route = RouteView::parse(b"\x0a\x01a")?;
/// let mut buffer = [0; 16];
/// let len = patch(route, Stamp { hops: Edit::Append(["b"]) }).encode_to_slice(&mut buffer)?;
/// assert_eq!(&buffer[..len], b"\x0a\x01a\x0a\x01b");
/// # Ok::<(), wireview::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edit<T> {
    /// Leaves the field as it is.
    #[default]
    Keep,
    /// Drops it.
    Clear,
    /// Replaces it.
    Set(T),
    /// Writes this after what is there: a list or a map grows, a message merges, and any other
    /// value is overridden.
    Append(T),
}

impl<T> Edit<T> {
    #[inline(always)]
    pub(crate) fn value(&self) -> Option<&T> {
        match self {
            Self::Set(value) | Self::Append(value) => Some(value),
            Self::Keep | Self::Clear => None,
        }
    }

    /// How to write the value. With `Append` even a zero is written, since it must override the old value.
    #[inline(always)]
    pub(crate) fn style(&self, style: Style) -> Style {
        let always = style.always || matches!(self, Self::Append(_));
        Style { always, ..style }
    }

    #[inline(always)]
    pub(crate) fn kind(&self) -> Effect {
        match self {
            Self::Keep | Self::Append(_) => Effect::Keep,
            Self::Clear => Effect::Clear,
            Self::Set(_) => Effect::Set,
        }
    }
}

#[diagnostic::do_not_recommend]
impl<T: EncodeField<E>, E> EncodeField<E> for Edit<T> {
    const TYPE: Type = T::TYPE;
    const IS_LIST: bool = T::IS_LIST;

    #[inline]
    fn write<S: Sink>(&self, number: u32, style: Style, sink: &mut S) -> Step {
        self.value()
            .map_or(Ok(()), |value| value.write(number, self.style(style), sink))
    }

    #[inline(always)]
    fn effect(&self) -> Effect {
        if let Self::Set(value) = self {
            value.effect()
        } else {
            self.kind()
        }
    }
}

impl<O: EncodeOneof> OneofField for Edit<O> {
    type Oneof = O;

    #[inline(always)]
    fn member(&self) -> Option<&O> {
        self.value()
    }

    #[inline(always)]
    fn effect(&self) -> Effect {
        self.kind()
    }
}
