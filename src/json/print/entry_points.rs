//! Validating a message and printing it to a string, a writer or a tree.

use alloc::string::String;
use alloc::vec::Vec;
use std::io;

use super::output::Output;
use super::printer::Printer;
use super::text::Text;
use super::tree::Tree;
use crate::convert::Printable;
use crate::json::error::{Error, Result};
use crate::json::options::Options;

impl Options {
    pub(crate) fn print_string(&self, message: Printable<'_, '_>) -> Result<String> {
        String::from_utf8(self.text(message, None)?).map_err(Error::data)
    }

    pub(crate) fn print_to(
        &self,
        message: Printable<'_, '_>,
        writer: &mut dyn io::Write,
    ) -> Result<()> {
        self.text(message, Some(writer)).map(drop)
    }

    pub(crate) fn print_value(&self, message: Printable<'_, '_>) -> Result<serde_json::Value> {
        Ok(self.print(message, Tree::default())?.root)
    }

    fn text(
        &self,
        message: Printable<'_, '_>,
        writer: Option<&mut dyn io::Write>,
    ) -> Result<Vec<u8>> {
        let mut text = self.print(message, Text::new(self.indent, message.len(), writer))?;
        text.drain()?;
        Ok(text.buffer)
    }

    fn print<O: Output>(&self, message: Printable<'_, '_>, out: O) -> Result<O> {
        message.checked(&self.registered, |node| {
            let mut printer = self.printer(out, None);
            printer.message(node)?;
            Ok(printer.out)
        })
    }

    #[cfg(feature = "reflect")]
    pub(crate) fn salvage(
        &self,
        message_type: crate::schema::MessageRef<'_>,
        bytes: &[u8],
        writer: &mut dyn io::Write,
    ) -> Result<Vec<Error>> {
        let source = crate::source::Source::root(bytes, self.limits)?;
        let node = crate::dynamic::Node::new(message_type, source);
        let mut printer = self.printer(
            Text::new(self.indent, bytes.len(), Some(writer)),
            Some(Vec::new()),
        );
        printer.message(node)?;
        printer.out.drain()?;
        Ok(printer.faults.unwrap_or_default())
    }

    fn printer<'a, O>(&self, out: O, faults: Option<Vec<Error>>) -> Printer<'_, 'a, O> {
        Printer {
            options: self,
            out,
            slots: Vec::with_capacity(64),
            entries: Vec::new(),
            scratch: String::new(),
            faults,
        }
    }
}
