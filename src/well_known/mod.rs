//! The message types of the package `google.protobuf` that have a JSON form of their own.
//!
//! They are ordinary derived structs, so each has a view, and costs and fails as any message does.
//! They keep no unknown fields. Names and modules are those of `prost-types`.
//!
//! ```
//! use wireview::well_known::Timestamp;
//! use wireview::{Encode, View};
//!
//! #[derive(View, Encode)]
//! struct Event {
//!     #[wire(1)]
//!     at: Option<Timestamp>,
//! }
//!
//! let bytes = Event { at: Some(Timestamp { seconds: 60, nanos: 0 }) }.encode_to_vec()?;
//! assert_eq!(EventView::parse(&bytes)?.at()?.unwrap().seconds(), 60);
//! # Ok::<(), wireview::Error>(())
//! ```

mod any;
mod calendar;
mod into_value;
mod scalars;
mod structure;
#[cfg(feature = "_registry")]
pub(crate) mod tables;
mod time;
mod time_text;
mod wrappers;

use alloc::string::String;
use alloc::vec::Vec;

pub use any::{Any, AnyView, AnyVisitor};
pub use structure::{
    ListValue, ListValueView, ListValueVisitor, NullValue, Struct, StructView, StructVisitor,
    Value, ValueView, ValueVisitor, value,
};
pub use time::{
    Duration, DurationView, DurationVisitor, RangeError, Timestamp, TimestampView, TimestampVisitor,
};
pub use time_text::ParseTimeError;
pub use wrappers::*;

use crate::{Decode, Encode, View, Visit};

/// A message with no fields, for a call that takes or gives nothing. In JSON it is `{}`.
///
/// ```
/// use wireview::Encode;
///
/// assert_eq!(wireview::well_known::Empty {}.encoded_len()?, 0);
/// # Ok::<(), wireview::Error>(())
/// ```
#[derive(
    View, Visit, Encode, Decode, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord,
)]
#[wire(name = "google.protobuf.Empty")]
pub struct Empty {}

/// A choice of fields. In JSON it is one string: the paths in lowerCamelCase, joined by commas.
///
/// ```
/// use wireview::View;
/// use wireview::well_known::FieldMaskView;
///
/// let mask = FieldMaskView::parse(b"\x0a\x09user.name")?;
/// assert_eq!(mask.paths().iter().next(), Some(Ok("user.name")));
/// # Ok::<(), wireview::Error>(())
/// ```
#[derive(
    View, Visit, Encode, Decode, Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord,
)]
#[wire(name = "google.protobuf.FieldMask")]
pub struct FieldMask {
    /// Each is a chain of field names as the schema spells them, joined by dots.
    #[wire(1)]
    pub paths: Vec<String>,
}
