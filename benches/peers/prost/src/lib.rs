//! prost's side of the benchmark.

#[cfg(traces)]
mod patch;
#[cfg(remote_write)]
mod relabel;

use bench_suite::{Case, Contestant, Entry, Role, Workload};
use prost::Message;

#[allow(warnings, clippy::all)]
mod types {
    include!(concat!(env!("OUT_DIR"), "/types.rs"));
}
pub use types::*;
include!(concat!(env!("OUT_DIR"), "/walkers.rs"));

/// prost, which also reads back what the other contestants write.
pub const PROST: Contestant = Contestant {
    name: "prost",
    role: Role::Peer,
};

/// prost's structs, with the serde code that pbjson generates for them.
const PBJSON: Contestant = Contestant {
    name: "pbjson",
    role: Role::Peer,
};

macro_rules! enter {
    ($cases:expr, $schema:ident) => {{
        use walkers::$schema::owned::{Root, read_all, read_few};
        Entry::new($cases, stringify!($schema), PROST)
            .read(Workload::ReadAll, Root::decode, read_all)
            .read(Workload::ReadFew, Root::decode, read_few)
            .parse(Workload::Validate, Root::decode, read_all)
            .parse(Workload::Decode, Root::decode, read_all)
            .write(Workload::Encode, Root::decode, encode)
            .write(Workload::EncodeToBuf, Root::decode, encode)
            .write_new(Root::decode, |message| Ok(message.encode_to_vec()));
        Entry::new($cases, stringify!($schema), PBJSON).read_json(serde_json::from_str, read_all);
    }};
    ($cases:expr, $schema:ident, packed) => {{
        use walkers::$schema::owned::{Root, copy_packed};
        Entry::new($cases, stringify!($schema), PROST).read(
            Workload::CopyPacked,
            Root::decode,
            copy_packed,
        );
    }};
}

/// Adds prost's cases.
pub fn enter(cases: &mut Vec<Case>) {
    each_schema!(enter, cases);
    #[cfg(traces)]
    Entry::new(cases, "traces", PROST).convert(Workload::Patch, patch::redact);
    #[cfg(remote_write)]
    Entry::new(cases, "remote_write", PROST).job(Workload::Relabel, |messages| {
        bench_suite::relabel::job(messages, relabel::apply)
    });
}

#[inline]
fn encode(message: &impl Message, out: &mut Vec<u8>) -> anyhow::Result<()> {
    Ok(message.encode(out)?)
}
