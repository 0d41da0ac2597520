//! Reading one value out of its slot, for each type that a field can hold.

mod message;
mod number;
mod payload;
mod traits;

pub(crate) use message::Nested;
pub use number::Numeric;
pub(crate) use payload::{Unchecked, Utf8, for_each_payload};
pub use traits::{Checked, Codec, Failure, FieldRef, Readable, ValidOf, ValueOf};
