//! Turns Protocol Buffers into Arrow record batches, and back.
//!
//! A [`Query`](wireview::reflect::Query) says which messages are the rows, and which fields the columns.
//! [`ReaderBuilder`] makes of it a [`Reader`] of a stream of frames, or a [`Decoder`] that is given one message
//! at a time. An [`Encoder`] turns rows into messages.
//!
//! ```
#![doc = include_str!("example.md")]
//! use arrow_array::{cast::AsArray, types::Int32Type};
//! use wireview::frame::{self, Framing};
//! use wireview::reflect::Query;
//! use wireview_arrow::{Encoder, ReaderBuilder};
//!
//! // message User { int32 id = 1; repeated string tags = 2; }
//! let stream = frame::Reader::new(&b"\x02\x08\x07\x07\x08\x09\x12\x03vip"[..], Framing::Delimited);
//! let query = Query::new(user_type).filter("tags:vip")?.select("id")?;
//! let batch = ReaderBuilder::new(query).build(stream)?.next().unwrap()?;
//! assert_eq!(batch["id"].as_primitive::<Int32Type>().values(), &[9]);
//!
//! let messages = Encoder::new(user_type).encode(&batch)?.collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(messages, [b"\x08\x09"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
#![doc = include_str!("../types.md")]
#![forbid(unsafe_code)]

mod decode;
mod encode;
mod error;
mod time;

pub use decode::{Decoder, Reader, ReaderBuilder};
pub use encode::Encoder;
pub use error::{Error, ErrorKind};

use wireview::reflect::MessageType;

/// Whether a column has messages of this type as JSON text.
fn is_json(ty: MessageType<'_>) -> bool {
    matches!(ty.well_known_name(), Some("Struct" | "Value" | "ListValue"))
}

/// Whether a column has them as the value of their one field.
fn is_wrapper(ty: MessageType<'_>) -> bool {
    !is_json(ty)
        && ty
            .well_known_name()
            .is_some_and(|name| name.ends_with("Value"))
}
