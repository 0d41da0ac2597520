//! Validating a message and printing it to a string, a writer or a serializer.

use alloc::string::String;
use alloc::vec::Vec;
use core::cell::Cell;
use std::io;

use serde::Serializer;

use super::in_order::LONGEST;
use super::indent::Indenter;
use super::printer::{Drain, PIECE, Printer};
use super::serializer::{self, Place};
use super::text::Text;
use crate::format::Printable;
use crate::json::error::{Error, Result};
use crate::json::options::Options;
use crate::json::spare::{self, Buffers, KEPT, Spare};
use crate::table::{Entry, Node};

#[derive(Default)]
pub(super) struct Room {
    pub(super) text: Text,
    pub(super) entries: Vec<Entry>,
}

impl Buffers for Room {
    #[inline]
    fn reset(&mut self) -> usize {
        self.text.rewind(0);
        self.entries.clear();
        self.text.capacity() + self.entries.capacity() * size_of::<Entry>()
    }
}

std::thread_local!(static SPARE: Spare<Room> = const { Cell::new(None) });

impl Options {
    #[allow(unsafe_code, reason = "it spares a second check of UTF-8")]
    pub(in crate::json) fn print_string(&self, message: Printable<'_, '_>) -> Result<String> {
        let mut bytes = Vec::new();
        if self.indent > 0 {
            self.print_to(message, &mut bytes, false)?;
        } else {
            spare::lend(&SPARE, |room| {
                self.text(&message, room, None, false)?;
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

    /// If it `seeks_unknown` fields, it says whether the message is known to have none at any depth.
    pub(crate) fn print_to(
        &self,
        message: Printable<'_, '_>,
        writer: &mut dyn io::Write,
        seeks_unknown: bool,
    ) -> Result<bool> {
        self.draining(writer, |room, drain| {
            self.text(&message, room, Some(drain), seeks_unknown)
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
                Printer::new(self, node.source.buffer, &mut room.entries, false)
                    .message(place, &node)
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
            if self.try_unvalidated(&message, room, false).is_some() {
                return Ok(());
            }
            let mut print = |node: Node<'_, '_>| {
                let mut printer = Printer::new(self, node.source.buffer, &mut room.entries, false);
                printer.drain = Some(&mut *drain);
                printer.state = super::printer::State::Salvaging;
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
    pub(super) fn draining<T>(
        &self,
        writer: &mut dyn io::Write,
        print: impl FnOnce(&mut Room, Drain<'_>) -> Result<T>,
    ) -> Result<T> {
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
            let outcome = print(room, &mut drain)?;
            drain(room.text.settled()).map(|()| outcome)
        })
    }

    /// Gives what [`Options::print_to`] does.
    #[inline]
    fn text(
        &self,
        message: &Printable<'_, '_>,
        room: &mut Room,
        drain: Option<Drain<'_>>,
        seeks_unknown: bool,
    ) -> Result<bool> {
        if let Some(is_complete) = self.try_unvalidated(message, room, seeks_unknown) {
            return Ok(is_complete);
        }
        message.checked(&self.registered, |node| {
            let mut printer =
                Printer::new(self, node.source.buffer, &mut room.entries, seeks_unknown);
            if let Some(drain) = drain {
                printer.drain = Some(drain);
            }
            printer
                .message(&mut room.text, &node)
                .map(|()| !printer.gaps.unknown)
        })
    }

    /// Prints a short message, which it validates only if printing has not checked every byte.
    #[inline]
    fn try_unvalidated(
        &self,
        message: &Printable<'_, '_>,
        room: &mut Room,
        seeks_unknown: bool,
    ) -> Option<bool> {
        message.len().filter(|&len| len <= LONGEST)?;
        let is_complete = message.unchecked(&self.registered, |node: Node<'_, '_>| {
            let mut printer =
                Printer::new(self, node.source.buffer, &mut room.entries, seeks_unknown);
            printer.message(&mut room.text, &node).ok()?;
            (!printer.gaps.unchecked || message.validate(node).is_ok())
                .then_some(!printer.gaps.unknown)
        });
        if is_complete.is_none() {
            room.reset();
        }
        is_complete
    }
}
