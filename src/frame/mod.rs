//! Streams of messages: each after its length, in gRPC's frames, or in TensorFlow's records.
//!
//! | The bytes are in | Read with | Write with |
//! |---|---|---|
//! | a buffer that holds the whole stream | [`Frames`] | [`Framing::encode_to_slice`] |
//! | a buffer that you refill | [`Splitter`] | [`Framing::encode_to_slice`] |
//! | a file, pipe or blocking socket (feature `std`) | `Reader` | `Writer` |
//! | a tokio stream (feature `tokio`) | `Codec`, `RecoveringCodec` | the same |
//!
//! All readers give the same frames and errors, however the bytes were chunked. They refuse a frame
//! above their limit from its header, and never size a buffer by what a header claims.
//!
//! ```
//! use wireview::View;
//! use wireview::frame::{Frames, Framing};
//!
//! #[derive(View)]
//! struct Line<'a> {
//!     #[wire(1)]
//!     text: &'a str,
//! }
//!
//! let log = b"\x04\x0a\x02ok\x06\x0a\x04oops";
//! let mut frames = Frames::new(log, Framing::Delimited).containing("oops");
//! let frame = frames.next().unwrap()?;
//! assert_eq!((frame.index(), frame.parse::<LineView>()?.text()?), (1, "oops"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "tokio")]
mod codec;
mod error;
mod filter;
mod frames;
mod framing;
mod item;
#[cfg(feature = "std")]
mod reader;
mod splitter;
#[cfg(feature = "tfrecord")]
mod tfrecord;
#[cfg(feature = "std")]
mod writer;

#[cfg(feature = "tokio")]
pub use codec::{Codec, RecoveringCodec};
pub use error::{Error, ErrorKind};
pub use frames::Frames;
pub use framing::Framing;
pub use item::Frame;
#[cfg(feature = "std")]
pub use reader::Reader;
pub use splitter::{DEFAULT_LIMIT, Splitter};
#[cfg(feature = "std")]
pub use writer::Writer;
