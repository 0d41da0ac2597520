//! Reading one value out of its slot, for each type that a field can hold.

mod message;
mod number;
mod payload;
mod traits;

pub(crate) use message::Nested;
#[cfg(any(feature = "json", feature = "text"))]
pub(crate) use message::is_well_formed_at;
pub use number::Numeric;
pub(super) use payload::for_each_payload;
pub(crate) use payload::{Unchecked, Utf8};
pub use traits::{Checked, Codec, Failure, FieldRef, Readable, ValueOf};
