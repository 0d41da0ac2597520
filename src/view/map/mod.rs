//! Map fields: lists of entries, each a small message with a key and a value.

mod collection;
mod entry;

pub use collection::{Map, MapIter, valid_with_absent_value, with_absent_value};
