//! What JSON needs to know about one field.

use super::keys::Name;
use crate::index::SlotId;
use crate::json::options::Spelling;
use crate::json::special::is_null_enum;
use crate::schema::{Field, MessageRef};
use crate::spelling::hex;
use crate::wire;

/// A field as a member of an object.
pub(in crate::json) struct Member {
    names: [Name; 2],
    /// The tag of a value that is not packed.
    pub(in crate::json) tag: u32,
    /// A bit for its oneof, or zero. Oneofs 64 apart have the same.
    pub(in crate::json) oneof: u64,
    pub(in crate::json) is_null_enum: bool,
    /// Whether OTLP's dialect has its bytes in hex.
    pub(in crate::json) is_otlp_id: bool,
}

impl Member {
    pub(super) fn new(message_type: MessageRef<'_>, field: &Field<'_>, key: &str) -> Self {
        Self {
            names: [key, field.names.field].map(Name::new),
            tag: wire::tag(field.number, field.ty.wire_type()),
            oneof: match field.slot {
                SlotId::Oneof(nth) => 1 << (nth % 64),
                SlotId::Field { .. } => 0,
            },
            is_null_enum: is_null_enum(message_type, field),
            is_otlp_id: hex::is_otlp_id(field),
        }
    }

    #[inline(always)]
    pub(in crate::json) fn name(&self, spelling: Spelling) -> &Name {
        &self.names[spelling as usize]
    }
}
