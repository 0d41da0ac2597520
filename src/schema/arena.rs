//! Memory for tables that are made at run time.
//!
//! A table refers to its fields and names by plain references, so that a derive can write one as a
//! constant. At run time they point into an arena, which lives as long as the tables do.

use core::panic::{RefUnwindSafe, UnwindSafe};
#[cfg(feature = "json")]
use std::{any::Any, boxed::Box, sync::OnceLock};

pub(crate) use bumpalo::Bump as Arena;
use self_cell::{MutBorrow, self_cell};

use super::Registry;

/// A registry, and the same for partial messages.
type Twins<'s> = [Registry<'s>; 2];

/// The place for what is worked out from one table when it is first needed.
#[cfg(feature = "json")]
pub(crate) type Memo = OnceLock<Box<dyn Any + Send + Sync>>;

struct Owner {
    arena: MutBorrow<Arena>,
    /// One for each message. An arena drops nothing, so they cannot lie in it.
    #[cfg(feature = "json")]
    memos: OnceLock<Box<[Memo]>>,
}

self_cell!(
    struct Cell {
        owner: Owner,
        #[covariant]
        dependent: Twins,
    }
);

/// A registry, with the arena that its tables lie in.
pub(crate) struct OwnedRegistry(Cell);

impl OwnedRegistry {
    pub(crate) fn new(build: impl for<'s> FnOnce(&'s Arena) -> Registry<'s>) -> Self {
        let owner = Owner {
            arena: MutBorrow::new(Arena::new()),
            #[cfg(feature = "json")]
            memos: OnceLock::new(),
        };
        Self(Cell::new(owner, |owner| {
            let arena = &*owner.arena.borrow_mut();
            let registry = build(arena);
            #[cfg(feature = "json")]
            let registry = {
                let plain = registry.messages.iter();
                let memos = owner
                    .memos
                    .get_or_init(|| plain.clone().map(|_| Memo::new()).collect());
                let tables = plain.zip(memos).map(|(&table, memo)| super::Table {
                    memo: Some(memo),
                    ..table
                });
                Registry {
                    messages: arena.alloc_slice_fill_iter(tables),
                    ..registry
                }
            };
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

// A memo is set once, to a finished value. Without these its `dyn Any` would take both traits from
// every public type that refers to a table, and only while the feature `json` is on.
impl UnwindSafe for super::Table<'_> {}
impl RefUnwindSafe for super::Table<'_> {}
