//! Times the lanes.

use std::io::{IsTerminal, stderr};
use std::time::Duration;

use anyhow::Result;
use criterion::{Criterion, Throughput};

use crate::heat::{Heat, Lane};

/// Long enough that reading the clock does not show, short enough to fit between interruptions.
const SAMPLE: Duration = Duration::from_micros(200);
/// How long one lane runs before the next has its turn.
pub const TURN: Duration = Duration::from_millis(5);

/// Gives every lane of every heat one short turn in each round, and keeps its best sample.
///
/// Other processes can only slow a sample down, so the best one is the steadiest figure; and since
/// each lane's turns are spread over the whole run, a busy spell costs all lanes alike.
pub fn interleaved(heats: &mut [Heat], rounds: u32) -> Result<()> {
    for round in 1..=rounds {
        if stderr().is_terminal() {
            eprint!("round {round} of {rounds}\r");
        }
        heats
            .iter_mut()
            .flat_map(|heat| &mut heat.lanes)
            .try_for_each(take_turn)?;
    }
    Ok(())
}

fn take_turn(lane: &mut Lane) -> Result<()> {
    // This pass fills the caches and is not counted.
    let mut spent = (lane.job.time)(1)?;
    let estimate = lane.best.min(spent.as_secs_f64()).max(1e-9);
    let passes = (SAMPLE.as_secs_f64() / estimate).ceil();
    loop {
        let sample = (lane.job.time)(passes as u64)?;
        lane.best = lane.best.min(sample.as_secs_f64() / passes);
        spent += sample;
        if spent >= TURN {
            return Ok(());
        }
    }
}

/// Runs each heat as a criterion group.
pub fn with_criterion(heats: &mut [Heat]) {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20);
    for heat in heats {
        let mut group = criterion.benchmark_group(heat.name());
        group.throughput(Throughput::BytesDecimal(heat.input.size as u64));
        for Lane {
            contestant, job, ..
        } in &mut heat.lanes
        {
            group.bench_function(contestant.name, |bencher| {
                bencher.iter_custom(|passes| (job.time)(passes).expect("the job ran before"));
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
