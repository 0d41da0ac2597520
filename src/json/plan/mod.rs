//! What JSON needs to know about a message type, worked out once from its table.

mod cache;
mod keys;
mod member;
mod pattern;

use alloc::boxed::Box;

use self::keys::Finder;
pub(super) use self::keys::Name;
pub(super) use self::member::Member;
pub(super) use self::pattern::{Expected, Form, Pattern};
pub(super) use super::options::Spelling;
use super::special::Special;
use crate::schema::{Layout, MessageRef};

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
    finder: Finder,
}

impl Plan {
    fn new(message_type: MessageRef<'_>, bit: u64) -> Self {
        let (table, fields) = (message_type.table, message_type.fields());
        let special = Special::of(message_type);
        let keys = keys::distinct(fields);
        let members = fields.iter().zip(&keys);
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
            finder,
        }
    }

    /// The position of the field with this key, and the key again. Where one field's JSON name is
    /// another's name, the spelling that would be printed wins.
    #[inline]
    pub(super) fn find(&self, key: &str, spelling: Spelling) -> Option<(usize, &str)> {
        self.finder.find(key, spelling)
    }
}
