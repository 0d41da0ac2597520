//! The options of one conversion, and the types that it can find by name.

use super::error::{Error, ErrorKind, Quoted, Result};
use super::options::Options;
use super::special;
use crate::schema::{MessageRef, Table};
use crate::well_known::Any;

/// Finds a message type by its full name.
pub(crate) type Resolver<'s> = &'s dyn Fn(&str) -> Option<MessageRef<'s>>;

/// What [`Options::scope`] gives. `print` adds the methods `string`, `write` and `value`, which take
/// a `Node` and validate it; `parse` adds `parse_str` and `parse_value`, which take a `MessageRef`.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'s> {
    pub(super) options: &'s Options,
    pub(super) resolver: Resolver<'s>,
    /// Whether the message to print is already known to be well formed.
    pub(super) is_validated: bool,
}

impl<'s> Scope<'s> {
    /// The type of the message in an `Any`.
    pub(super) fn resolve(self, type_url: &str) -> Result<MessageRef<'s>> {
        let Some(name) = Any::name_in(type_url) else {
            return Err(Error::data(format_args!(
                "expected a type URL like \"type.googleapis.com/pkg.Name\", found {}",
                Quoted(type_url)
            )));
        };
        let derived = || (self.options.types.get(name).copied()).or_else(|| special::table(name));
        (self.resolver)(name)
            .or_else(|| derived().map(MessageRef::from))
            .ok_or_else(|| {
                Error::new(
                    ErrorKind::UnknownType,
                    format_args!("unknown type {} in an Any", Quoted(name)),
                )
            })
    }

    /// The structs of extensions for a message, which must have its schema's names.
    #[inline]
    pub(super) fn extensions(self, message_type: MessageRef<'s>) -> Result<&'s [&'static Table]> {
        if matches!(message_type, MessageRef::Derived(table, _) if !table.named) {
            return Err(unnamed(message_type));
        }
        Ok(self
            .options
            .extensions
            .get(message_type.name())
            .map_or(&[], |tables| tables))
    }
}

#[cold]
fn unnamed(message_type: MessageRef<'_>) -> Error {
    Error::new(
        ErrorKind::UnknownType,
        format_args!(
            "{} has no JSON form, since prost's attributes lose the schema's names",
            message_type.name()
        ),
    )
}
