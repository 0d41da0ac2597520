//! Looks at a message as it lies on the wire: each occurrence of each field, in order.

pub mod differences;
pub mod dump;
pub mod intact;
pub mod sizes;
pub mod tree;
