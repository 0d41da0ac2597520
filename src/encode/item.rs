//! Writing an extension of a MessageSet, which lies in an item and not in a field.
//!
//! An item is a group that holds the number and the message. An empty message as extension 5 is
//! `0b 10 05 1a 00 0c`, where an ordinary field would be `2a 00`.

use super::value::EncodeValue;
use super::{Encode, Sink, Step, Stop};
use crate::schema::Type;
use crate::wire::{VARINT, item};

/// The encoding of the fields of a struct with `#[wire(message_set)]`.
#[derive(Debug)]
pub enum InItem {}

/// Starts the item of the extension with this number, up to the fields of its message.
pub(crate) fn open<S: Sink>(number: u32, sink: &mut S) -> Result<S::Mark, Stop> {
    sink.varint(item::START.into())?;
    sink.number(item::NUMBER, VARINT, number.into())?;
    sink.open(item::MESSAGE)
}

pub(crate) fn close<S: Sink>(mark: S::Mark, sink: &mut S) -> Step {
    sink.close(mark)?;
    sink.varint(item::END.into())
}

#[diagnostic::do_not_recommend]
impl<M: Encode> EncodeValue<InItem> for M {
    const TYPE: Type = Type::Message;

    fn write<S: Sink>(&self, number: u32, sink: &mut S) -> Step {
        let mark = open(number, sink)?;
        self.__visit(sink)?;
        close(mark, sink)
    }
}
