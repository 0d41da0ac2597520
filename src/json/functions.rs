//! The conversions of Rust types: as functions with the default options, and as methods of any.

use alloc::string::String;
use alloc::vec::Vec;
use core::borrow::Borrow;
use std::io;

use serde_json::Value;

use super::error::Result;
use super::options::{DEFAULT, Json, Options};
use crate::format::{Convert, Format, Printable};
use crate::schema::MessageRef;
use crate::view::table_of;
use crate::{Decode, Encode, Message};

/// Prints a view, a `Shared` or an owned message as compact JSON.
///
/// A view is validated and then printed from its bytes; an owned message is encoded first. Time
/// is linear, apart from sorting each map by key. Unknown fields are left out.
///
/// Fails if the message is malformed, if an `Any` holds a type that is not known, or if a value has
/// no JSON form, like a timestamp after the year 9999.
///
/// ```
/// use wireview::{json, well_known::Duration};
///
/// assert_eq!(json::to_string(&Duration { seconds: 1, nanos: 500_000_000 })?, r#""1.500s""#);
/// # Ok::<(), json::Error>(())
/// ```
pub fn to_string<M: Message + Encode>(message: &M) -> Result<String> {
    DEFAULT.to_string(message)
}

/// As [`to_string`], but writes in pieces of about 64 KiB, so `writer` needs no buffer.
///
/// It also fails if `writer` does. After an error, a part of a long text may have been written.
///
/// ```
/// let mut out = Vec::new();
/// wireview::json::to_writer(&mut out, &wireview::well_known::Empty {})?;
/// assert_eq!(out, b"{}");
/// # Ok::<(), wireview::json::Error>(())
/// ```
pub fn to_writer<M: Message + Encode>(writer: impl io::Write, message: &M) -> Result<()> {
    DEFAULT.to_writer(writer, message)
}

/// As [`to_string`], but builds the dictionary form.
///
/// ```
/// # #[derive(wireview::View)]
/// # struct User { #[wire(1)] age: u32 }
/// use wireview::{View, json};
///
/// assert_eq!(json::to_value(&UserView::parse(b"\x08\x24")?)?["age"], 36);
/// # Ok::<(), json::Error>(())
/// ```
pub fn to_value<M: Message + Encode>(message: &M) -> Result<Value> {
    DEFAULT.to_value(message)
}

/// Converts JSON to the wire bytes of an `M`, with fields in number order and maps in key order.
///
/// Time is linear, apart from that sorting. While it runs it holds 16 bytes for each key and value
/// of the text, 16 more for each entry of a map, and the strings that have escapes. A byte order
/// mark is skipped.
///
/// Fails if the text is not JSON, nests too deep, or does not fit `M`: an unknown or repeated key,
/// a value of the wrong type or out of range, an absent `required` field.
///
/// ```
/// # #[derive(wireview::View)]
/// # struct User { #[wire(1)] age: u32 }
/// assert_eq!(wireview::json::to_wire::<User>(r#"{"age": 36}"#)?, b"\x08\x24");
/// # Ok::<(), wireview::json::Error>(())
/// ```
pub fn to_wire<M: Message>(json: &str) -> Result<Vec<u8>> {
    DEFAULT.to_wire::<M>(json)
}

/// Reads an owned message from JSON. It costs and fails as [`to_wire`] and then decoding do.
///
/// ```
/// use wireview::{json, well_known::Timestamp};
///
/// let stamp: Timestamp = json::from_str(r#""1970-01-01T01:01:00+01:00""#)?;
/// assert_eq!(stamp.seconds, 60);
/// # Ok::<(), json::Error>(())
/// ```
pub fn from_str<M: Message + Decode>(json: &str) -> Result<M> {
    DEFAULT.from_str(json)
}

/// As [`from_str`], from the dictionary form, which it takes owned or borrowed. It copies
/// the strings while it runs.
///
/// ```
/// use wireview::{json, well_known::Struct};
///
/// let object: Struct = json::from_value(serde_json::json!({"on": true}))?;
/// assert!(object.fields.contains_key("on"));
/// # Ok::<(), json::Error>(())
/// ```
pub fn from_value<M: Message + Decode>(value: impl Borrow<Value>) -> Result<M> {
    DEFAULT.from_value(value)
}

impl Options {
    /// [`to_value`] with these options.
    pub fn to_value<M: Message + Encode>(&self, message: &M) -> Result<Value> {
        Printable::of(message, self.limits, |message| self.print_value(message))
    }

    /// [`from_value`] with these options.
    pub fn from_value<M: Message + Decode>(&self, value: impl Borrow<Value>) -> Result<M> {
        self.read_value(table_of::<M>().into(), value.borrow(), true, |written| {
            written.decode(0)
        })
    }
}

impl Format for Json {}

impl Convert for Json {
    fn print_string(options: &Options, message: Printable<'_, '_>) -> Result<String> {
        options.print_string(message)
    }

    fn print_to(
        options: &Options,
        message: Printable<'_, '_>,
        writer: &mut dyn io::Write,
    ) -> Result<()> {
        options.print_to(message, writer, false).map(drop)
    }

    fn to_wire(options: &Options, message_type: MessageRef<'_>, json: &str) -> Result<Vec<u8>> {
        options.read_text(message_type, json, |written| written.into_wire())
    }

    /// This spares putting the fields in order.
    fn decode<M: Message + Decode>(options: &Options, json: &str) -> Result<M> {
        options.read_text(table_of::<M>().into(), json, |written| {
            written.decode(json.len())
        })
    }
}
