//! The conversions of Rust types: as functions with the default options, and as methods of any.

use alloc::string::String;
use alloc::vec::Vec;
use std::io;

use super::error::{Error, Result};
use super::options::{Options, Text};
use super::{parse, print};
use crate::format::{Convert, Format, Printable};
use crate::schema::MessageRef;
use crate::{Decode, Encode, Message};

/// Prints a view, a `Shared` or an owned message, as `protoc --decode` does but with each `Any` of a
/// known type expanded.
///
/// A view is validated and then printed from its bytes; an owned message is encoded first. Time is
/// linear, apart from sorting each map by key. Unknown fields are printed by number.
///
/// Fails if the message is malformed.
///
/// ```
/// use wireview::{text, well_known::Duration};
///
/// assert_eq!(text::to_string(&Duration { seconds: 1, nanos: 5 })?, "seconds: 1\nnanos: 5\n");
/// # Ok::<(), text::Error>(())
/// ```
pub fn to_string<M: Message + Encode>(message: &M) -> Result<String> {
    Options::new().to_string(message)
}

/// As [`to_string`], but writes in pieces of about 64 KiB, so `writer` needs no buffer.
///
/// It also fails if `writer` does. Nothing is written of a malformed message.
///
/// ```
/// let mut out = Vec::new();
/// wireview::text::to_writer(&mut out, &wireview::well_known::BoolValue::from(true))?;
/// assert_eq!(out, b"value: true\n");
/// # Ok::<(), wireview::text::Error>(())
/// ```
pub fn to_writer<M: Message + Encode>(writer: impl io::Write, message: &M) -> Result<()> {
    Options::new().to_writer(writer, message)
}

/// Converts text to the wire bytes of an `M`, with fields in number order.
///
/// It takes one pass, and a second over the bytes if the fields come in another order. A byte order
/// mark is skipped.
///
/// Fails if the text is malformed, nests too deep, or does not fit `M`: an unknown name, a second
/// value for a field or a oneof that takes one, a value of the wrong type or out of range, an absent
/// `required` field.
///
/// ```
/// # #[derive(wireview::View)]
/// # struct User { #[wire(1)] age: u32 }
/// assert_eq!(wireview::text::to_wire::<User>("age: 36")?, b"\x08\x24");
/// # Ok::<(), wireview::text::Error>(())
/// ```
pub fn to_wire<M: Message>(text: &str) -> Result<Vec<u8>> {
    Options::new().to_wire::<M>(text)
}

/// Reads an owned message from text. It costs and fails as [`to_wire`] and then decoding do.
///
/// ```
/// use wireview::{text, well_known::FieldMask};
///
/// let mask: FieldMask = text::from_str("paths: ['name', 'home.' 'city']")?;
/// assert_eq!(mask.paths, ["name", "home.city"]);
/// # Ok::<(), text::Error>(())
/// ```
pub fn from_str<M: Message + Decode>(text: &str) -> Result<M> {
    Options::new().from_str(text)
}

impl Format for Text {}

impl Convert for Text {
    fn print_string(options: &Options, message: Printable<'_, '_>) -> Result<String> {
        String::from_utf8(print::print(options, message, None)?).map_err(Error::data)
    }

    fn print_to(
        options: &Options,
        message: Printable<'_, '_>,
        writer: &mut dyn io::Write,
    ) -> Result<()> {
        print::print(options, message, Some(writer)).map(drop)
    }

    fn to_wire(options: &Options, message_type: MessageRef<'_>, text: &str) -> Result<Vec<u8>> {
        parse::parse(options, message_type, text)
    }
}
