//! Validating a message and printing it to a string, a writer or a tree.

use alloc::string::String;
use alloc::vec::Vec;
use std::io;

use super::output::Output;
use super::printer::{Printer, with_path};
use super::text::Text;
use super::tree::Tree;
use crate::dynamic::{Node, check, flatten, gather};
use crate::json::error::{Error, Result};
use crate::json::scope::Scope;
use crate::source::Source;
use crate::{ErrorKind, Limits};

impl<'s> Scope<'s> {
    /// Validates the message and prints it to a string.
    pub(crate) fn string(self, node: Node<'s, '_>) -> Result<String> {
        String::from_utf8(self.text(node, None)?).map_err(Error::data)
    }

    /// Validates the message and prints it to a writer.
    pub(crate) fn write(self, node: Node<'s, '_>, writer: &mut dyn io::Write) -> Result<()> {
        self.text(node, Some(writer)).map(drop)
    }

    /// Validates the message and builds its dictionary form.
    pub(crate) fn value(self, node: Node<'s, '_>) -> Result<serde_json::Value> {
        Ok(self.print(node, Tree::default())?.root)
    }

    fn text(self, node: Node<'s, '_>, writer: Option<&mut dyn io::Write>) -> Result<Vec<u8>> {
        let wire_len = node.source.span().map_or(0, |span| span.end - span.start);
        let mut text = self.print(node, Text::new(self.options.indent, wire_len, writer))?;
        text.drain()?;
        Ok(text.buffer)
    }

    fn print<O: Output>(self, node: Node<'s, '_>, out: O) -> Result<O> {
        let verdict = if self.is_validated {
            Ok(())
        } else {
            check::validate(node)
        };
        match verdict {
            Ok(()) => self.print_valid(node, out),
            // The message is well formed, but only a heap can read it in linear time.
            Err(error) if error.kind() == ErrorKind::TooManySplits => {
                gather::check_required(node, None, usize::MAX)?;
                let flat = flatten::flatten(node)?;
                let source = Source::root(&flat, Limits::new())?.with_depth(node.source.depth());
                self.print_valid(Node::new(node.message_type, source), out)
            }
            Err(error) => Err(with_path(node, error)),
        }
    }

    fn print_valid<O: Output>(self, node: Node<'s, '_>, out: O) -> Result<O> {
        let mut printer = Printer {
            scope: self,
            out,
            slots: Vec::with_capacity(64),
            entries: Vec::new(),
            scratch: String::new(),
        };
        printer.message(node)?;
        Ok(printer.out)
    }
}
