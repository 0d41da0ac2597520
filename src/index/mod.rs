//! The index of a message: one word for each field, which says what the field holds or where.
//!
//! Only this module knows what the bits of those words mean. Take this message:
//!
//! ```text
//! message Row { optional uint32 id = 1; string name = 2; repeated string tags = 3; }
//!
//! position  0  1  2    3  4  5  6    7  8  9    10 11 12
//! bytes     08 96 01   12 02 68 69   1a 01 61   1a 01 62
//!           id: 150    name: "hi"    tags: "a"  tags: "b"
//! ```
//!
//! One [`Pass`] over the bytes fills four [`Slot`]s, which `layout` assigns:
//!
//! | Slot | Read as | Holds | The accessor then |
//! |---|---|---|---|
//! | 0 | presence bits | that `id` is there | |
//! | 1 | a [`Raw`](crate::wire::Raw) number | 150 | returns `Some(150)` |
//! | 2 | a [`Raw`](crate::wire::Raw) payload | 2 bytes from position 5 | checks that they are UTF-8 |
//! | 3 | a [`ListSlot`] | 2 occurrences, the first at position 7 | walks them, by [`Occurrences`] |
//!
//! A *payload* is the contents of a length-delimited field, and an *occurrence* is one tag with its value.
//! A *run* is the payload of a packed field: numbers side by side, with no tags.
//!
//! A singular message has a [`MessageSlot`](slots::MessageSlot). A oneof has two slots: one for the number of
//! the member that is set, and one for that member's value.
//!
//! Two passes can fill an index. The *generated pass* (see `pass`) is fast, and gives up on anything malformed
//! or unusual. The *table's pass* (`table::pass`) then reads the message by its `Table`, the description of
//! its fields as data, and handles every case.
//!
//! An index starts as zeros, which stand for an absent field of any kind. It holds positions and no
//! references, so `Shared` can keep one beside its buffer.

mod countdown;
mod layout;
mod occurrences;
mod pass;
mod runs;
mod slots;
mod walk;

pub(crate) use countdown::Countdown;
pub use layout::Slots;
pub(crate) use layout::{SlotId, has_hidden_payloads, mark_hidden_payloads, slot_count};
pub(crate) use occurrences::Occurrences;
pub use pass::Pass;
pub(crate) use pass::{Singular, Take};
pub(crate) use runs::Runs;
pub(crate) use slots::ListSlot;
pub use slots::Slot;
pub(crate) use walk::ListWalk;
