//! The physical limit: a sum over the payload's bytes that understands none of them.

use std::convert::Infallible;

use bench_suite::{Case, Contestant, Entry, Job, Role, Workload, schemas};

use crate::payload::lay_out;

const BYTE_SUM: Contestant = Contestant {
    name: "byte-sum",
    role: Role::Limit,
};

pub fn enter(cases: &mut Vec<Case>) {
    for schema in schemas() {
        Entry::new(cases, schema.name, BYTE_SUM).job(Workload::ReadAll, |messages| {
            Job::reading(
                lay_out(&[messages.concat()]),
                Ok::<_, Infallible>,
                |bytes| Ok::<_, Infallible>(bytes.iter().copied().fold(0, u8::wrapping_add).into()),
            )
        });
    }
}
