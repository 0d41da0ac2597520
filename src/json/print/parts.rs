//! Printing parts of a message on their own. Each says whether its text is known to be complete.

use alloc::vec::Vec;
use std::io;

use super::printer::Printer;
use super::value::Subject;
use crate::encode::writer::bits_of;
use crate::json::error::{Error, Result};
use crate::json::options::Options;
use crate::json::plan::Plan;
use crate::schema::MessageRef;
use crate::table::{Held, Value};
use crate::wire::{Raw, Span};

impl Options {
    /// One value of the field at `position`.
    pub(crate) fn print_one(
        &self,
        owner: MessageRef<'_>,
        position: usize,
        value: Value<'_, '_>,
        out: &mut Vec<u8>,
    ) -> Result<bool> {
        let ty = owner.fields()[position].ty;
        let whole = |bytes: &[u8]| Raw::from_span(Span::new(0, bytes.len()));
        let (buffer, raw) = match value {
            Value::Message(node) => return self.print_to(node.into(), out, true),
            Value::Str(text) => (text.as_bytes(), whole(text.as_bytes())),
            Value::Bytes(bytes) => (bytes, whole(bytes)),
            number => (&[][..], Raw::from_bits(bits_of(ty, number))),
        };
        self.draining(out, |room, _| {
            let printer = Printer::new(self, buffer, &mut room.entries, true);
            Subject::at(owner, Plan::of(owner), position)
                .and_then(|subject| printer.scalar(&mut room.text, subject, ty, raw))
                .map(|()| true)
                .ok_or_else(|| Error::data(super::value::NOT_UTF8))
        })
    }

    pub(crate) fn print_map(&self, map: Held<'_, '_, '_>, out: &mut Vec<u8>) -> Result<bool> {
        self.draining(out, |room, _| {
            let mut printer = Printer::new(self, map.node.source.buffer, &mut room.entries, true);
            (printer.map(&mut room.text, map)).map(|()| !printer.gaps.unknown)
        })
    }

    /// Writes compact text with the indent of these options.
    pub(crate) fn pass_on(&self, text: &[u8], writer: &mut dyn io::Write) -> Result<()> {
        self.draining(writer, |_, drain| drain(text))
    }
}
