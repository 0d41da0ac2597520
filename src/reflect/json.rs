//! ProtoJSON for loaded types: the same conversion as for derived ones, with the schema as the
//! place where an `Any` finds its type.

use alloc::{string::String, vec::Vec};
use std::io;

use super::{Message, MessageType};
use crate::json::{Error, Options, Result, Value};

impl MessageType<'_> {
    /// Converts JSON to the wire bytes of a message of this type. It costs and fails as
    /// [`json::to_wire`](crate::json::to_wire) does.
    ///
    /// An `Any` may hold any message of the schema, and all the schema's extensions are known.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// let options = wireview::json::Options::new();
    /// assert_eq!(user_type.json_to_wire(r#"{"role": "ADMIN"}"#, &options)?, b"\x18\x01");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn json_to_wire(self, json: &str, options: &Options) -> Result<Vec<u8>> {
        options.parse_str(self.handle(), json)
    }

    /// As [`json_to_wire`](Self::json_to_wire), from the dictionary form.
    pub fn json_value_to_wire(self, value: &Value, options: &Options) -> Result<Vec<u8>> {
        options.parse_value(self.handle(), value)
    }

    /// Prints all that can be read of a message that may break its schema, and gives each fault with
    /// its path. It fails only if `writer` does, or if `bytes` has 2 GiB or more.
    ///
    /// An `Any` of an unknown type is printed as with [`Options::with_opaque_any`], and a well-known
    /// type with no JSON form as an object of its fields. The depth limit is that of `options`.
    /// It is for the command, and no API.
    #[doc(hidden)]
    pub fn __salvage_json(
        self,
        bytes: &[u8],
        mut writer: impl io::Write,
        options: &Options,
    ) -> Result<Vec<Error>> {
        options.salvage(self.handle(), bytes, &mut writer)
    }
}

impl Message<'_, '_> {
    /// Prints the message as JSON. It costs and fails as [`json::to_string`](crate::json::to_string)
    /// does.
    ///
    /// An `Any` may hold any message of the schema, and all the schema's extensions are printed.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// let json = user_type.parse(b"\x08\x07\x18\x01")?.to_json(&wireview::json::Options::new())?;
    /// assert_eq!(json, r#"{"id":7,"role":"ADMIN"}"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_json(&self, options: &Options) -> Result<String> {
        options.print_string(self.node().into())
    }

    /// As [`to_json`](Self::to_json), in pieces, like [`json::to_writer`](crate::json::to_writer).
    pub fn write_json(&self, mut writer: impl io::Write, options: &Options) -> Result<()> {
        options.print_to(self.node().into(), &mut writer)
    }

    /// As [`write_json`](Self::write_json), and says whether the text is known to be complete. If not,
    /// the message may have unknown fields at some depth, for which JSON has no place. Finding that out
    /// while printing costs next to nothing.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// let (options, sink) = (wireview::json::Options::new(), std::io::sink());
    /// assert!(user_type.parse(b"\x08\x07")?.write_json_checked(sink, &options)?);
    /// assert!(!user_type.parse(b"\x78\x07")?.write_json_checked(sink, &options)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_json_checked(
        &self,
        mut writer: impl io::Write,
        options: &Options,
    ) -> Result<bool> {
        let mut may_have_dropped = false;
        options.print_noting(self.node().into(), &mut writer, &mut may_have_dropped)?;
        Ok(!may_have_dropped)
    }

    /// As [`to_json`](Self::to_json), but builds the dictionary form.
    pub fn to_json_value(&self, options: &Options) -> Result<Value> {
        options.print_value(self.node().into())
    }
}
