//! buffa's side of the benchmark: its owned messages, its views and its lazy views.

use anyhow::Result;
use bench_suite::{Case, Contestant, Entry, Job, Role, Workload, load_all};
use buffa::{LazyMessageView, Message, MessageView, SizeCache, ViewEncode};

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
        Entry::new($cases, stringify!($schema), OWNED)
            .read(Workload::ReadAll, decode, owned::read_all)
            .read(Workload::ReadFew, decode, owned::read_few)
            .parse(Workload::Validate, decode, owned::read_all)
            .parse(Workload::Decode, decode, owned::read_all)
            .job(Workload::Encode, move |messages| {
                encoding(load_all(messages, decode)?, Message::encode_with_cache)
            });
        let decode = view::Root::decode_view;
        Entry::new($cases, stringify!($schema), VIEW)
            .read(Workload::ReadAll, decode, view::read_all)
            .read(Workload::ReadFew, decode, view::read_few)
            .parse(Workload::Validate, decode, view::read_all)
            .job(Workload::Encode, move |messages| {
                encoding(load_all(messages, decode)?, ViewEncode::encode_with_cache)
            })
            .convert(Workload::Json, move |bytes, out| {
                Ok(serde_json::to_writer(out, &decode(bytes)?)?)
            });
        let decode = lazy::Root::decode_lazy;
        Entry::new($cases, stringify!($schema), LAZY)
            .read(Workload::ReadAll, decode, lazy::read_all)
            .read(Workload::ReadFew, decode, lazy::read_few);
    }};
}

/// Adds buffa's cases.
pub fn enter(cases: &mut Vec<Case>) {
    each_schema!(enter, cases);
}

/// Encodes with one size cache for all messages, which spares buffa an allocation for each.
fn encoding<M: 'static>(
    values: Vec<M>,
    encode: impl Fn(&M, &mut SizeCache, &mut Vec<u8>) + 'static,
) -> Result<Job> {
    let mut cache = SizeCache::new();
    Job::writing(values, move |value, out| {
        encode(value, &mut cache, out);
        Ok(())
    })
}
