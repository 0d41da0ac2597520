//! Finding a field by either of its names.

use std::collections::HashMap;

use crate::schema::{Field, MessageRef};

/// Up to this many fields, comparing each name beats hashing.
const NARROW: usize = 24;

/// Gives positions in [`MessageRef::fields`].
pub(crate) struct Names<'s> {
    /// Where one field's JSON name is another's name, the spelling that would be printed wins.
    prefers_proto: bool,
    /// A table for each wide message met so far, by the address of its fields.
    wide: HashMap<*const Field<'s>, HashMap<&'s str, usize>>,
}

impl<'s> Names<'s> {
    pub(crate) fn new(prefers_proto: bool) -> Self {
        Self {
            prefers_proto,
            wide: HashMap::new(),
        }
    }

    /// The field that has this key. Keys tend to come in order, so `guess` is tried first.
    #[inline]
    pub(crate) fn field(
        &mut self,
        message_type: MessageRef<'s>,
        key: &str,
        guess: usize,
    ) -> Option<usize> {
        let len = message_type.fields().len();
        let name = |position, is_proto| {
            if is_proto {
                message_type.field_name(position)
            } else {
                message_type.json_name(position)
            }
        };
        if guess < len && name(guess, self.prefers_proto) == key {
            return Some(guess);
        }
        let spelled = |is_proto| (0..len).map(move |position| (name(position, is_proto), position));
        let mut all = spelled(self.prefers_proto).chain(spelled(!self.prefers_proto));
        if len <= NARROW {
            return all.find_map(|(name, position)| (name == key).then_some(position));
        }
        let table = self.wide.entry(message_type.fields().as_ptr());
        table
            .or_insert_with(|| all.rev().collect())
            .get(key)
            .copied()
    }
}
