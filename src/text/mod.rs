//! Text format, the form of protobuf for configuration files, tests and debugging, straight from
//! and to wire bytes.
//!
//! The functions use the default [`Options`], which has methods of the same names.
//!
//! ```
//! use wireview::{Decode, View, text};
//!
//! #[derive(View, Decode)]
//! struct User {
//!     #[wire(1)]
//!     user_id: i64,
//!     #[wire(2)]
//!     name: String,
//! }
//!
//! let view = UserView::parse(b"\x08\x07\x12\x03Ada\x78\x01")?;
//! assert_eq!(text::to_string(&view)?, "user_id: 7\nname: \"Ada\"\n15: 1\n");
//! assert_eq!(text::from_str::<User>("user_id: 0x10 # sixteen")?.user_id, 16);
//! # Ok::<(), text::Error>(())
//! ```

mod error;
mod functions;
mod names;
mod options;
mod parse;
mod print;

pub use error::{Error, ErrorKind, Result};
pub use functions::{from_str, to_string, to_wire, to_writer};
pub use options::{Options, Text};

/// Runs the examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../docs/text.md")]
struct Manual;
