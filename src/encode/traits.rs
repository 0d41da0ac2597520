//! The trait of messages that can be written, and of what they show their fields to.

use super::field::{Effect, EncodeField, Style};
use super::sink::{Sink, Step};
#[cfg(feature = "alloc")]
use super::vec::VecSink;
use super::{counter, slice};
use crate::Result;
use crate::source::Source;

/// A message that can be written. Implement it with [`#[derive(Encode)]`](macro@crate::Encode).
///
/// Fields go out in number order, as Google's encoders write them, and unknown fields last. Views
/// implement it too, by copying their bytes.
///
/// Every method fails if the message would be 2 GiB or more, and with the first error that an
/// [`Iter`](crate::Iter) yields.
///
/// ```
/// use wireview::Encode;
///
/// #[derive(Encode)]
/// struct User<'a> {
///     #[wire(1)]
///     id: i32,
///     #[wire(2)]
///     name: &'a str,
/// }
///
/// let user = User { id: 7, name: "Ada" };
/// let mut buffer = [0; 16];
/// let len = user.encode_to_slice(&mut buffer)?;
/// assert_eq!(&buffer[..len], b"\x08\x07\x12\x03Ada");
/// assert_eq!(user.encoded_len()?, len);
/// # Ok::<(), wireview::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a message that can be written",
    note = "add `#[derive(wireview::Encode)]` to it"
)]
pub trait Encode {
    #[doc(hidden)]
    fn __visit<V: Visitor>(&self, visitor: &mut V) -> Step;

    /// How many bytes the message takes. It costs a pass, which no other method needs first.
    #[inline]
    fn encoded_len(&self) -> Result<usize> {
        counter::count(|sink| self.__visit(sink))
    }

    /// Writes the message to the start of `buffer` with no heap, and gives its length.
    ///
    /// Fails with [`BufferTooSmall`](crate::ErrorKind::BufferTooSmall) if it does not fit; the
    /// buffer then holds a part of it. Bytes may be moved once for each level of nesting.
    #[inline]
    fn encode_to_slice(&self, buffer: &mut [u8]) -> Result<usize> {
        slice::fill(buffer, |sink| self.__visit(sink))
    }

    /// Writes the message to a new `Vec`, in linear time.
    #[cfg(feature = "alloc")]
    #[inline]
    fn encode_to_vec(&self) -> Result<alloc::vec::Vec<u8>> {
        VecSink::run_new(|sink| self.__visit(sink))
    }

    /// Adds the message to the end of `out`, in linear time. On failure `out` is as it was.
    #[cfg(feature = "alloc")]
    #[inline]
    fn encode_append(&self, out: &mut alloc::vec::Vec<u8>) -> Result<()> {
        VecSink::run(out, |sink| self.__visit(sink))
    }

    /// Adds the message to `out`, in linear time. On failure `out` is as it was.
    ///
    /// In a `Vec` or a `BytesMut`, a message that fits the spare capacity is written in place.
    /// Otherwise it is put together first and then copied. Fails with
    /// [`BufferTooSmall`](crate::ErrorKind::BufferTooSmall) if `out` is full.
    #[cfg(feature = "bytes")]
    #[inline]
    fn encode(&self, out: &mut impl bytes::BufMut) -> Result<()> {
        super::tail::put(out, |tail| {
            VecSink::run_lent(tail, |sink| self.__visit(sink))
        })
    }
}

impl<M: Encode> Encode for &M {
    #[inline(always)]
    fn __visit<V: Visitor>(&self, visitor: &mut V) -> Step {
        M::__visit(self, visitor)
    }
}

#[cfg(feature = "alloc")]
impl<M: Encode> Encode for alloc::boxed::Box<M> {
    #[inline(always)]
    fn __visit<V: Visitor>(&self, visitor: &mut V) -> Step {
        M::__visit(self, visitor)
    }
}

/// What a message shows its contents to.
pub trait Visitor {
    /// One field.
    fn field<E, F: EncodeField<E>>(&mut self, field: &F, number: u32, style: Style) -> Step;

    /// Fields that are already encoded.
    fn encoded(&mut self, bytes: &[u8]) -> Step;

    /// A whole message after its length, with no tag.
    #[inline(always)]
    fn delimited(&mut self, _message: &impl Encode) -> Step {
        Ok(())
    }

    /// Tells of a oneof, before any field is shown. Only a patch cares, since it must drop all the old
    /// members. The member that is set comes later, as a field in number order.
    #[inline(always)]
    fn oneof(&mut self, _numbers: &[u32], _effect: Effect) -> Step {
        Ok(())
    }

    /// The bytes of a view.
    #[inline]
    fn source(&mut self, source: Source<'_>) -> Step {
        if let Some(span) = source.span() {
            return self.encoded(span.of(source.buffer));
        }
        source
            .fragments()
            .try_for_each(|span| self.encoded(span.of(source.buffer)))
    }
}

impl<S: Sink> Visitor for S {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field<E, F: EncodeField<E>>(&mut self, field: &F, number: u32, style: Style) -> Step {
        field.write(number, style, self)
    }

    #[inline(always)]
    fn encoded(&mut self, bytes: &[u8]) -> Step {
        if bytes.is_empty() {
            Ok(())
        } else {
            self.bytes(bytes)
        }
    }

    #[inline]
    fn delimited(&mut self, message: &impl Encode) -> Step {
        self.word(0, 1)?;
        let mark = self.mark();
        message.__visit(self)?;
        self.close(mark)
    }
}
