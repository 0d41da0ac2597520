//! wireview's side of the benchmark, and the entry point.

#[cfg(remote_write)]
mod building;
#[macro_use]
mod by_hand;
mod loaded;
#[cfg(traces)]
#[path = "../../examples/redact/otlp.rs"]
mod otlp;
#[cfg(remote_write)]
mod relabel;
#[cfg(traces)]
#[path = "../../examples/redact/rules.rs"]
mod rules;

use bench_suite::{Contestant, Entry, Role, Workload};
use wireview::{Decode, Encode, Unread, Validated, View};

include!(concat!(env!("OUT_DIR"), "/types.rs"));
include!(concat!(env!("OUT_DIR"), "/walkers.rs"));

const WIREVIEW: Contestant = Contestant {
    name: "wireview",
    role: Role::Subject,
};

const VISITOR: Contestant = Contestant {
    name: "wireview-visitor",
    role: Role::Visitor,
};

/// The yardstick for validated views.
const PLAIN: Contestant = Contestant {
    name: "plain-view",
    role: Role::Peer,
};

macro_rules! enter {
    ($cases:expr, $schema:ident) => {{
        use walkers::$schema::{owned, validated, view, visitor};
        loaded::enter($cases, stringify!($schema))?;
        answer!($cases, $schema);
        Entry::new($cases, stringify!($schema), VISITOR).read(
            Workload::ReadAll,
            Unread::new,
            visitor::read_all,
        );
        Entry::new($cases, stringify!($schema), PLAIN).walk(
            Workload::ReadValidated,
            checked,
            view::read_all,
        );
        Entry::new($cases, stringify!($schema), WIREVIEW)
            .walk(
                Workload::ReadValidated,
                Validated::parse,
                validated::read_all,
            )
            .read(Workload::ReadAll, view::Root::parse, view::read_all)
            .read(Workload::ReadFew, view::Root::parse, view::read_few)
            .parse(Workload::Validate, checked, view::read_all)
            .parse(Workload::Decode, owned::Root::decode, owned::read_all)
            .write(Workload::Encode, owned::Root::decode, encode)
            .write(
                Workload::EncodeToBuf,
                owned::Root::decode,
                |message, out| Ok(message.encode(out)?),
            )
            .write_new(owned::Root::decode, |message| Ok(message.encode_to_vec()?))
            .read_json(wireview::json::from_str, owned::read_all)
            .convert(Workload::Json, |bytes, out| {
                Ok(wireview::json::to_writer(out, &view::Root::parse(bytes)?)?)
            });
    }};
    ($cases:expr, $schema:ident, packed) => {{
        use walkers::$schema::view::{Root, copy_packed};
        Entry::new($cases, stringify!($schema), WIREVIEW).read(
            Workload::CopyPacked,
            Root::parse,
            copy_packed,
        );
    }};
}

fn main() -> anyhow::Result<()> {
    let mut cases = Vec::new();
    each_schema!(enter, &mut cases);
    #[cfg(traces)]
    Entry::new(&mut cases, "traces", WIREVIEW).convert(Workload::Patch, |bytes, out| {
        encode(&rules::request(otlp::RequestView::parse(bytes)?), out)
    });
    #[cfg(remote_write)]
    {
        relabel::enter(&mut cases);
        building::enter(&mut cases);
    }
    bench_runner::run(cases)
}

#[inline]
fn checked<V: View<'static>>(bytes: &'static [u8]) -> Result<V, wireview::Error> {
    let view = V::parse(bytes)?;
    view.validate()?;
    Ok(view)
}

#[inline]
fn encode(message: &impl Encode, out: &mut Vec<u8>) -> anyhow::Result<()> {
    message.encode_append(out)?;
    Ok(())
}
