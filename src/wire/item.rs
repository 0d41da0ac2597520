//! The items of a MessageSet: group 1, with an extension's number in field 2 and its message in field 3.
//!
//! So `0b 10 05 1a 02 08 01 0c` sets extension 5 to the message `08 01`.

use super::{Cursor, END_GROUP, LEN, Record, START_GROUP, VARINT, tag};

pub(crate) const START: u32 = tag(1, START_GROUP);
pub(crate) const END: u32 = tag(1, END_GROUP);
pub(crate) const NUMBER: u32 = 2;
pub(crate) const MESSAGE: u32 = 3;

/// The number and the message among the fields of a well-formed item. They come in any order, and
/// the first of each counts, as in Google's C++ parser.
pub(crate) fn open(mut fields: Cursor<'_>) -> Option<(u32, Record)> {
    let (mut number, mut message) = (None, None);
    while let Some(record) = fields.record().ok()? {
        if record.tag == tag(NUMBER, VARINT) {
            number.get_or_insert(record.value.bits() as u32);
        } else if record.tag == tag(MESSAGE, LEN) {
            message.get_or_insert(record);
        }
    }
    number.zip(message)
}
