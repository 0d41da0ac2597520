//! What JSON and text format ask of a derived struct.

use alloc::format;
use alloc::string::String;

use super::types::table_of;
use crate::Message;
use crate::schema::MessageRef;

/// The name of a message that lacks its schema's names.
pub(crate) struct Unnamed<'s>(&'s str);

impl Unnamed<'_> {
    /// Why it cannot be converted to or from the format with this name.
    #[cold]
    pub(crate) fn problem(self, format: &str) -> String {
        let name = self.0;
        format!("{name} has no {format} form, since prost's attributes lose the schema's names")
    }
}

/// Fails unless the message has its schema's names.
#[inline]
pub(crate) fn require_names(message_type: MessageRef<'_>) -> Result<(), Unnamed<'_>> {
    match message_type.table.named {
        true => Ok(()),
        false => Err(Unnamed(message_type.name())),
    }
}

/// In a constant, this stops the build unless `E` is a struct of extensions.
pub(crate) const fn assert_extends<E: Message>() {
    assert!(
        !table_of::<E>().extends.is_empty(),
        "this struct holds no extensions: add `#[wire(extends = \"pkg.Message\")]` to it"
    );
}
