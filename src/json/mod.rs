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
