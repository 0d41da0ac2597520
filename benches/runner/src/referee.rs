//! Checks that the contestants of each heat did the same work.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result, ensure};
use bench_suite::{Case, Proof, Role, Workload};
use serde_json::Value;

use crate::heat::{Heat, entrants};
use crate::payload::lay_out;

/// Compares each lane's checksum with that of the first peer, selected or not.
pub fn check(heats: &[Heat], cases: &[Case]) -> Result<()> {
    let mut faults = Vec::new();
    for heat in heats {
        let reference = first_peer(cases, heat, heat.workload)?;
        let expected = checksum(
            &(reference.prepare)(heat.input.messages)?.proof,
            heat,
            cases,
        )?;
        for lane in heat
            .lanes
            .iter()
            .filter(|lane| lane.contestant.role != Role::Limit)
        {
            let (name, peer) = (lane.contestant.name, reference.contestant.name);
            let found = checksum(&lane.job.proof, heat, cases)
                .with_context(|| format!("reading what {name} wrote in {}", heat.name()))?;
            if found != expected {
                faults.push(format!(
                    "{}: {name} has {found:#x}, {peer} {expected:#x}",
                    heat.name()
                ));
            }
        }
    }
    ensure!(faults.is_empty(), "checksums differ\n{}", faults.join("\n"));
    Ok(())
}

fn first_peer<'a>(cases: &'a [Case], heat: &Heat, workload: Workload) -> Result<&'a Case> {
    entrants(cases, heat.input, workload)
        .find(|case| case.contestant.role == Role::Peer)
        .with_context(|| format!("no peer can check {}", heat.name()))
}

/// Reduces a proof to a number. Protobuf output is read back in full by a peer.
fn checksum(proof: &Proof, heat: &Heat, cases: &[Case]) -> Result<u64> {
    match proof {
        Proof::Sum(sum) => Ok(*sum),
        Proof::Output(texts) if heat.workload == Workload::Json => {
            let mut hasher = DefaultHasher::new();
            for text in texts {
                let mut value = serde_json::from_slice(text)?;
                normalize(&mut value);
                value.hash(&mut hasher);
            }
            Ok(hasher.finish())
        }
        Proof::Output(messages) => {
            let reader = first_peer(cases, heat, Workload::ReadAll)?;
            checksum(&(reader.prepare)(lay_out(messages))?.proof, heat, cases)
        }
    }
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
