//! Which types JSON can convert.

use super::error::{Error, ErrorKind, Result};
use crate::convert::{Quoted, find_type};
use crate::schema::MessageRef;

/// The type of the message in an `Any`, whose own type is `any`.
pub(super) fn resolve<'s>(any: MessageRef<'s>, type_url: &str) -> Result<MessageRef<'s>> {
    // Google's libraries take a URL with no slash as the name.
    let Some(name) = type_url.rsplit('/').next().filter(|name| !name.is_empty()) else {
        return Err(Error::data(format_args!(
            "expected a type URL like \"type.googleapis.com/pkg.Name\", found {}",
            Quoted(type_url)
        )));
    };
    find_type(any.registry, name).ok_or_else(|| {
        Error::new(
            ErrorKind::UnknownType,
            format_args!("unknown type {} in an Any", Quoted(name)),
        )
    })
}

/// Fails unless the message has its schema's names.
#[inline]
pub(super) fn require_names(message_type: MessageRef<'_>) -> Result<()> {
    if message_type.table.named {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::UnknownType,
        format_args!(
            "{} has no JSON form, since prost's attributes lose the schema's names",
            message_type.name()
        ),
    ))
}
