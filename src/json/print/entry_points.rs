//! Validating a message and printing it to a string, a writer or a serializer.

use alloc::string::String;
use alloc::vec::Vec;
use core::cell::Cell;
use std::io;

use serde::Serializer;

use super::in_order::LONGEST;
use super::indent::Indenter;
use super::printer::{Drain, PIECE, Printer, Stacks};
use super::serializer::{self, Place};
use super::text::Text;
use crate::convert::{Entry, Printable};
use crate::dynamic::Node;
use crate::index::Slot;
use crate::json::error::{Error, Result};
use crate::json::options::Options;
use crate::json::spare::{self, Buffers, KEPT, Spare};

#[derive(Default)]
struct Room {
    text: Text,
    stacks: Stacks,
}

impl Buffers for Room {
    #[inline]
    fn reset(&mut self) -> usize {
        let Stacks { slots, entries } = &mut self.stacks;
        self.text.rewind(0);
        slots.clear();
        entries.clear();
        self.text.capacity()
            + slots.capacity() * size_of::<Slot>()
            + entries.capacity() * size_of::<Entry>()
    }
}

std::thread_local!(static SPARE: Spare<Room> = const { Cell::new(None) });

impl Options {
    pub(crate) fn print_string(&self, message: Printable<'_, '_>) -> Result<String> {
        let mut bytes = Vec::new();
        if self.indent > 0 {
            self.print_to(message, &mut bytes)?;
        } else {
            spare::lend(&SPARE, |room| {
                self.text(&message, room, None, &mut true)?;
                bytes = match room.text.capacity() {
                    ..=KEPT => room.text.settled().into(),
                    _ => room.text.take_settled(),
                };
                Ok::<_, Error>(())
            })?;
        }
        // The check in `String::from_utf8` takes nearly as long as printing, for text that is not
        // ASCII. Copying the `&str` from this one would hold a long text in memory twice.
        simdutf8::basic::from_utf8(&bytes).map_err(Error::data)?;
        // SAFETY: the line above has checked these bytes.
        Ok(unsafe { String::from_utf8_unchecked(bytes) })
    }

    pub(crate) fn print_to(
        &self,
        message: Printable<'_, '_>,
        writer: &mut dyn io::Write,
    ) -> Result<()> {
        self.print_noting(message, writer, &mut true)
    }

    /// Sets `may_have_dropped` unless the message has no unknown field at any depth.
    pub(crate) fn print_noting(
        &self,
        message: Printable<'_, '_>,
        writer: &mut dyn io::Write,
        may_have_dropped: &mut bool,
    ) -> Result<()> {
        self.draining(writer, |room, drain| {
            self.text(&message, room, Some(drain), may_have_dropped)
        })
    }

    pub(crate) fn print_value(&self, message: Printable<'_, '_>) -> Result<serde_json::Value> {
        let fault = Cell::new(None);
        (self.print_serde(message, serde_json::value::Serializer, &fault))
            .map_err(|error| fault.take().unwrap_or_else(|| Error::data(error)))
    }

    /// An error that is not the serializer's own is also left in `fault`.
    pub(in crate::json) fn print_serde<S: Serializer>(
        &self,
        message: Printable<'_, '_>,
        serializer: S,
        fault: &Cell<Option<Error>>,
    ) -> Result<S::Ok, S::Error> {
        serializer::serialize(
            serializer,
            &mut |place| self.print_in(&message, place),
            fault,
        )
    }

    fn print_in(&self, message: &Printable<'_, '_>, place: &mut Place<'_>) -> Result<()> {
        spare::lend(&SPARE, |room| {
            message.checked(&self.registered, |node| {
                Printer::new(self, node.source.buffer, &mut room.stacks).message(place, &node)
            })
        })
    }

    /// Prints all that can be read, and gives the faults.
    #[cfg(feature = "reflect")]
    pub(crate) fn salvage(
        &self,
        message_type: crate::schema::MessageRef<'_>,
        bytes: &[u8],
        writer: &mut dyn io::Write,
    ) -> Result<Vec<Error>> {
        let message = Printable::from(Node::new(
            message_type,
            crate::source::Source::root(bytes, self.limits)?,
        ));
        let mut faults = Vec::new();
        self.draining(writer, |room, drain| {
            if self.try_unvalidated(&message, room, &mut true) {
                return Ok(());
            }
            let mut print = |node: Node<'_, '_>| {
                let mut printer = Printer::new(self, node.source.buffer, &mut room.stacks);
                printer.drain = Some(&mut *drain);
                printer.keeps_going = true;
                printer
                    .message(&mut room.text, &node)
                    .map(|()| printer.faults)
            };
            faults = match message.checked(&self.registered, |node| Ok::<_, Error>(print(node))) {
                Ok(printed) => printed?,
                // Printing does not meet a fault in a value that a later one has replaced.
                Err(first) => Some(message.unchecked(&self.registered, print)?)
                    .filter(|met| !met.is_empty())
                    .unwrap_or_else(|| [first].into()),
            };
            Ok(())
        })?;
        Ok(faults)
    }

    /// Lets `print` pass on pieces of compact text, and passes on what it leaves in the room.
    #[inline]
    fn draining(
        &self,
        writer: &mut dyn io::Write,
        print: impl FnOnce(&mut Room, Drain<'_>) -> Result<()>,
    ) -> Result<()> {
        let (mut indenter, mut lines) = (Indenter::new(self.indent), Vec::new());
        let mut drain = |mut text: &[u8]| {
            if self.indent == 0 {
                return writer.write_all(text).map_err(Error::io);
            }
            while !text.is_empty() {
                text = indenter.spread(text, &mut lines, PIECE);
                writer.write_all(&lines).map_err(Error::io)?;
                lines.clear();
            }
            Ok(())
        };
        spare::lend(&SPARE, |room| {
            print(room, &mut drain)?;
            drain(room.text.settled())
        })
    }

    #[inline]
    fn text(
        &self,
        message: &Printable<'_, '_>,
        room: &mut Room,
        drain: Option<Drain<'_>>,
        may_have_dropped: &mut bool,
    ) -> Result<()> {
        if self.try_unvalidated(message, room, may_have_dropped) {
            return Ok(());
        }
        message.checked(&self.registered, |node| {
            let mut printer = Printer::new(self, node.source.buffer, &mut room.stacks);
            if let Some(drain) = drain {
                printer.drain = Some(drain);
            }
            printer.may_have_dropped = *may_have_dropped;
            printer.message(&mut room.text, &node)?;
            *may_have_dropped = printer.may_have_dropped;
            Ok(())
        })
    }

    /// Says whether it has printed a short message, which it validates only if printing has not
    /// checked every byte.
    #[inline]
    fn try_unvalidated(
        &self,
        message: &Printable<'_, '_>,
        room: &mut Room,
        may_have_dropped: &mut bool,
    ) -> bool {
        let print = |node: Node<'_, '_>| {
            let mut printer = Printer::new(self, node.source.buffer, &mut room.stacks);
            printer.may_have_dropped = *may_have_dropped;
            let is_printed = printer.message(&mut room.text, &node).is_ok();
            *may_have_dropped = printer.may_have_dropped;
            is_printed && (!printer.may_have_skipped || message.validate(node).is_ok())
        };
        let is_printed = message.len().is_some_and(|len| len <= LONGEST)
            && message.unchecked(&self.registered, print);
        if !is_printed {
            room.reset();
        }
        is_printed
    }
}
