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
            .write(Workload::Encode, decode::<view::Root>, encode)
            .write(Workload::EncodeToBuf, decode::<view::Root>, encode)
            .write_new(decode::<view::Root>, encode_to_vec);
    }};
    ($cases:expr, $schema:ident, packed) => {{
        let copy = walkers::$schema::view::copy_packed;
        Entry::new($cases, stringify!($schema), QUICK).read(Workload::CopyPacked, decode, copy);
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

/// As `serialize_into_vec`, but with no length in front.
#[inline]
fn encode_to_vec(message: &impl MessageWrite) -> anyhow::Result<Vec<u8>> {
    let mut out = Vec::with_capacity(message.get_size());
    encode(message, &mut out)?;
    Ok(out)
}
