//! A naive protobuf implementation, and the checks that hold wireview to it. The property tests
//! and the fuzz targets share them.
//!
//! `schema`, `model`, `read` and `write` use nothing of wireview. They go one byte at a time, and
//! are themselves tested against Google's answers to the wire cases.

pub mod agree;
pub mod copy;
pub mod equality;
pub mod generate;
pub mod model;
pub mod patching;
pub mod paths;
pub mod read;
pub mod schema;
#[allow(missing_docs)]
pub mod shapes;
pub mod write;
