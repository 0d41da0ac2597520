//! Checks that the contestants of each heat did the same work.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result, ensure};
use bench_suite::{Case, Job, Proof, Role, Workload};
use serde_json::Value;

use crate::heat::{Heat, entrants};
use crate::payload::lay_out;

pub struct Referee<'a> {
    cases: &'a [Case],
    /// The checksums of the outputs that were read back, by their hash. Most writers give the very
    /// same bytes.
    read_back: HashMap<u64, u64>,
}

impl<'a> Referee<'a> {
    pub fn new(cases: &'a [Case]) -> Self {
        Self {
            cases,
            read_back: HashMap::new(),
        }
    }

    /// Compares the checksum of each lane's job with that of the first peer, selected or not.
    pub fn check(&mut self, heat: &Heat, jobs: &[Job]) -> Result<()> {
        let reference = self.first_peer(heat, heat.workload)?;
        let expected = self.checksum(&(reference.prepare)(heat.input.messages)?.proof, heat)?;
        for (lane, job) in heat.lanes.iter().zip(jobs) {
            if lane.contestant.role == Role::Limit {
                continue;
            }
            let (name, peer) = (lane.contestant.name, reference.contestant.name);
            let found = self
                .checksum(&job.proof, heat)
                .with_context(|| format!("reading what {name} wrote in {}", heat.name()))?;
            ensure!(
                found == expected,
                "checksums differ in {}: {name} has {found:#x}, {peer} {expected:#x}",
                heat.name()
            );
        }
        Ok(())
    }

    fn first_peer(&self, heat: &Heat, workload: Workload) -> Result<&'a Case> {
        entrants(self.cases, heat.input, workload)
            .find(|case| case.contestant.role == Role::Peer)
            .with_context(|| format!("no peer can check {}", heat.name()))
    }

    /// Reduces a proof to a number. Protobuf output is read back in full by a peer.
    fn checksum(&mut self, proof: &Proof, heat: &Heat) -> Result<u64> {
        let output = match proof {
            Proof::Sum(sum) => return Ok(*sum),
            Proof::Output(output) => output,
        };
        let key = hash((heat.input.schema.name, output));
        if let Some(&sum) = self.read_back.get(&key) {
            return Ok(sum);
        }
        let sum = if heat.workload == Workload::Json {
            let values = output.iter().map(|text| {
                let mut value = serde_json::from_slice(text)?;
                normalize(&mut value);
                Ok(hash(value))
            });
            hash(values.collect::<Result<Vec<_>>>()?)
        } else {
            let reader = self.first_peer(heat, Workload::ReadAll)?;
            self.checksum(&(reader.prepare)(lay_out(output))?.proof, heat)?
        };
        self.read_back.insert(key, sum);
        Ok(sum)
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// ProtoJSON lets a writer spell `1.0` as `1`, and print a `float` with the digits of a `double`.
fn normalize(value: &mut Value) {
    match value {
        Value::Number(number) => *value = number.as_f64().map(|number| number as f32).into(),
        Value::Array(items) => items.iter_mut().for_each(normalize),
        Value::Object(members) => members.values_mut().for_each(normalize),
        _ => {}
    }
}
