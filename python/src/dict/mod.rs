//! ProtoJSON as Python's objects.

mod make;
mod read;

pub use make::make;
pub use read::read;
