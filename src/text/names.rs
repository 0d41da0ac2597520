//! Where text format does not call a field by its name.

use crate::encode::writer::Target;
use crate::schema::{Layout, MessageRef, Type};
use crate::well_known::tables::has_well_known_fields;

#[inline]
pub(super) fn is_any(message_type: MessageRef<'_>) -> bool {
    message_type.name() == "google.protobuf.Any" && has_well_known_fields(message_type)
}

/// The name of the type of a field that is declared like `group Result = 1 { ... }`. The field is
/// named `result`, but text format says `Result`.
pub(super) fn of_group(target: Target<'_>) -> Option<&str> {
    if target.field.ty != Type::Group {
        return None;
    }
    let short = within(target.inner().name(), target.message_type.name())?;
    let lower = short.bytes().map(|byte| byte.to_ascii_lowercase());
    lower.eq(target.field.names.field.bytes()).then_some(short)
}

/// The full name of the type of a MessageSet's extension that is declared inside that type. Text
/// format says `[pkg.Toy]` for the extension `[pkg.Toy.toy]`.
pub(super) fn of_item(target: Target<'_>) -> Option<&str> {
    if target.message_type.table.layout != Layout::MessageSet {
        return None;
    }
    let name = target.inner().name();
    within(target.field.names.field.strip_prefix('[')?, name).map(|_| name)
}

/// The last part of a full name, if the rest is `scope`.
fn within<'n>(name: &'n str, scope: &str) -> Option<&'n str> {
    let (before, last) = name.rsplit_once('.')?;
    (before == scope).then_some(last)
}

/// Whether this may stand between the brackets of an extension or an expanded `Any`.
pub(super) fn is_url_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-.~_!$&()*+,;=%/".contains(&byte)
}

/// The type's name in a URL that can be written between brackets.
pub(super) fn type_in(url: &str) -> Option<&str> {
    let (prefix, name) = url.rsplit_once('/')?;
    let is_escape = |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    let is_fit = !prefix.is_empty()
        && !prefix.starts_with('/')
        && url.bytes().all(is_url_byte)
        && prefix.split('%').skip(1).all(is_escape);
    is_fit.then_some(name)
}
