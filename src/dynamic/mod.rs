//! Reading by a table instead of by generated code.
//!
//! It is written once for every message: exact errors, indexing split messages, `Debug`, unknown
//! fields, and the base of JSON and reflection. It is also the plain twin that the generated passes
//! must agree with.

pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod contents;
mod debug;
mod elements;
#[cfg(feature = "alloc")]
pub(crate) mod gather;
pub(crate) mod hash;
mod key;
mod lookup;
mod message_set;
mod node;
mod pass;
mod path;
mod scattered;
mod sorted;
mod unknown;
mod value;

pub(crate) use key::Key;
#[cfg(feature = "alloc")]
pub(crate) use lookup::Window;
pub(crate) use node::Node;
pub use path::FieldPath;
pub use unknown::Unknowns;
#[cfg(feature = "alloc")]
pub(crate) use value::Value;
#[cfg(feature = "reflect")]
pub(crate) use {elements::Elements, pass::Met};
