//! The `relabel` example, on the types that are generated from the whole schema.

#[path = "../../examples/relabel/src/rules.rs"]
mod rules;

use bench_suite::relabel::{DROPPED_PREFIX, LABEL, job};
use bench_suite::{Case, Entry, Workload};
use wireview::View;

use crate::{WIREVIEW, remote_write as prometheus};

const RULES: rules::Rules = rules::Rules {
    dropped_prefix: DROPPED_PREFIX,
    label: LABEL,
};

pub fn enter(cases: &mut Vec<Case>) {
    Entry::new(cases, "remote_write", WIREVIEW).job(Workload::Relabel, |messages| {
        job(messages, |bytes, shards| {
            Ok(RULES.apply(prometheus::WriteRequestView::parse(bytes)?, shards)?)
        })
    });
}
