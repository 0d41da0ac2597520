//! From wire bytes to text, spelled as protoc spells it.

mod message;
mod output;
mod unknown;

use alloc::vec::Vec;
use std::io;

use self::message::Printer;
use self::output::Output;
use super::error::Result;
use super::options::Options;
use crate::format::Printable;

/// The text, unless it goes to a writer.
pub(super) fn print(
    options: &Options,
    message: Printable<'_, '_>,
    writer: Option<&mut dyn io::Write>,
) -> Result<Vec<u8>> {
    message.checked(&options.registered, |node| {
        let mut printer = Printer {
            out: Output::new(options.indent, message.len().unwrap_or(0), writer),
            shows_unknown: !options.ignore_unknown,
            keeps_utf8: options.own.utf8,
            entries: Vec::new(),
        };
        printer.message(&node)?;
        printer.out.finish()
    })
}
