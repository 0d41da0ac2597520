//! Reading text or a deserializer into wire bytes, or on into a struct.

use alloc::vec::Vec;
use core::cell::Cell;

use serde::de::DeserializeSeed;

use super::deserializer::{Arrived, Seed};
use super::input::skip;
use super::parser::{Parser, Stacks, levels};
use super::quick::SLACK;
use super::reader::Reader;
use crate::json::error::{Error, ErrorKind, Result};
use crate::json::options::Options;
use crate::json::spare::{self, Buffers, KEPT, Spare};
use crate::schema::MessageRef;
use crate::table::rewrite::{self, Entries};
use crate::{Decode, Message};

/// Up to this length, copying a text costs less than reading its end with care.
const SHORT: usize = 2048;

#[derive(Default)]
struct Room {
    wire: Vec<u8>,
    /// A copy of a short text, with zeros after it.
    padded: Vec<u8>,
    stacks: Stacks,
}

impl Buffers for Room {
    #[inline]
    fn reset(&mut self) -> usize {
        let Self {
            wire,
            padded,
            stacks,
        } = self;
        wire.clear();
        padded.clear();
        stacks.seen.clear();
        stacks.chosen.clear();
        stacks.keys.all.clear();
        stacks.keys.bytes.clear();
        wire.capacity() + padded.capacity() + stacks.size()
    }
}

std::thread_local!(static SPARE: Spare<Room> = const { Cell::new(None) });

/// The bytes that the parser has written.
pub(in crate::json) struct Written<'w> {
    options: &'w Options,
    message_type: MessageRef<'w>,
    wire: &'w mut Vec<u8>,
    is_in_order: bool,
}

impl Written<'_> {
    /// The bytes, with fields in number order and maps in key order.
    pub(in crate::json) fn into_wire(self) -> Result<Vec<u8>> {
        Ok(match self.wire.capacity() {
            _ if !self.is_in_order => rewrite::sorted(
                self.message_type,
                self.wire,
                self.options.limits.max_depth(),
                Entries::ByKey,
            )?,
            ..=KEPT => self.wire.clone(),
            _ => core::mem::take(self.wire),
        })
    }

    /// The message. It is the same in whatever order its fields lie, unless some are extensions, which
    /// a struct keeps as bytes.
    #[inline]
    pub(in crate::json) fn decode<M: Message + Decode>(self, input_len: usize) -> Result<M> {
        let options = self.options;
        match options.registered.has_extensions() {
            true => options.decode(&self.into_wire()?, input_len),
            false => options.decode(self.wire, input_len.max(self.wire.len())),
        }
    }
}

