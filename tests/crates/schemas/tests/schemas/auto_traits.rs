//! The traits that the compiler infers from private fields, which a new field can take away unseen.
//! This file fails by not compiling.

use std::panic::{RefUnwindSafe, UnwindSafe};

use wireview::well_known::{Duration, DurationView};
use wireview::{ByValue, FieldPath, Indexed, Map, Repeated, iter, json, mask, reflect, text};

const fn crosses_threads_and_panics<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}

macro_rules! check {
    ($($ty:ty),* $(,)?) => {
        const _: () = { $(crosses_threads_and_panics::<$ty>();)* };
    };
}

check!(
    ByValue<DurationView>,
    FieldPath,
    Indexed<u32, Vec<u32>>,
    Map<u32, u32>,
    Repeated<u32>,
    iter::IndexedIter<u32, Vec<u32>>,
    iter::MapIter<u32, u32>,
    iter::RepeatedIter<u32>,
    iter::Unknowns,
    json::Options,
    mask::Error,
    mask::Mask<Duration>,
    reflect::Difference,
    reflect::Editor,
    reflect::File,
    reflect::ListIter,
    reflect::MapIter,
    reflect::Mask,
    reflect::Message,
    reflect::MessageType,
    reflect::Query,
    reflect::Record,
    reflect::Records,
    reflect::Schema,
    reflect::Service,
    reflect::Value,
    text::Options,
);

/// A generic future or stream that holds a message needs these for any `M`.
const fn of_any_shared<M: wireview::Message>() {
    crosses_threads_and_panics::<wireview::Shared<M>>();
}

const _: () = of_any_shared::<Duration>();
