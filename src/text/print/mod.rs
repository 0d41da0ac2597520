//! From wire bytes to text, spelled as protoc spells it.

mod float;
mod message;
mod output;
mod unknown;

use alloc::string::String;
use alloc::vec::Vec;
use std::io;

use self::message::Printer;
use self::output::Output;
use super::error::{Error, ErrorKind, Result};
use super::options::Options;
use crate::convert::Printable;

impl Options {
    pub(crate) fn print_string(&self, message: Printable<'_, '_>) -> Result<String> {
        String::from_utf8(self.print(message, None)?)
            .map_err(|error| Error::new(ErrorKind::Data, error))
    }

    pub(crate) fn print_to(
        &self,
        message: Printable<'_, '_>,
        writer: &mut dyn io::Write,
    ) -> Result<()> {
        self.print(message, Some(writer)).map(drop)
    }

    fn print(
        &self,
        message: Printable<'_, '_>,
        writer: Option<&mut dyn io::Write>,
    ) -> Result<Vec<u8>> {
        message.checked(&self.registered, |node| {
            let mut printer = Printer {
                out: Output::new(self.indent, message.len().unwrap_or(0), writer),
                shows_unknown: !self.ignore_unknown,
                keeps_utf8: self.utf8,
                slots: Vec::with_capacity(64),
                entries: Vec::new(),
            };
            printer.message(node)?;
            printer.out.finish()
        })
    }
}
