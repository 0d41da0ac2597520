//! From text to the bytes that it spells.

mod base64;
mod digits;
mod dump;
mod hex;
mod literal;

use wireview::frame::Framing;

use super::compression::Cap;
use super::reader::{Contents, Reader, TOO_LARGE, buffered, peek};
use crate::failure::{Failure, Result};
use crate::form::{Envelope, Form, Spelling};

/// No spelling takes more than this many characters for a byte, with its share of the layout.
pub const MAX_WIDTH: u64 = 16;

/// The bytes of a whole text, which is UTF-8. A dump may not grow beyond `cap`.
///
/// Plain digits are decoded as they come. A dump or a literal is read whole, since its last line
/// can change what the first one means.
pub fn of_text<'a>(
    text: Reader<'a>,
    spelling: Spelling,
    form: Form,
    cap: Cap,
) -> Result<Reader<'a>> {
    if spelling != Spelling::Hex {
        return of_lines(text, spelling, (1, 1));
    }
    let can_start_with_zeros = form.envelope == Some(Envelope::Confluent)
        || (form.framing).is_some_and(|framing| framing != Framing::Delimited);
    let (head, text) = peek(text, dump::is_decided)?;
    match dump::is_dump(&head, can_start_with_zeros) {
        true => whole(text, |text, bytes| {
            dump::decode(text, form.framing.is_some(), cap, bytes)
        }),
        false => of_lines(text, spelling, (1, 1)),
    }
}

/// The bytes of a text that is no dump, and starts at this line and column.
pub fn of_lines(text: Reader<'_>, spelling: Spelling, first: (u64, u64)) -> Result<Reader<'_>> {
    Ok(match spelling {
        Spelling::Hex => buffered(digits::Reader::new(text, hex::Hex::default(), first)),
        Spelling::Base64 => buffered(digits::Reader::new(text, base64::Base64::default(), first)),
        Spelling::Literal => whole(text, |text, bytes| literal::decode(text, first.0, bytes))?,
    })
}

/// Reads all of `text`, and lets `decode` append its bytes. Those before a fault are kept.
fn whole<'a>(
    text: Reader<'_>,
    decode: impl FnOnce(&str, &mut Vec<u8>) -> Result,
) -> Result<Reader<'a>> {
    let text = Contents::read(text, TOO_LARGE * MAX_WIDTH).whole()?;
    let text = std::str::from_utf8(&text).map_err(Failure::data)?;
    let mut bytes = Vec::new();
    let end = decode(text, &mut bytes);
    let bytes = bytes.into();
    Ok(Contents { bytes, end }.into_reader())
}
