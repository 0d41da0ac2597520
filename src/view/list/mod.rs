//! Repeated fields.

mod repeated;

mod iter;

mod access;
mod copy;
mod in_place;
mod indexed;
mod indexed_iter;

pub use access::Element;
pub use in_place::FixedWidth;
pub use indexed::Indexed;
pub use indexed_iter::IndexedIter;
pub use iter::RepeatedIter;
pub use repeated::{ItemOf, Repeated};
