//! Memory for tables that are made at run time.
//!
//! A table refers to its fields and names by plain references, so that a derive can write one as a
//! constant. At run time they point into an arena, which lives as long as the tables do.

use core::panic::{RefUnwindSafe, UnwindSafe};

pub(crate) use bumpalo::Bump as Arena;
use self_cell::{MutBorrow, self_cell};

use super::Registry;

/// A registry, and the same for partial messages.
type Twins<'s> = [Registry<'s>; 2];

self_cell!(
    struct Cell {
        owner: MutBorrow<Arena>,
        #[covariant]
        dependent: Twins,
    }
);

/// A registry, with the arena that its tables lie in.
pub(crate) struct OwnedRegistry(Cell);

impl OwnedRegistry {
    pub(crate) fn new(build: impl for<'s> FnOnce(&'s Arena) -> Registry<'s>) -> Self {
        let arena = MutBorrow::new(Arena::new());
        Self(Cell::new(arena, |arena| {
            let registry = build(arena.borrow_mut());
            [false, true].map(|is_partial| Registry {
                is_partial,
                ..registry
            })
        }))
    }

    #[inline]
    pub(crate) fn get(&self) -> &Registry<'_> {
        &self.0.borrow_dependent()[0]
    }

    /// The same types, for messages that may lack their `required` fields.
    #[cfg(feature = "reflect")]
    pub(crate) fn partial(&self) -> &Registry<'_> {
        &self.0.borrow_dependent()[1]
    }
}

// Nothing can reach the arena once `new` has returned, so a panic cannot leave it half changed.
impl UnwindSafe for OwnedRegistry {}
impl RefUnwindSafe for OwnedRegistry {}