impl Options {
    /// The wire bytes of a message that is given in the dictionary form.
    #[cfg(feature = "reflect")]
    pub(crate) fn parse_value<'de>(
        &self,
        message_type: MessageRef<'_>,
        json: impl serde::Deserializer<'de>,
        is_serde_json: bool,
    ) -> Result<Vec<u8>> {
        self.read_value(message_type, json, is_serde_json, |written| {
            written.into_wire()
        })
    }

    #[inline]
    pub(in crate::json) fn read_text<T>(
        &self,
        message_type: MessageRef<'_>,
        json: &str,
        finish: impl FnOnce(Written<'_>) -> Result<T>,
    ) -> Result<T> {
        self.with_room(message_type, finish, |message_type, room| {
            self.write_text(message_type, json, room)
        })
    }

    pub(in crate::json) fn read_value<'de, T>(
        &self,
        message_type: MessageRef<'_>,
        json: impl serde::Deserializer<'de>,
        is_serde_json: bool,
        finish: impl FnOnce(Written<'_>) -> Result<T>,
    ) -> Result<T> {
        self.with_room(message_type, finish, |message_type, room| {
            let (mut fault, mut is_in_order) = (None, true);
            let read = &mut |input: &mut Arrived<'_>| {
                self.write_arrived(input, message_type, room)
                    .map(|in_order| is_in_order = in_order)
            };
            let outcome = Seed {
                read,
                fault: &mut fault,
                is_serde_json,
            }
            .deserialize(json);
            outcome
                .map_err(|error| fault.unwrap_or_else(|| Error::new(ErrorKind::Syntax, error)))?;
            Ok(is_in_order)
        })
    }

    /// If it `takes_wire`, a value that is raw bytes is the encoded message.
    #[cfg(feature = "serde")]
    pub(in crate::json) fn read_serde<'de, M: Message + Decode, D: serde::Deserializer<'de>>(
        &self,
        deserializer: D,
        takes_wire: bool,
    ) -> Result<M, D::Error> {
        use super::input::Input;
        use super::token::Token;

        let mut message = None;
        let read = &mut |input: &mut Arrived<'_>| {
            if let (Token::Bytes(wire), true) = (input.token()?, takes_wire) {
                message = Some(M::decode_with(wire, self.limits)?);
                return Ok(());
            }
            let write = |message_type: MessageRef<'_>, room: &mut Room| {
                self.write_arrived(input, message_type, room)
            };
            message = Some(self.with_room(
                crate::view::table_of::<M>().into(),
                |written| written.decode(0),
                write,
            )?);
            Ok(())
        };
        Seed {
            read,
            fault: &mut None,
            is_serde_json: false,
        }
        .deserialize(deserializer)?;
        message.ok_or_else(|| serde::de::Error::custom("the deserializer gave no value"))
    }

    /// Lets `write` fill a room and say whether the bytes are in order, and `finish` take them.
    #[inline]
    fn with_room<T>(
        &self,
        message_type: MessageRef<'_>,
        finish: impl FnOnce(Written<'_>) -> Result<T>,
        write: impl FnOnce(MessageRef<'_>, &mut Room) -> Result<bool>,
    ) -> Result<T> {
        let registry = message_type.registry.with(&self.registered);
        let message_type = MessageRef::new(message_type.table, &registry);
        spare::lend(&SPARE, |room| {
            let is_in_order = write(message_type, room)?;
            finish(Written {
                options: self,
                message_type,
                wire: &mut room.wire,
                is_in_order,
            })
        })
    }

    fn write_text(
        &self,
        message_type: MessageRef<'_>,
        json: &str,
        room: &mut Room,
    ) -> Result<bool> {
        let json = json.strip_prefix('\u{feff}').unwrap_or(json);
        let mut reader = Reader::new(json, 0);
        if json.len() <= SHORT {
            room.padded.reserve(json.len() + SLACK);
            room.padded.extend_from_slice(json.as_bytes());
            room.padded.extend_from_slice(&[0; SLACK]);
            reader.padded = &room.padded;
        } else {
            // Wire bytes seldom take less, so this spares the first steps of growing.
            room.wire
                .reserve((json.len() / 4).min(self.limits.max_memory(json.len())));
        }
        let written = self
            .parser(&mut room.stacks, json.len(), json.len() < u32::MAX as usize)
            .write(&mut reader, message_type, &mut room.wire);
        match written {
            Ok(is_in_order) if reader.end().is_ok() => Ok(is_in_order),
            _ => self.write_text_exactly(message_type, json, room),
        }
    }

    /// Reads a text at which the quick way has given up. Mostly that finds an error.
    #[cold]
    fn write_text_exactly(
        &self,
        message_type: MessageRef<'_>,
        json: &str,
        room: &mut Room,
    ) -> Result<bool> {
        room.reset();
        let mut reader = Reader::new(json, 0);
        let written = self.parser(&mut room.stacks, json.len(), false).write(
            &mut reader,
            message_type,
            &mut room.wire,
        );
        (written.and_then(|is_in_order| reader.end().map(|()| is_in_order)))
            .map_err(|error| self.explain(json, error))
    }

    #[inline(never)]
    fn write_arrived(
        &self,
        input: &mut Arrived<'_>,
        message_type: MessageRef<'_>,
        room: &mut Room,
    ) -> Result<bool> {
        self.parser(&mut room.stacks, usize::MAX, false)
            .write(input, message_type, &mut room.wire)
    }

    #[inline]
    fn parser<'p>(
        &'p self,
        stacks: &'p mut Stacks,
        input_len: usize,
        is_quick: bool,
    ) -> Parser<'p> {
        Parser {
            options: self,
            stacks,
            memory: self.limits.max_memory(input_len),
            is_in_order: true,
            is_quick,
        }
    }

    /// Text that is not JSON is refused as such, whatever else is wrong before that.
    #[cold]
    fn explain(&self, json: &str, error: Error) -> Error {
        let mut reader = Reader::new(json, 0);
        let syntax = skip::<true>(&mut reader, levels(self.limits.max_depth()) + 1)
            .and_then(|()| reader.end());
        syntax.err().unwrap_or(error)
    }
}
