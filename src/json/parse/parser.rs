//! The state of one conversion. `object`, `field`, `map` and `special` hold its steps.

use alloc::vec::Vec;

use super::json::Json;
use crate::convert::{Names, Target};
use crate::index::SlotId;
use crate::json::options::Options;

/// A key of an object, its field and its value.
pub(super) type Member<'s, 't> = (&'t str, Target<'s>, Json<'t>);

/// An entry of a map: a number to sort it by, and the position of its key on the tape.
pub(super) type Entry = (u64, usize);

pub(super) struct Parser<'s, 't> {
    pub(super) options: &'s Options,
    pub(super) names: Names<'s>,
    /// The members of the open objects, as one stack.
    pub(super) members: Vec<Member<'s, 't>>,
    /// The slot of each oneof that is set in an open object, and the key that set it.
    pub(super) oneofs: Vec<(SlotId, &'t str)>,
    /// The lists that finished maps have used, for later maps to use again.
    pub(super) spare_entries: Vec<Vec<Entry>>,
    /// Room for decoded base64.
    pub(super) scratch: Vec<u8>,
}

impl<'s> Parser<'s, '_> {
    pub(super) fn new(options: &'s Options) -> Self {
        Self {
            options,
            names: Names::new(options.proto_names),
            members: Vec::new(),
            oneofs: Vec::new(),
            spare_entries: Vec::new(),
            scratch: Vec::new(),
        }
    }
}
