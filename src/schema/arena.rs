//! Memory for tables that are made at run time.
//!
//! A table refers to its fields and names by plain references, so that a derive can write one as a
//! constant. At run time they point into an arena, which lives as long as the tables do.

use core::panic::{RefUnwindSafe, UnwindSafe};

pub(crate) use bumpalo::Bump as Arena;
use self_cell::{MutBorrow, self_cell};

use super::Registry;

self_cell!(
    struct Cell {
        owner: MutBorrow<Arena>,
        #[covariant]
        dependent: Registry,
    }
);

/// A registry, with the arena that its tables lie in.
pub(crate) struct OwnedRegistry(Cell);

impl OwnedRegistry {
    pub(crate) fn new(build: impl for<'s> FnOnce(&'s Arena) -> Registry<'s>) -> Self {
        let arena = MutBorrow::new(Arena::new());
        Self(Cell::new(arena, |arena| build(arena.borrow_mut())))
    }

    #[inline]
    pub(crate) fn get(&self) -> &Registry<'_> {
        self.0.borrow_dependent()
    }
}

// Nothing can reach the arena once `new` has returned, so a panic cannot leave it half changed.
impl UnwindSafe for OwnedRegistry {}
impl RefUnwindSafe for OwnedRegistry {}
