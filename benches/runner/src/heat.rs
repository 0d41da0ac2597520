//! A heat is one workload on one payload, with a lane for each contestant.

use anyhow::{Context, Result, ensure};
use bench_suite::{Case, Contestant, Job, Role, Workload, schemas};

use crate::options::{Options, ensure_known};
use crate::payload::Input;

pub struct Heat {
    pub input: Input,
    pub workload: Workload,
    pub lanes: Vec<Lane>,
}

pub struct Lane {
    pub contestant: Contestant,
    pub job: Job,
    /// The shortest time so far of one pass over the payload, in seconds.
    pub best: f64,
}

impl Heat {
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

    /// How many times faster wireview is than the fastest lane of those in a role.
    pub fn ratio(&self, role: Role) -> Option<f64> {
        Some(self.fastest(role)?.best / self.fastest(Role::Subject)?.best)
    }
}

/// The cases that do `workload` on the schema of `input`.
pub fn entrants(cases: &[Case], input: Input, workload: Workload) -> impl Iterator<Item = &Case> {
    cases
        .iter()
        .filter(move |case| case.schema == input.schema.name && case.workload == workload)
}

/// Loads the payloads and prepares the jobs that `options` select.
pub fn prepare(cases: &[Case], options: &Options) -> Result<Vec<Heat>> {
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
        let input = Input::load(schema, payload)?;
        for workload in Workload::ALL
            .into_iter()
            .filter(|one| options.wants_workload(one.name()))
        {
            let mut heat = Heat {
                input,
                workload,
                lanes: Vec::new(),
            };
            for Case {
                contestant,
                prepare,
                ..
            } in entrants(cases, input, workload)
            {
                if options.wants_contestant(*contestant) {
                    let job = prepare(input.messages)
                        .with_context(|| format!("{} failed {}", contestant.name, heat.name()))?;
                    heat.lanes.push(Lane {
                        contestant: *contestant,
                        job,
                        best: f64::INFINITY,
                    });
                }
            }
            if !heat.lanes.is_empty() {
                heats.push(heat);
            }
        }
    }
    ensure!(!heats.is_empty(), "no case matches all the filters");
    Ok(heats)
}
