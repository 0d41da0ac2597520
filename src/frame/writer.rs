//! Writing frames to `std::io::Write`.

use alloc::vec::Vec;
use std::io::{self, Write};

use super::Framing;
use super::framing::TRAILERS;
use crate::Encode;
use crate::encode::{Step, Visitor};

/// Writes messages as frames to a file, pipe or socket.
///
/// Each frame is put together in one reused buffer and handed over by one `write_all`, so nothing is
/// held back. For many small messages, give it a `BufWriter`.
///
/// ```
/// use wireview::frame::{Framing, Writer};
/// # #[derive(wireview::Encode)]
/// # struct Ping { #[wire(1)] id: u32 }
///
/// let mut writer = Writer::new(Vec::new(), Framing::Delimited);
/// writer.write(&Ping { id: 1 })?;
/// writer.write_encoded(b"\x08\x02")?;
/// assert_eq!(writer.into_inner(), b"\x02\x08\x01\x02\x08\x02");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    sink: W,
    framing: Framing,
    scratch: Vec<u8>,
}

impl<W> Writer<W> {
    /// A writer that has written nothing yet.
    pub fn new(sink: W, framing: Framing) -> Self {
        Self {
            sink,
            framing,
            scratch: Vec::new(),
        }
    }

    /// The sink.
    pub fn get_ref(&self) -> &W {
        &self.sink
    }

    /// The sink, for instance to pass on a [`Frame::as_bytes`](super::Frame::as_bytes).
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.sink
    }

    /// Gives the sink back, without flushing it.
    pub fn into_inner(self) -> W {
        self.sink
    }
}

impl<W: Write> Writer<W> {
    /// Writes one message, in linear time.
    ///
    /// Fails if the sink does, as [`Encode`] does, or if the message is too long for
    /// [`Framing::Be16`]; in the last two cases nothing is written.
    pub fn write(&mut self, message: &impl Encode) -> io::Result<()> {
        self.framing.encode_over(message, &mut self.scratch)?;
        self.sink.write_all(&self.scratch)
    }

    /// As [`write`](Self::write), for a message that is already bytes. They are not checked.
    pub fn write_encoded(&mut self, message: &[u8]) -> io::Result<()> {
        self.write(&Verbatim(message))
    }

    /// Writes the frame that ends a gRPC-Web response. `trailers` is lines of HTTP headers, and is
    /// not checked.
    ///
    /// Fails if the sink does, or if the framing is not [`Framing::GrpcWeb`].
    ///
    /// ```
    /// use wireview::frame::{Framing, Writer};
    ///
    /// let mut writer = Writer::new(Vec::new(), Framing::GrpcWeb);
    /// writer.write_trailers(b"grpc-status:0\r\n")?;
    /// assert_eq!(writer.into_inner(), b"\x80\0\0\0\x0fgrpc-status:0\r\n");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn write_trailers(&mut self, trailers: &[u8]) -> io::Result<()> {
        if self.framing != Framing::GrpcWeb {
            let problem = "only gRPC-Web has a frame for trailers";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, problem));
        }
        (self.framing).encode_over(&Verbatim(trailers), &mut self.scratch)?;
        self.scratch[0] = TRAILERS;
        self.sink.write_all(&self.scratch)
    }

    /// Flushes the sink, and fails if it does.
    pub fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

struct Verbatim<'a>(&'a [u8]);

impl Encode for Verbatim<'_> {
    fn __visit<V: Visitor>(&self, visitor: &mut V) -> Step {
        visitor.encoded(self.0)
    }
}
