//! Repeated fields.

mod repeated;

mod iter;

mod copy;
mod in_place;
mod indexed;

pub use indexed::Indexed;
pub use iter::RepeatedIter;
pub use repeated::Repeated;
