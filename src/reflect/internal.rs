//! All that our own crates use beyond the public API. They depend on this one by its exact version.

#[cfg(any(feature = "json", feature = "text"))]
use alloc::vec::Vec;

#[cfg(any(feature = "json", feature = "text"))]
use super::MessageType;
use super::Schema;

pub use super::compatibility::compare;

/// A descriptor set as linked declarations.
pub mod descriptor {
    pub use crate::descriptor::*;
}

/// How `.proto` files spell values, which is as text format does.
#[cfg(feature = "text")]
pub mod spelling {
    pub use crate::spelling::escape::{Escapes, unescape};
    pub use crate::spelling::float::{double, float, narrow};
    pub use crate::spelling::number::{Number, scan};
}

/// A schema of declarations that no descriptor holds yet, by which the compiler reads options.
pub fn schema_of(model: descriptor::Pool) -> Schema {
    Schema::of_model(model)
}

/// The declarations of a schema.
pub fn model_of(schema: &Schema) -> &descriptor::Pool {
    &schema.model
}

/// Converts the value of an option to wire bytes. It is text format, except that a field without presence
/// may be given again while it is zero.
#[cfg(feature = "text")]
pub fn option_to_wire(ty: MessageType<'_>, text: &str) -> crate::text::Result<Vec<u8>> {
    let mut options = crate::text::Options::new();
    options.own.zero_is_absent = true;
    ty.text_to_wire(text, &options)
}

/// Prints all that can be read of a message that may break its schema, and gives each fault with its path.
/// It fails only if `writer` does, or if `bytes` has 2 GiB or more.
///
/// An `Any` of an unknown type is printed as an opaque one, and a well-known type with no JSON form as an
/// object of its fields. The depth limit is that of `options`.
#[cfg(feature = "json")]
pub fn salvage_json(
    ty: MessageType<'_>,
    bytes: &[u8],
    writer: &mut dyn std::io::Write,
    options: &crate::json::Options,
) -> crate::json::Result<Vec<crate::json::Error>> {
    options.salvage(ty.handle(), bytes, writer)
}

/// Whether `c` reorders the text around it: Unicode's property `Bidi_Control`.
pub fn is_bidi_control(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
