//! Turns an encoded `FileDescriptorSet` into a plain model with every name, syntax rule and
//! edition feature resolved.
//!
//! The code generator and `reflect` both start from this model. It is not public API.
//!
//! Resolution has two passes: `declare` gives every type its index, then `link` reads the fields,
//! which may refer to any type of the set.

mod comments;
mod declare;
mod default;
mod error;
mod features;
mod field;
mod link;
mod model;
mod names;
mod proto;
mod redact;

pub use error::Error;
pub use model::{
    Cardinality, DefaultValue, Enum, EnumValue, Extension, Field, File, Item, Message, Method,
    Oneof, Owner, Pool, Scalar, Service, Type, TypeId,
};
pub use names::{json_name, short_name};

impl Pool {
    /// Resolves an encoded `FileDescriptorSet`, leaving out its comments.
    pub fn resolve(descriptor_set: &[u8]) -> Result<Self, Error> {
        link::link(declare::declare(descriptor_set, false)?)
    }

    /// Resolves an encoded `FileDescriptorSet` with the comments that it carries.
    pub fn resolve_with_comments(descriptor_set: &[u8]) -> Result<Self, Error> {
        link::link(declare::declare(descriptor_set, true)?)
    }
}
