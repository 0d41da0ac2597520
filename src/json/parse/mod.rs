//! From JSON to wire bytes.
//!
//! serde_json records the text on a tape. Each object's keys are then matched to fields, sorted by
//! number and written, so the bytes are those that encoding the owned message would give.

mod field;
mod json;
mod map;
mod object;
mod parser;
mod record;
mod scalar;
mod special;
mod tape;
mod target;

use alloc::vec::Vec;

use self::json::Json;
use self::parser::Parser;
use self::tape::Tape;
use super::error::Result;
use super::options::Options;
use crate::convert::Writer;
use crate::schema::MessageRef;

impl Options {
    /// The wire bytes of a message that is given as text.
    pub(crate) fn parse_str(&self, message_type: MessageRef<'_>, json: &str) -> Result<Vec<u8>> {
        self.parse(message_type, &record::text(json, self.limits)?)
    }

    /// The wire bytes of a message that is given in the dictionary form.
    pub(crate) fn parse_value(
        &self,
        message_type: MessageRef<'_>,
        json: &serde_json::Value,
    ) -> Result<Vec<u8>> {
        self.parse(message_type, &record::value(json, self.limits)?)
    }

    fn parse(&self, message_type: MessageRef<'_>, tape: &Tape<'_>) -> Result<Vec<u8>> {
        let registry = message_type.registry.with(&self.registered);
        let message_type = MessageRef::new(message_type.table, &registry);
        let mut parser = Parser::new(self);
        Writer::collect(self.limits.max_depth(), |writer| {
            parser.message(writer, message_type, Json::at(tape, 0))
        })
    }
}
