//! A view that owns its bytes.

use core::fmt;

use bytes::Bytes;

use super::traits::{Message, View};
use crate::encode::{Step, Visitor};
use crate::index::Slots;
use crate::source::{Location, Source};
use crate::{Encode, Error, Limits, Result, Validated};

/// A message's bytes and their index, to keep in a cache or send to another task.
///
/// Cloning counts a reference and copies the index. A part that is split off keeps the whole
/// buffer alive.
///
/// ```
/// use wireview::bytes::Bytes;
/// use wireview::{Shared, View};
///
/// #[derive(View)]
/// struct Mail {
///     #[wire(1)]
///     body: Bytes,
///     #[wire(2)]
///     reply_to: Option<Box<Mail>>,
/// }
///
/// let mail = Shared::<Mail>::parse(Bytes::from_static(b"\x12\x04\x0a\x02hi"))?;
/// let earlier: Shared<Mail> = mail.share(mail.view().reply_to()?.unwrap());
/// let body: Bytes = earlier.slice(earlier.view().body());
/// assert_eq!(std::thread::spawn(move || body).join().unwrap(), "hi");
/// # Ok::<(), wireview::Error>(())
/// ```
pub struct Shared<M: Message> {
    buffer: Bytes,
    location: Location,
    index: M::__Index,
}

impl<M: Message> Shared<M> {
    /// Takes the bytes and indexes them. It costs and fails as [`View::parse`] does.
    pub fn parse(bytes: impl Into<Bytes>) -> Result<Self> {
        Self::parse_with(bytes, Limits::new())
    }

    /// As [`parse`](Self::parse), with other limits.
    pub fn parse_with(bytes: impl Into<Bytes>, limits: Limits) -> Result<Self> {
        let buffer = bytes.into();
        let (location, index) = {
            let view = M::View::parse_with(&buffer, limits)?;
            (view.__parts().0.location, *view.__parts().1)
        };
        Ok(Self {
            buffer,
            location,
            index,
        })
    }

    /// The view. It copies the index and scans nothing.
    #[inline]
    pub fn view(&self) -> M::View<'_> {
        View::__new(
            Source {
                buffer: &self.buffer,
                location: self.location,
            },
            self.index,
        )
    }

    /// Checks the message once, as [`validated`](crate::validated()) does. Each [`view`](Self::view) of the
    /// result is then a validated one, at no cost.
    pub fn validated(self) -> Result<Shared<Validated<M>>> {
        self.view().validate()?;
        Ok(Shared {
            buffer: self.buffer,
            location: self.location,
            index: self.index,
        })
    }

    /// Makes a view of a part of this message a `Shared` of its own, with no copy and no scan.
    ///
    /// Given a view of some other buffer, it copies that buffer.
    pub fn share<'a, V: View<'a>>(&self, view: V) -> Shared<V::Message> {
        let (source, &index) = view.__parts();
        Shared {
            buffer: self.slice(source.buffer),
            location: source.location,
            index,
        }
    }

    /// Makes a bytes field of this message a `Bytes` of its own, with no copy.
    ///
    /// Given a slice of some other buffer, it copies that slice.
    pub fn slice(&self, part: &[u8]) -> Bytes {
        let (whole, inner) = (self.buffer.as_ptr_range(), part.as_ptr_range());
        if whole.start <= inner.start && inner.end <= whole.end {
            self.buffer.slice_ref(part)
        } else {
            Bytes::copy_from_slice(part)
        }
    }

    /// The bytes of the message, with no copy, or `None` if it is a nested message whose field occurred more than once.
    pub fn to_bytes(&self) -> Option<Bytes> {
        self.view().as_bytes().map(|bytes| self.slice(bytes))
    }
}

impl<M: Message> Clone for Shared<M> {
    fn clone(&self) -> Self {
        Self {
            buffer: self.buffer.clone(),
            ..*self
        }
    }
}

impl<M: Message> Default for Shared<M> {
    fn default() -> Self {
        Self {
            buffer: Bytes::new(),
            location: Source::EMPTY.location,
            index: Slots::EMPTY,
        }
    }
}

impl<M: Message> fmt::Debug for Shared<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

impl<M: Message> TryFrom<Bytes> for Shared<M> {
    type Error = Error;

    fn try_from(bytes: Bytes) -> Result<Self> {
        Self::parse(bytes)
    }
}

impl<M: Message> Message for Shared<M> {
    type View<'a> = M::View<'a>;
    type __Index = M::__Index;
    type __Struct = M::__Struct;
}

impl<M: Message> Encode for Shared<M> {
    #[inline]
    fn __visit<V: Visitor>(&self, visitor: &mut V) -> Step {
        visitor.source(Source {
            buffer: &self.buffer,
            location: self.location,
        })
    }
}
