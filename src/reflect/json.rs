//! ProtoJSON for loaded types: the same conversion as for derived ones, with the schema as the
//! place where an `Any` finds its type.

use alloc::{string::String, vec::Vec};
use std::io;

use serde::Deserializer;

use super::{Message, MessageType};
use crate::format::Convert;
use crate::json::{Json, Options, Result, Value};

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
        Json::to_wire(options, self.handle(), json)
    }

    /// As [`json_to_wire`](Self::json_to_wire), from the dictionary form.
    pub fn json_value_to_wire(self, value: &Value, options: &Options) -> Result<Vec<u8>> {
        options.parse_value(self.handle(), value, true)
    }

    /// The same from a format that describes itself, or from the objects of another language.
    pub fn deserialize_to_wire<'de>(
        self,
        deserializer: impl Deserializer<'de>,
        options: &Options,
    ) -> Result<Vec<u8>> {
        options.parse_value(self.handle(), deserializer, false)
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
        Json::print_string(options, self.node().into())
    }

    /// As [`to_json`](Self::to_json), in pieces, like [`json::to_writer`](crate::json::to_writer).
    pub fn write_json(&self, mut writer: impl io::Write, options: &Options) -> Result<()> {
        Json::print_to(options, self.node().into(), &mut writer)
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
        options.print_to(self.node().into(), &mut writer, true)
    }

    /// As [`to_json`](Self::to_json), but builds the dictionary form.
    pub fn to_json_value(&self, options: &Options) -> Result<Value> {
        options.print_value(self.node().into())
    }
}
