//! Writing messages.
//!
//! `#[derive(Encode)]` only shows each field to a [`Visitor`], in number order. Sinks are visitors
//! that write or count, and `patch` has one that asks what a field would change. A message is
//! written in one pass: a length is filled in after its payload.

mod abort;
mod counter;
mod delimited;
pub(crate) mod field;
pub(crate) mod item;
pub(crate) mod iter;
pub(crate) mod oneof;
#[cfg(feature = "alloc")]
mod packed;
mod sink;
#[cfg(feature = "alloc")]
mod sizing;
mod slice;
#[cfg(feature = "alloc")]
mod sweep;
#[cfg(feature = "alloc")]
mod tail;
mod traits;
pub(crate) mod value;
#[cfg(feature = "alloc")]
mod vec;
#[cfg(feature = "alloc")]
pub(crate) mod writer;

pub use abort::Abort;
pub use delimited::Delimited;
pub use iter::Iter;
pub use sink::{Sink, Step, Stop, goes_on, step};
pub use traits::{Encode, Visitor};
#[cfg(feature = "alloc")]
pub(crate) use vec::VecSink;
