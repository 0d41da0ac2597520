//! What JSON needs to know about a message type, worked out once from its table.

mod cache;
mod keys;
mod member;
mod pattern;

use alloc::boxed::Box;
use alloc::vec::Vec;

use self::keys::Finder;
pub(super) use self::keys::{Name, Spelling};
pub(super) use self::member::Member;
pub(super) use self::pattern::{Expected, Form, Pattern};
use super::special::Special;
use crate::schema::{Layout, MessageRef};

/// Field numbers below this are found by a table.
const DIRECT: u32 = 512;

pub(super) struct Plan {
    pub(super) special: Option<Special>,
    /// Whether it is an object of fields that lie on the wire in the usual way.
    pub(super) is_ordinary: bool,
    /// Whether a field's JSON name is `@type`, which an `Any` needs for itself.
    pub(super) has_type_key: bool,
    /// One bit, which stands for this type in a small set. Other types may have the same.
    pub(super) bit: u64,
    /// One for each field of the table.
    pub(super) members: Box<[Member]>,
    /// `None` for a well-known type, a MessageSet and a very wide message.
    pub(super) pattern: Option<Pattern>,
    /// The position of the field with each low number, or `u16::MAX`.
    positions: Box<[u16]>,
    finder: Finder,
}

impl Plan {
    fn new(message_type: MessageRef<'_>, bit: u64) -> Self {
        let (table, fields) = (message_type.table, message_type.fields());
        let special = Special::of(message_type);
        let keys = keys::distinct(fields);
        let members = fields.iter().zip(&keys);
        let numbers = fields.iter().map(|field| field.number);
        let end = numbers.filter(|&number| number < DIRECT).max().unwrap_or(0) + 1;
        let position = |number| {
            message_type
                .position(number)
                .map_or(u16::MAX, |at| at as u16)
        };
        let members: Box<[_]> = members
            .map(|(field, key)| Member::new(message_type, field, key))
            .collect();
        let finder = Finder::new(fields, &keys);
        let find = |key: &str| {
            let [json, proto] =
                [Spelling::Json, Spelling::Proto].map(|spelling| finder.find(key, spelling));
            json.filter(|_| json == proto).map(|(position, _)| position)
        };
        let is_object = special.is_none() && table.named;
        let has_pattern = is_object && table.layout != Layout::MessageSet;
        Self {
            special,
            is_ordinary: is_object && table.layout == Layout::Plain,
            pattern: has_pattern
                .then(|| Pattern::new(message_type, &members, find))
                .flatten(),
            has_type_key: keys.contains(&"@type"),
            bit,
            members,
            positions: Vec::from_iter((0..end).map(position)).into(),
            finder,
        }
    }

    /// The position of the field with this number. It may lie past the last field if there is none.
    #[inline(always)]
    pub(super) fn position(&self, message_type: MessageRef<'_>, number: u32) -> usize {
        match self.positions.get(number as usize) {
            Some(&u16::MAX) => usize::MAX,
            Some(&position) => position.into(),
            None => message_type.position(number).unwrap_or(usize::MAX),
        }
    }

    /// The position of the field with this key, and the key again. Where one field's JSON name is
    /// another's name, the spelling that would be printed wins.
    #[inline]
    pub(super) fn find(&self, key: &str, spelling: Spelling) -> Option<(usize, &str)> {
        self.finder.find(key, spelling)
    }
}
