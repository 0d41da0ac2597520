//! quick-protobuf's side of the benchmark. It borrows strings and bytes, except to decode owned.

use bench_suite::{Case, Contestant, Entry, Role, Workload};
use quick_protobuf::{BytesReader, MessageRead, MessageWrite, Writer};

#[allow(warnings, clippy::all)]
mod types {
    include!(concat!(env!("OUT_DIR"), "/types.rs"));
}
use types::*;
include!(concat!(env!("OUT_DIR"), "/walkers.rs"));

const QUICK: Contestant = Contestant {
    name: "quick-protobuf",
    role: Role::Peer,
};

macro_rules! enter {
    ($cases:expr, $schema:ident) => {{
        use walkers::$schema::{owned, view};
        Entry::new($cases, stringify!($schema), QUICK)
            .read(Workload::ReadAll, decode, view::read_all)
            .read(Workload::ReadFew, decode, view::read_few)
            .parse(Workload::Validate, decode, view::read_all)
            .parse(Workload::Decode, decode, owned::read_all)
            .write(Workload::Encode, decode::<view::Root>, encode);
    }};
}

/// Adds quick-protobuf's cases.
pub fn enter(cases: &mut Vec<Case>) {
    each_schema!(enter, cases);
}

#[inline]
fn decode<M: MessageRead<'static>>(bytes: &'static [u8]) -> quick_protobuf::Result<M> {
    M::from_reader(&mut BytesReader::from_bytes(bytes), bytes)
}

#[inline]
fn encode(message: &impl MessageWrite, out: &mut Vec<u8>) -> anyhow::Result<()> {
    Ok(message.write_message(&mut Writer::new(out))?)
}
