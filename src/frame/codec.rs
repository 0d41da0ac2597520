//! Reading and writing frames with tokio-util.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use std::io;

use bytes::{Buf, BytesMut};
use tokio_util::codec::{Decoder, Encoder};

use super::filter::Filter;
use super::{Error, ErrorKind, Framing, Splitter};
use crate::{Encode, Limits, Message, Shared};

/// A codec for tokio-util's `Framed`, `FramedRead` and `FramedWrite`.
///
/// It yields each message as a [`Shared<M>`] that is cut from the read buffer with no copy, and it
/// writes anything that is [`Encode`], with one copy. It passes over gRPC-Web's trailers.
///
/// Reading fails with an [`Error`] inside the `io::Error`, as [`Splitter::split_at_end`] and
/// [`Frame::parse`](super::Frame::parse) do. tokio-util ends the stream at any such failure; to
/// read on past a malformed message, use [`recovering`](Self::recovering). Writing fails as `Encode`
/// does, and then writes nothing.
///
/// ```
/// use tokio_util::codec::{Decoder, Encoder};
/// use wireview::bytes::BytesMut;
/// use wireview::frame::{Codec, Framing};
/// # #[derive(wireview::View, wireview::Encode)]
/// # struct Ping { #[wire(1)] id: u32 }
///
/// let mut codec = Codec::<Ping>::new(Framing::Grpc);
/// let mut wire = BytesMut::new();
/// codec.encode(Ping { id: 7 }, &mut wire)?;
/// assert_eq!(codec.decode(&mut wire)?.unwrap().view().id(), 7);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Codec<M> {
    splitter: Splitter,
    filter: Option<Filter<'static>>,
    limits: Limits,
    scratch: Vec<u8>,
    message: PhantomData<fn() -> M>,
}

impl<M> Codec<M> {
    /// A codec at the start of a stream, with the [`DEFAULT_LIMIT`](super::DEFAULT_LIMIT).
    pub fn new(framing: Framing) -> Self {
        Self {
            splitter: Splitter::new(framing),
            filter: None,
            limits: Limits::new(),
            scratch: Vec::new(),
            message: PhantomData,
        }
    }

    /// Sets the longest payload to read, as [`Splitter::with_limit`] does.
    #[must_use]
    pub fn with_limit(mut self, limit: usize) -> Self {
        self.splitter = self.splitter.with_limit(limit);
        self
    }

    /// Sets the limits that messages are parsed with.
    #[must_use]
    pub fn with_message_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Skips frames as [`Frames::containing`](super::Frames::containing) does.
    #[must_use]
    pub fn containing(mut self, needle: impl AsRef<[u8]>) -> Self {
        self.filter = Some(Filter::owned(needle.as_ref()));
        self
    }

    /// The same codec, with a `Result` for each frame, so that a bad one does not end the stream.
    #[must_use]
    pub fn recovering(self) -> RecoveringCodec<M> {
        RecoveringCodec(self)
    }
}

/// What one whole frame holds.
type Outcome<M> = Result<Shared<M>, Error>;

impl<M: Message> Codec<M> {
    /// Takes the next frame off `buffer`. The outer error is one after which no frame can be found.
    fn take(
        &mut self,
        buffer: &mut BytesMut,
        is_at_end: bool,
    ) -> Result<Option<Outcome<M>>, Error> {
        loop {
            let mut input = &buffer[..];
            let found = self.splitter.find(&mut input, is_at_end, &mut self.filter);
            let found = found.map(|frame| frame.map(|frame| (frame.head, frame.payload().len())));
            let taken = buffer.len() - input.len();
            let Ok(Some((head, len))) = found else {
                buffer.advance(taken);
                return match found {
                    Err(error) if error.kind() == ErrorKind::PayloadChecksum => {
                        Ok(Some(Err(error)))
                    }
                    _ => found.map(|_| None),
                };
            };
            let footer_len = usize::from(head.footer_len);
            buffer.advance(taken - len - footer_len);
            let payload = buffer.split_to(len);
            buffer.advance(footer_len);
            if !head.is_trailers {
                return Ok(Some(head.expect_message().and_then(|()| {
                    Shared::parse_with(payload, self.limits).map_err(|error| head.locate(error))
                })));
            }
            head.expect_success(&payload)?;
        }
    }
}

impl<M: Message> Decoder for Codec<M> {
    type Item = Shared<M>;
    type Error = io::Error;

    fn decode(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Shared<M>>> {
        Ok(self.take(buffer, false)?.transpose()?)
    }

    fn decode_eof(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Shared<M>>> {
        Ok(self.take(buffer, true)?.transpose()?)
    }
}

impl<M, E: Encode> Encoder<E> for Codec<M> {
    type Error = io::Error;

    fn encode(&mut self, message: E, buffer: &mut BytesMut) -> io::Result<()> {
        let framing = self.splitter.framing;
        framing.encode_over(&message, &mut self.scratch)?;
        buffer.extend_from_slice(&self.scratch);
        Ok(())
    }
}

impl<M> Clone for Codec<M> {
    fn clone(&self) -> Self {
        Self {
            splitter: self.splitter.clone(),
            filter: self.filter.clone(),
            scratch: Vec::new(),
            ..*self
        }
    }
}

impl<M> fmt::Debug for Codec<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Codec")
            .field("splitter", &self.splitter)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}

/// A [`Codec`] that reads on after a frame whose message is malformed, compressed or fails its
/// checksum.
///
/// Such a fault is an item, `Err(Error)`. The stream itself fails only where no further frame can be
/// found: at a malformed header, a length above the limit, an end inside a frame, or an I/O error.
/// [`Codec::recovering`] makes one, and it writes as that codec does.
///
/// ```
/// use tokio_util::codec::Decoder;
/// use wireview::bytes::BytesMut;
/// use wireview::frame::{Codec, Framing};
/// # #[derive(wireview::View)]
/// # struct Ping { #[wire(1)] id: u32 }
///
/// let mut codec = Codec::<Ping>::new(Framing::Delimited).recovering();
/// let mut wire = BytesMut::from(&b"\x01\x08\x02\x08\x07"[..]);
/// assert_eq!(codec.decode(&mut wire)?.unwrap().unwrap_err().index(), 0);
/// assert_eq!(codec.decode(&mut wire)?.unwrap()?.view().id(), 7);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct RecoveringCodec<M>(Codec<M>);

impl<M: Message> Decoder for RecoveringCodec<M> {
    type Item = Result<Shared<M>, Error>;
    type Error = io::Error;

    fn decode(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Self::Item>> {
        Ok(self.0.take(buffer, false)?)
    }

    fn decode_eof(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Self::Item>> {
        Ok(self.0.take(buffer, true)?)
    }
}

impl<M, E: Encode> Encoder<E> for RecoveringCodec<M> {
    type Error = io::Error;

    fn encode(&mut self, message: E, buffer: &mut BytesMut) -> io::Result<()> {
        self.0.encode(message, buffer)
    }
}

impl<M> Clone for RecoveringCodec<M> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<M> fmt::Debug for RecoveringCodec<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RecoveringCodec").field(&self.0).finish()
    }
}
