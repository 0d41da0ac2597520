//! From JSON to wire bytes.
//!
//! serde_json records the text on a tape. Each object's keys are then matched to fields, sorted by
//! number and written, so the bytes are those that encoding the owned message would give.

mod field;
mod json;
mod map;
mod names;
mod object;
mod parser;
mod record;
mod scalar;
mod special;
mod tape;
mod target;

use alloc::vec::Vec;

use self::json::Json;
use self::parser::{Parser, encode};
use self::tape::Tape;
use super::error::Result;
use super::scope::Scope;
use crate::schema::MessageRef;

impl<'s> Scope<'s> {
    /// The wire bytes of a message that is given as text.
    pub(crate) fn parse_str(self, message_type: MessageRef<'s>, json: &str) -> Result<Vec<u8>> {
        self.parse(message_type, &record::text(json, self.options.limits)?)
    }

    /// The wire bytes of a message that is given in the dictionary form.
    pub(crate) fn parse_value(
        self,
        message_type: MessageRef<'s>,
        json: &serde_json::Value,
    ) -> Result<Vec<u8>> {
        self.parse(message_type, &record::value(json, self.options.limits)?)
    }

    fn parse(self, message_type: MessageRef<'s>, tape: &Tape<'_>) -> Result<Vec<u8>> {
        let mut parser = Parser::new(self);
        encode(|sink| parser.message(sink, message_type, Json::at(tape, 0)))
    }
}
