//! The types that a format can convert.

use super::error::{Error, ErrorKind};
use crate::schema::{MessageRef, Registry};
use crate::well_known::tables;

/// The message with this full name: one of the registry, or else a well-known one.
pub(crate) fn find_type<'s>(registry: &'s Registry<'s>, name: &str) -> Option<MessageRef<'s>> {
    let table = registry.find(name).or_else(|| tables::named(name))?;
    Some(MessageRef::new(table, registry))
}

/// Fails unless the message has its schema's names.
#[inline]
pub(crate) fn require_names<F>(message_type: MessageRef<'_>, format: &str) -> Result<(), Error<F>> {
    match message_type.table.named {
        true => Ok(()),
        false => Err(Error::new(
            ErrorKind::UnknownType,
            format_args!(
                "{} has no {format} form, since prost's attributes lose the schema's names",
                message_type.name()
            ),
        )),
    }
}
