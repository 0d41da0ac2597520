//! A heat is one workload on one payload, with a lane for each contestant.

use anyhow::{Context, Result, bail, ensure};
use bench_suite::{Case, Contestant, Job, Proof, Role, Workload, schemas};

use crate::options::{Options, ensure_known};
use crate::payload::{Extent, Input, lay_out};

pub struct Heat {
    pub input: Input,
    pub workload: Workload,
    pub lanes: Vec<Lane>,
}

pub struct Lane {
    pub contestant: Contestant,
    /// The size of the payload in this contestant's format, if that is not protobuf.
    pub own_size: Option<usize>,
    /// The shortest time so far of one pass over the payload, in seconds.
    pub best: f64,
}

impl Heat {
    /// Prepares a job for each lane, in their order. Jobs can hold much memory, so only one heat
    /// has them at a time.
    pub fn prepare(&mut self, cases: &[Case]) -> Result<Vec<Job>> {
        let name = self.name();
        let mut jobs = Vec::new();
        for case in entrants(cases, self.input, self.workload) {
            let is_its = |lane: &&mut Lane| lane.contestant == case.contestant;
            if let Some(lane) = self.lanes.iter_mut().find(is_its) {
                let job = (case.prepare)(self.input.messages)
                    .with_context(|| format!("{} failed {name}", case.contestant.name))?;
                lane.own_size = job.own_size;
                jobs.push(job);
            }
        }
        Ok(jobs)
    }

    /// `workload/payload`.
    pub fn name(&self) -> String {
        format!("{}/{}", self.workload.name(), self.input.payload.name)
    }

    /// The fastest lane of those in a role.
    pub fn fastest(&self, role: Role) -> Option<&Lane> {
        let lanes = self
            .lanes
            .iter()
            .filter(|lane| lane.contestant.role == role);
        lanes.min_by(|a, b| a.best.total_cmp(&b.best))
    }

    /// How many times faster the fastest lane in one role is than the fastest in another.
    pub fn ratio(&self, (ours, theirs): (Role, Role)) -> Option<f64> {
        Some(self.fastest(theirs)?.best / self.fastest(ours)?.best)
    }
}

/// The cases that do `workload` on the schema of `input`.
pub fn entrants(cases: &[Case], input: Input, workload: Workload) -> impl Iterator<Item = &Case> {
    cases
        .iter()
        .filter(move |case| case.schema == input.schema.name && case.workload == workload)
}

/// Loads the payloads and lists the heats that `options` select.
pub fn select(cases: &[Case], options: &Options) -> Result<Vec<Heat>> {
    let payloads =
        || schemas().flat_map(|schema| schema.payloads.iter().map(move |one| (schema, one)));
    let equal = |known: &str, name: &str| known == name;
    ensure_known(
        &options.payload,
        payloads().map(|(_, one)| one.name),
        |known, start| known.starts_with(start),
    )?;
    ensure_known(
        &options.workload,
        Workload::ALL.into_iter().map(Workload::name),
        equal,
    )?;
    ensure_known(
        &options.contestant,
        cases.iter().map(|case| case.contestant.name),
        equal,
    )?;

    let mut heats = Vec::new();
    for (schema, payload) in payloads().filter(|(_, one)| options.wants_payload(one.name)) {
        // `WIREVIEW_BENCH_SCHEMAS` may have left wireview's side out.
        let is_subject = |case: &Case| case.contestant.role == Role::Subject;
        if !cases
            .iter()
            .any(|case| case.schema == schema.name && is_subject(case))
        {
            continue;
        }
        let extent = if options.check {
            Extent::Sample
        } else {
            Extent::Full
        };
        let input = Input::load(schema, payload, extent).context(payload.name)?;
        for workload in Workload::ALL
            .into_iter()
            .filter(|one| options.wants_workload(one.name()))
        {
            let lanes = entrants(cases, input, workload)
                .filter(|case| options.wants_contestant(case.contestant))
                .map(|case| Lane {
                    contestant: case.contestant,
                    own_size: None,
                    best: f64::INFINITY,
                });
            let heat = Heat {
                input: match workload {
                    Workload::ReadJson => as_json(cases, input)?,
                    _ => input,
                },
                workload,
                lanes: lanes.collect(),
            };
            if !heat.lanes.is_empty() {
                heats.push(heat);
            }
        }
    }
    ensure!(!heats.is_empty(), "no case matches all the filters");
    Ok(heats)
}

/// The same messages as the first peer prints them.
fn as_json(cases: &[Case], input: Input) -> Result<Input> {
    let printer =
        entrants(cases, input, Workload::Json).find(|case| case.contestant.role == Role::Peer);
    let job = (printer.context("no peer prints JSON")?.prepare)(input.messages)?;
    let Proof::Output(texts) = job.proof else {
        bail!("printing JSON gave no text");
    };
    Ok(Input {
        messages: lay_out(&texts),
        size: texts.iter().map(Vec::len).sum(),
        ..input
    })
}
