//! The test schemas: their generated code and their descriptor sets.

// The tests compile this module themselves, with a derive from a dev-dependency. Here it is only
// for rustdoc, which must find no broken link and no doctest in the generated comments.
#[cfg(any(doc, doctest))]
mod styles;
#[cfg(any(doc, doctest))]
pub use styles::*;

/// The encoded descriptor set of the schema `name`.
pub fn descriptor_set(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/{name}.binpb", env!("OUT_DIR"))).expect("a schema that was built")
}
