//! Owned messages.
//!
//! As with views, the generated pass only detects a fault, and the table then says what and where.
//!
//! A message is built in its final place and then filled. No nested message stays on the stack while
//! the decoder recurses, so a level takes the same stack whatever the size of its struct.

#[cfg(feature = "bytes")]
mod buf;
mod decoder;
pub(crate) mod field;
mod list;
mod map;
pub(crate) mod pass;
mod traits;
pub(crate) mod unknown;
pub(crate) mod value;

pub use decoder::Decoder;
pub use traits::{Decode, from_view};
pub use unknown::UnknownFields;
