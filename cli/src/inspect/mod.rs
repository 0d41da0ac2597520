//! Looks at a message as it lies on the wire: each occurrence of each field, in order.

pub mod differences;
pub mod dump;
pub mod intact;
mod record;
mod scalar;
pub mod sizes;
pub mod survey;
pub mod tree;

pub use record::{Fault, Scope};
