//! The command line.

use anyhow::{Result, ensure};
use bench_suite::Contestant;
use clap::Parser;

/// Compares wireview with other protobuf libraries, after checking that their checksums agree.
///
/// WIREVIEW_CORPUS names the folder of real payloads. WIREVIEW_PROTOBUF names the installation
/// prefix of Google's protobuf, whose C++ and upb parsers then take part.
#[derive(Parser)]
#[command(bin_name = "cargo bench --")]
pub struct Options {
    /// Only the payloads whose names start with one of these
    #[arg(short, long, value_delimiter = ',')]
    pub payload: Vec<String>,
    /// Only these workloads: read-all, read-few, read-loaded, query, copy-packed, validate,
    /// decode, encode, encode-to-vec, encode-to-buf, patch, relabel, build, json, read-json
    #[arg(short, long, value_delimiter = ',')]
    pub workload: Vec<String>,
    /// Only these contestants, by the names in the report's columns
    #[arg(short, long, value_delimiter = ',')]
    pub contestant: Vec<String>,
    /// How many turns of at least 5 ms each case gets
    #[arg(short, long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    pub rounds: u32,
    /// Write the summary and the chart into docs/, and all tables to benches/RESULTS.md
    #[arg(long, group = "mode", conflicts_with_all = ["payload", "workload", "contestant"])]
    pub write: bool,
    /// Compare the checksums on a part of each payload, and time nothing
    #[arg(long, group = "mode")]
    pub check: bool,
    /// Measure with criterion, which compares each case with its previous run
    #[arg(long, group = "mode")]
    pub criterion: bool,
    /// Run one case this many times, for a profiler; the contestant defaults to wireview
    #[arg(long, group = "mode", value_name = "PASSES")]
    pub repeat: Option<u64>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true, overrides_with = "bench")]
    bench: bool,
}

impl Options {
    pub fn wants_payload(&self, name: &str) -> bool {
        self.payload.is_empty() || self.payload.iter().any(|start| name.starts_with(start))
    }

    pub fn wants_workload(&self, name: &str) -> bool {
        self.workload.is_empty() || self.workload.iter().any(|wanted| wanted == name)
    }

    pub fn wants_contestant(&self, contestant: Contestant) -> bool {
        match self.contestant.is_empty() {
            true => self.repeat.is_none() || contestant.role == bench_suite::Role::Subject,
            false => self
                .contestant
                .iter()
                .any(|wanted| wanted == contestant.name),
        }
    }
}

/// Fails if one of the `wanted` names selects none of the `known`, as a misspelt one would.
pub fn ensure_known(
    wanted: &[String],
    known: impl Iterator<Item = &'static str>,
    selects: fn(&str, &str) -> bool,
) -> Result<()> {
    let known = std::collections::BTreeSet::from_iter(known);
    for name in wanted {
        ensure!(
            known.iter().any(|known| selects(known, name)),
            "{name:?} is none of {known:?}"
        );
    }
    Ok(())
}
