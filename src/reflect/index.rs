//! Room for the index of a message, which is used again and again.
//!
//! An index within each `Message` would make every `Value` as large as the widest type needs. So a
//! message borrows one from a stack that its thread keeps, and gives it back when it is dropped. A
//! walk then needs one for each level of nesting, however many messages it meets.

use alloc::vec::Vec;
use core::cell::RefCell;

use crate::Result;
use crate::dynamic::Node;
use crate::index::Slot;
use crate::schema::Field;

/// How many indexes a thread keeps. A walk to the default depth limit needs 101.
const MOST_SPARE: usize = 128;

std::thread_local! {
    static SPARE: RefCell<Vec<Vec<Slot>>> = const { RefCell::new(Vec::new()) };
}

/// The slots of one message.
#[derive(Clone)]
pub(super) struct Index(Vec<Slot>);

impl Index {
    /// Makes one pass over the message's own fields.
    #[inline]
    pub(super) fn of(node: Node<'_, '_>) -> Result<Self> {
        let spare = SPARE.try_with(|spare| spare.borrow_mut().pop());
        let mut index = Self(spare.ok().flatten().unwrap_or_default());
        index.0.clear();
        index.0.resize(node.message_type.slots(), Slot::EMPTY);
        node.index(&mut index.0)?;
        Ok(index)
    }

    /// The slot of a field, if that is there.
    #[inline]
    pub(super) fn slot(&self, field: &Field<'_>) -> Option<Slot> {
        Node::slot(&self.0, field)
    }
}

impl Drop for Index {
    #[inline]
    fn drop(&mut self) {
        // While a thread ends, its stack may be gone. The room is then freed.
        let _ = SPARE.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            if spare.len() < MOST_SPARE {
                spare.push(core::mem::take(&mut self.0));
            }
        });
    }
}
