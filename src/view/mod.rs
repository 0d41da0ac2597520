//! Views: the traits that `#[derive(View)]` implements, and the hot code that it wires together.
//!
//! A *codec* reads one value of a protobuf type. A `ViewField` adds whether the field is optional,
//! required or repeated.

mod aliases;
mod by_value;
pub(crate) mod check;
pub(crate) mod codec;
pub(crate) mod field;
pub mod foreign;
mod functions;
pub mod generic;
mod list;
mod map;
pub(crate) mod oneof;
#[cfg(feature = "bytes")]
mod shared;
mod traits;
pub(crate) mod validated;

pub use aliases::{FieldOf, OneofViewOf};
pub use by_value::ByValue;
pub use codec::ValueOf;
#[cfg(feature = "alloc")]
pub(crate) use functions::name_of;
#[cfg(feature = "alloc")]
pub use functions::type_url;
pub use functions::{debug, error_path, full_name, reparse, validate_with_extensions};
pub use list::{Element, Indexed, IndexedIter, Repeated, RepeatedIter};
pub use map::{Map, MapIter, valid_with_absent_value, with_absent_value};
#[cfg(feature = "bytes")]
pub use shared::Shared;
#[cfg(feature = "alloc")]
pub(crate) use traits::node;
pub(crate) use traits::open;
#[cfg(feature = "_registry")]
pub(crate) use traits::table_of;
pub use traits::{Message, View, ViewOf};
pub use validated::{Validated, validated};
