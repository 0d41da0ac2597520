//! buffa's side of the benchmark: its owned messages, its views and its lazy views.

use bench_suite::{Case, Contestant, Entry, Job, Role, Workload, load_all};
use buffa::{DecodeError, LazyMessageView, Message, MessageView, SizeCache, ViewEncode};

#[allow(warnings, clippy::all)]
mod types {
    include!(concat!(env!("OUT_DIR"), "/types.rs"));
}
use types::*;
include!(concat!(env!("OUT_DIR"), "/walkers.rs"));

const OWNED: Contestant = Contestant {
    name: "buffa",
    role: Role::Peer,
};
const VIEW: Contestant = Contestant {
    name: "buffa-view",
    role: Role::Peer,
};
const LAZY: Contestant = Contestant {
    name: "buffa-lazy",
    role: Role::Peer,
};

macro_rules! enter {
    ($cases:expr, $schema:ident) => {{
        use walkers::$schema::{lazy, owned, view};
        let decode = owned::Root::decode_from_slice;
        let mut entry = Entry::new($cases, stringify!($schema), OWNED);
        entry
            .read(Workload::ReadAll, decode, owned::read_all)
            .read(Workload::ReadFew, decode, owned::read_few)
            .parse(Workload::Validate, decode, owned::read_all)
            .parse(Workload::Decode, decode, owned::read_all)
            .read_json(serde_json::from_str, owned::read_all);
        enter_encoding(entry, decode, Message::compute_size, Message::write_to);
        let decode = view::Root::decode_view;
        let mut entry = Entry::new($cases, stringify!($schema), VIEW);
        entry
            .read(Workload::ReadAll, decode, view::read_all)
            .read(Workload::ReadFew, decode, view::read_few)
            .parse(Workload::Validate, decode, view::read_all)
            .convert(Workload::Json, move |bytes, out| {
                Ok(serde_json::to_writer(out, &decode(bytes)?)?)
            });
        enter_encoding(
            entry,
            decode,
            ViewEncode::compute_size,
            ViewEncode::write_to,
        );
        let decode = lazy::Root::decode_lazy;
        Entry::new($cases, stringify!($schema), LAZY)
            .read(Workload::ReadAll, decode, lazy::read_all)
            .read(Workload::ReadFew, decode, lazy::read_few);
    }};
    ($cases:expr, $schema:ident, packed) => {{
        use walkers::$schema::{lazy, owned, view};
        let (name, copy) = (stringify!($schema), Workload::CopyPacked);
        Entry::new($cases, name, OWNED).read(
            copy,
            owned::Root::decode_from_slice,
            owned::copy_packed,
        );
        Entry::new($cases, name, VIEW).read(copy, view::Root::decode_view, view::copy_packed);
        Entry::new($cases, name, LAZY).read(copy, lazy::Root::decode_lazy, lazy::copy_packed);
    }};
}

/// Adds buffa's cases.
pub fn enter(cases: &mut Vec<Case>) {
    each_schema!(enter, cases);
}

/// Enters buffa's two passes, `size` and `write`, with one size cache for all messages. That spares
/// the allocation of a cache for each, which its `encode` and `encode_to_vec` make.
fn enter_encoding<M: 'static>(
    mut entry: Entry,
    decode: fn(&'static [u8]) -> Result<M, DecodeError>,
    size: impl Fn(&M, &mut SizeCache) -> u32 + Copy + 'static,
    write: impl Fn(&M, &mut SizeCache, &mut Vec<u8>) + Copy + 'static,
) {
    for workload in [Workload::Encode, Workload::EncodeToBuf] {
        entry.job(workload, move |messages| {
            let mut cache = SizeCache::new();
            Job::writing(load_all(messages, decode)?, move |message, out| {
                cache.clear();
                size(message, &mut cache);
                write(message, &mut cache, out);
                Ok(())
            })
        });
    }
    entry.job(Workload::EncodeToVec, move |messages| {
        let mut cache = SizeCache::new();
        Job::allocating(load_all(messages, decode)?, move |message| {
            cache.clear();
            let mut out = Vec::with_capacity(size(message, &mut cache) as usize);
            write(message, &mut cache, &mut out);
            Ok(out)
        })
    });
}
