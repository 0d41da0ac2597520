//! A message that is ready to send.

use core::fmt;
use core::marker::PhantomData;

use bytes::Bytes;

use crate::{Built, Encode, EncodeAs, Message, Result, Shared, Validated};

/// The bytes of an `M`, ready to send. It borrows nothing, and cloning it counts a reference.
///
/// | From | By | Cost |
/// |---|---|---|
/// | an owned `M` | `message.into()` | encodes it |
/// | a [`Shared<M>`] | `shared.into()` | none, unless it is a split message |
/// | a result of [`build!`](crate::build!) for `M` | `built.into()` | encodes it |
/// | a view of `M`, a [`patch`](crate::patch()) of one, or any other [`EncodeAs<M>`] | [`Encoded::checked`] | encodes it |
/// | another struct with the same fields | [`Encoded::new`] | encodes it |
/// | bytes from a cache or another encoder | [`Encoded::from_bytes`] | none |
///
/// `into` cannot fail, so a message that cannot be encoded (one of 2 GiB, or one whose
/// iterator yields an error) fails its call instead.
/// The default is the empty message.
///
/// ```
/// use wireview::Encode;
/// use wireview::grpc::Encoded;
///
/// #[derive(Encode)]
/// struct Reply { #[wire(1)] text: String }
///
/// #[derive(Encode)]
/// struct ReplyRef<'a> { #[wire(1)] text: &'a str }
///
/// let owned: Encoded<Reply> = Reply { text: "hi".into() }.into();
/// let borrowed: Encoded<Reply> = Encoded::new(&ReplyRef { text: "hi" })?;
/// assert_eq!(owned.into_bytes()?, borrowed.into_bytes()?);
/// # Ok::<(), wireview::Error>(())
/// ```
pub struct Encoded<M> {
    bytes: Result<Bytes>,
    message: PhantomData<fn() -> M>,
}

impl<M> Encoded<M> {
    /// Encodes anything whose fields are those of `M`; that they are is not checked.
    ///
    /// It costs and fails as [`Encode::encode_to_vec`] does.
    pub fn new(message: &impl Encode) -> Result<Self> {
        message.encode_to_vec().map(Self::from_bytes)
    }

    /// As [`new`](Self::new), but any other message than `M` is a compile error.
    ///
    /// ```
    /// use wireview::grpc::Encoded;
    /// use wireview::{View, build};
    ///
    /// #[derive(View)]
    /// struct Reply { #[wire(1)] text: String }
    ///
    /// let reply: Encoded<Reply> = Encoded::checked(&build!(Reply { text: "hi" }))?;
    /// assert_eq!(reply.into_bytes()?, "\x0a\x02hi");
    /// # Ok::<(), wireview::Error>(())
    /// ```
    ///
    /// ```compile_fail,E0277
    /// # use wireview::{View, build, grpc::Encoded};
    /// # #[derive(View)]
    /// # struct Reply { #[wire(1)] text: String }
    /// # #[derive(View)]
    /// # struct Request { #[wire(1)] text: String }
    /// let reply = Encoded::<Reply>::checked(&build!(Request { text: "hi" }));
    /// ```
    pub fn checked(message: &impl EncodeAs<M>) -> Result<Self>
    where
        M: Message,
    {
        Self::new(message)
    }

    /// Takes bytes that already encode an `M`, with no copy and no check.
    pub fn from_bytes(bytes: impl Into<Bytes>) -> Self {
        Self::holding(Ok(bytes.into()))
    }

    /// The bytes, with no copy. Fails if this came by `into` from a message that has no encoding.
    pub fn into_bytes(self) -> Result<Bytes> {
        self.bytes
    }

    fn holding(bytes: Result<Bytes>) -> Self {
        Self {
            bytes,
            message: PhantomData,
        }
    }

    fn or_error(message: &impl Encode) -> Self {
        Self::holding(message.encode_to_vec().map(Bytes::from))
    }
}

impl<M: Encode> From<M> for Encoded<M> {
    fn from(message: M) -> Self {
        Self::or_error(&message)
    }
}

/// It takes only a result for `M` itself:
///
/// ```compile_fail,E0277
/// # use wireview::{View, build, grpc::Encoded};
/// # #[derive(View)]
/// # struct Reply { #[wire(1)] text: String }
/// # #[derive(View)]
/// # struct Request { #[wire(1)] text: String }
/// let reply: Encoded<Reply> = build!(Request { text: "hi" }).into();
/// ```
impl<M, F, B> From<Built<M, F, B>> for Encoded<M>
where
    Built<M, F, B>: Encode,
{
    fn from(message: Built<M, F, B>) -> Self {
        Self::or_error(&message)
    }
}

impl<M: Message> From<Shared<M>> for Encoded<M> {
    fn from(message: Shared<M>) -> Self {
        let whole = message.to_bytes();
        whole.map_or_else(|| Self::or_error(&message), Self::from_bytes)
    }
}

impl<M: Message> From<Shared<Validated<M>>> for Encoded<M> {
    fn from(message: Shared<Validated<M>>) -> Self {
        let whole = message.to_bytes();
        whole.map_or_else(|| Self::or_error(&message), Self::from_bytes)
    }
}

impl<M> Default for Encoded<M> {
    fn default() -> Self {
        Self::from_bytes(Bytes::new())
    }
}

impl<M> Clone for Encoded<M> {
    fn clone(&self) -> Self {
        Self::holding(self.bytes.clone())
    }
}

/// Shows only the length, since the bytes may hold `debug_redact` fields.
impl<M> fmt::Debug for Encoded<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let len = self.bytes.as_ref().map(Bytes::len);
        f.debug_struct("Encoded").field("len", &len).finish()
    }
}
