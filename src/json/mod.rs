//! ProtoJSON, the canonical JSON form of protobuf, straight from and to wire bytes.
//!
//! The functions use the default [`Options`], which has methods of the same names.
//!
//! ```
//! use wireview::{Decode, View, json};
//!
//! #[derive(View, Decode)]
//! struct User {
//!     #[wire(1)]
//!     user_id: i64,
//!     #[wire(2)]
//!     name: String,
//! }
//!
//! let view = UserView::parse(b"\x08\x07\x12\x03Ada")?;
//! assert_eq!(json::to_string(&view)?, r#"{"userId":"7","name":"Ada"}"#);
//! assert_eq!(json::from_str::<User>(r#"{"user_id": 7}"#)?.user_id, 7);
//! # Ok::<(), json::Error>(())
//! ```
//!
//! # Cost and limits
//!
//! A message is validated before anything is printed. `to_writer` may still have written a part of a
//! long text when it meets a value with no JSON form, or a malformed `Any` payload or extension.
//!
//! - **Time** is linear, apart from sorting the keys of each map and object. An `Any` whose `@type` does not come first must be
//!   read twice, and so must every `Any` under `with_opaque_any`. Each such `Any` around it adds one more reading. Text that
//!   has an error is read up to three times.
//! - **Printing** a view with `to_writer` buffers about 32 KiB of text. On top of that come the text of up to 16 KiB of input, the
//!   longest string, and 32 bytes for each entry of the maps that are being printed. An owned message is encoded first.
//! - **Reading** holds the output, which starts with room for a quarter of the text. It also holds the longest string or `Any`
//!   payload, and the keys of the maps that are being read, with 16 more bytes for each. These buffers grow by doubling. If fields
//!   come out of number order, `to_wire` sorts the output into a second copy.
//! - **Between calls,** each message type keeps a few hundred bytes for each field, which its first conversion works out.
//!   Each thread keeps up to 32 KiB of buffers.
//! - **The depth limit,** 100 by default, counts levels as they are on the wire. The payload of an `Any` is a level. Inside a
//!   `Struct`, an object takes three levels (the `Struct`, a map entry and a `Value`) and an array takes two.
//! - **Through serde,** values go straight between the format and wire bytes, and the serializer is told the length of each map
//!   and list. Reading also takes numbers and bools as the keys of maps, raw bytes, and the dates of TOML and CBOR.

mod error;
mod escape;
mod functions;
mod options;
mod parse;
mod plan;
mod print;
#[cfg(test)]
mod samples;
mod spare;
mod special;
#[cfg(feature = "serde")]
mod with_serde;

pub use error::{Error, ErrorKind, Result};
pub use functions::{from_str, from_value, to_string, to_value, to_wire, to_writer};
pub use options::{Json, Options};
#[doc(no_inline)]
pub use serde_json::Value;
#[cfg(feature = "serde")]
pub use with_serde::{deserialize, serialize};

#[cfg(feature = "serde")]
pub(crate) use options::DEFAULT;
#[cfg(feature = "reflect")]
pub(crate) use options::Selected;
