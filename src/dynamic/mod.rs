//! Reading by a table instead of by generated code.
//!
//! This is the cold half of the runtime, written once for every message: merging split messages,
//! working out errors, `Debug`, unknown fields, and the base of JSON and reflection. It is also
//! the plain twin that the generated passes must agree with.

pub(crate) mod check;
mod debug;
mod fragments;
mod index;
mod occurrences;
mod path;
pub(crate) mod slot;
mod source;
mod unknown;
mod value;

pub(crate) use fragments::Fragments;
pub(crate) use index::Node;
pub(crate) use occurrences::Occurrences;
pub use path::FieldPath;
pub(crate) use source::Location;
pub use source::Source;
pub use unknown::Unknowns;
pub(crate) use value::Value;
