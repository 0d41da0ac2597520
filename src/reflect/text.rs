//! Text format for loaded types: the same conversion as for derived ones.

use alloc::{string::String, vec::Vec};
use std::io;

use super::{Message, MessageType};
use crate::format::Convert;
use crate::text::{Options, Result, Text};

impl MessageType<'_> {
    /// Converts text format to the wire bytes of a message of this type. It costs and fails as
    /// [`text::to_wire`](crate::text::to_wire) does.
    ///
    /// An `Any` may hold any message of the schema, and all the schema's extensions are known.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// let options = wireview::text::Options::new();
    /// assert_eq!(user_type.text_to_wire("role: ADMIN", &options)?, b"\x18\x01");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn text_to_wire(self, text: &str, options: &Options) -> Result<Vec<u8>> {
        Text::to_wire(options, self.handle(), text)
    }
}

impl Message<'_, '_> {
    /// Prints the message in text format. It costs and fails as
    /// [`text::to_string`](crate::text::to_string) does.
    ///
    /// An `Any` of any message of the schema is expanded, and all the schema's extensions are named.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// let text = user_type.parse(b"\x08\x07\x18\x01")?.to_text(&wireview::text::Options::new())?;
    /// assert_eq!(text, "id: 7\nrole: ADMIN\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_text(&self, options: &Options) -> Result<String> {
        Text::print_string(options, self.node().into())
    }

    /// As [`to_text`](Self::to_text), in pieces, like [`text::to_writer`](crate::text::to_writer).
    pub fn write_text(&self, mut writer: impl io::Write, options: &Options) -> Result<()> {
        Text::print_to(options, self.node().into(), &mut writer)
    }
}
