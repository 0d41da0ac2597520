//! The wire format without a schema: tags, varints, lengths, groups, packed runs and UTF-8.
//!
//! Some words are used throughout:
//!
//! * The *buffer* is all the bytes that the user passed in. Every position counts from its start, also
//!   within a nested message.
//! * A *pass* reads the fields of one message from first to last, and steps over nested messages.
//! * A *payload* is what a length covers, and a *run* is the payload of a packed list.
//! * A *word* is eight bytes as a little-endian `u64`, and a *window* is 16 or more bytes that are
//!   examined at once. Both may reach past the end of a value, but never past that of the buffer.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod cpu;
mod cursor;
mod explain;
pub(crate) mod high_bits;
pub(crate) mod item;
pub(crate) mod packed;
mod prefetch;
mod record;
mod span;
pub(crate) mod steps;
mod tags;
#[cfg(test)]
mod tests;
pub(crate) mod utf8;
pub(crate) mod varint;

pub use cursor::{Cursor, Peeked};
pub(crate) use record::Record;
pub(crate) use span::{MAX_LEN, rarely};
pub use span::{Raw, Span};
pub(crate) use tags::{END_GROUP, I32, I64, LEN, START_GROUP, VARINT, tag};
