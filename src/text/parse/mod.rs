//! From text to wire bytes.
//!
//! Each value is written as soon as it is read. If the fields did not come in number order, the
//! bytes are then written once more, in that order.

mod field;
mod message;
mod name;
mod octal;
mod parser;
mod scalar;
mod scanner;
mod skip;

use alloc::vec::Vec;

use self::parser::Parser;
use super::error::Result;
use super::options::Options;
use crate::schema::MessageRef;

/// The wire bytes of a message that is given as text.
pub(super) fn parse(
    options: &Options,
    message_type: MessageRef<'_>,
    text: &str,
) -> Result<Vec<u8>> {
    let registry = message_type.registry.with(&options.registered);
    let message_type = MessageRef::new(message_type.table, &registry);
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let mut parser = Parser::new(options, text);
    let bytes = parser.whole(message_type, options.limits.max_depth(), None);
    bytes.map_err(|error| error.at_byte(parser.scanner.pos).in_text(text, true))
}
