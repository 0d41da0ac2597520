//! The trait of owned messages.

use super::decoder::Decoder;
use crate::schema::Table;
use crate::source::Source;
use crate::wire::Span;
use crate::{Limits, Result, View};

/// A message that owns its data. Implement it with [`#[derive(Decode)]`](macro@crate::Decode).
///
/// Decoding checks everything, as [`View::validate`] does, and takes linear time. It allocates
/// only for data that it has seen, never for a length that the input claims, and no more than
/// [`Limits::with_max_memory`] allows. A struct that also derives `View` implements `TryFrom` its
/// view, with the default for that limit.
///
/// ```
/// use wireview::Decode;
///
/// #[derive(Decode, Debug, PartialEq)]
/// struct User {
///     #[wire(1)]
///     id: i32,
///     #[wire(2)]
///     tags: Vec<String>,
/// }
///
/// let mut user = User::decode(b"\x08\x07\x12\x01a")?;
/// user.merge(b"\x12\x01b")?;
/// assert_eq!(user, User { id: 7, tags: vec!["a".into(), "b".into()] });
/// # Ok::<(), wireview::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a message that can be decoded",
    note = "add `#[derive(wireview::Decode)]` to it"
)]
pub trait Decode: Sized {
    #[doc(hidden)]
    const __TABLE: &'static Table<'static>;
    /// The message with no fields. A `Default` of the user's might be something else.
    #[doc(hidden)]
    fn __empty() -> Self;
    /// How many bytes `__empty` puts into boxes.
    #[doc(hidden)]
    #[inline(always)]
    fn __boxed() -> usize {
        0
    }
    /// Merges one occurrence.
    #[doc(hidden)]
    fn __merge(&mut self, decoder: &mut Decoder<'_>, span: Span) -> Option<()>;

    /// Decodes a message. Fails if any part of it is malformed or lacks a required field.
    #[inline]
    fn decode(buffer: &[u8]) -> Result<Self> {
        Self::decode_with(buffer, Limits::new())
    }

    /// As [`decode`](Decode::decode), with other limits.
    #[inline]
    fn decode_with(buffer: &[u8], limits: Limits) -> Result<Self> {
        let source = Source::root(buffer, limits)?;
        build(
            Decoder::new(source, limits.max_memory(buffer.len())),
            source,
        )
    }

    /// As [`decode`](Decode::decode), but fields of type `Bytes` share the input's memory.
    #[cfg(feature = "bytes")]
    fn decode_shared(buffer: &bytes::Bytes) -> Result<Self> {
        Self::decode_shared_with(buffer, Limits::new())
    }

    /// As [`decode_shared`](Decode::decode_shared), with other limits.
    #[cfg(feature = "bytes")]
    fn decode_shared_with(buffer: &bytes::Bytes, limits: Limits) -> Result<Self> {
        let source = Source::root(buffer, limits)?;
        build(
            Decoder::new(source, limits.max_memory(buffer.len())).sharing(buffer),
            source,
        )
    }

    /// Decodes all that is left in any `Buf`, such as a chain of the chunks of an HTTP body.
    ///
    /// Unless that is one `Bytes`, it is copied once. Fields of type `Bytes` share the copy.
    ///
    /// ```
    /// use wireview::{Decode, bytes::Buf, well_known::Duration};
    ///
    /// assert_eq!(Duration::decode_buf((&b"\x08"[..]).chain(&b"\x07"[..]))?.seconds, 7);
    /// # Ok::<(), wireview::Error>(())
    /// ```
    #[cfg(feature = "bytes")]
    fn decode_buf(mut buffer: impl bytes::Buf) -> Result<Self> {
        let len = buffer.remaining();
        Self::decode_shared(&super::buf::take(&mut buffer, len as u64)?)
    }

    /// Decodes one message after its length, as [`Delimited`](crate::Delimited) writes it. Given `&mut buffer`,
    /// it leaves what follows there. The offset of a fault in the message counts from the message's start.
    ///
    /// ```
    /// use wireview::{Decode, well_known::Duration};
    ///
    /// let mut input = &b"\x02\x08\x07\x00"[..];
    /// assert_eq!(Duration::decode_length_delimited(&mut input)?.seconds, 7);
    /// assert_eq!(input, [0]);
    /// # Ok::<(), wireview::Error>(())
    /// ```
    #[cfg(feature = "bytes")]
    fn decode_length_delimited(mut buffer: impl bytes::Buf) -> Result<Self> {
        let len = super::buf::length(&mut buffer)?;
        Self::decode_shared(&super::buf::take(&mut buffer, len)?)
    }

    /// Merges another encoding into this message: lists grow, messages merge, the rest is replaced.
    ///
    /// Only messages that are new to `self` need their required fields. On failure `self` keeps
    /// what was merged up to then.
    fn merge(&mut self, buffer: &[u8]) -> Result<()> {
        self.merge_with(buffer, Limits::new())
    }

    /// As [`merge`](Decode::merge), with other limits.
    fn merge_with(&mut self, buffer: &[u8], limits: Limits) -> Result<()> {
        let source = Source::root(buffer, limits)?;
        let decoder = Decoder::new(source, limits.max_memory(buffer.len())).merging();
        decoder.run(Self::__TABLE, source, |decoder, span| {
            self.__merge(decoder, span)
        })
    }
}

impl<M: Decode> Decode for alloc::boxed::Box<M> {
    const __TABLE: &'static Table<'static> = M::__TABLE;

    #[inline]
    fn __empty() -> Self {
        Self::new(M::__empty())
    }

    #[inline(always)]
    fn __boxed() -> usize {
        size_of::<M>() + M::__boxed()
    }

    #[inline(always)]
    fn __merge(&mut self, decoder: &mut Decoder<'_>, span: Span) -> Option<()> {
        M::__merge(self, decoder, span)
    }
}

/// `TryFrom` a view.
pub fn from_view<'a, M: Decode>(view: &impl View<'a>) -> Result<M> {
    let (source, _) = view.__parts();
    let len = source.fragments().map(Span::len).sum();
    build(Decoder::new(source, Limits::new().max_memory(len)), source)
}

#[inline(always)]
fn build<'a, M: Decode>(decoder: Decoder<'a>, source: Source<'a>) -> Result<M> {
    let mut message = M::__empty();
    decoder.run(M::__TABLE, source, |decoder, span| {
        message.__merge(decoder, span)
    })?;
    Ok(message)
}
