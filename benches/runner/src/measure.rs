//! Times the lanes.

use std::time::Duration;

use anyhow::Result;
use bench_suite::Job;
use criterion::{Criterion, Throughput};

use crate::heat::{Heat, Lane};

/// Long enough that reading the clock does not show, short enough to fit between interruptions.
const SAMPLE: Duration = Duration::from_micros(200);
/// How long one lane runs before the next has its turn.
pub const TURN: Duration = Duration::from_millis(5);

/// Gives every lane one short turn in each round, and keeps its best sample.
///
/// Other processes can only slow a sample down, so the best one is the steadiest figure; and since
/// the lanes' turns alternate, a busy spell costs them all alike.
pub fn interleaved(heat: &mut Heat, jobs: &mut [Job], rounds: u32) -> Result<()> {
    for _ in 0..rounds {
        for (lane, job) in heat.lanes.iter_mut().zip(&mut *jobs) {
            take_turn(lane, job)?;
        }
    }
    Ok(())
}

fn take_turn(lane: &mut Lane, job: &mut Job) -> Result<()> {
    // This pass fills the caches and is not counted.
    let mut spent = (job.time)(1)?;
    let estimate = lane.best.min(spent.as_secs_f64()).max(1e-9);
    let passes = (SAMPLE.as_secs_f64() / estimate).ceil();
    loop {
        let sample = (job.time)(passes as u64)?;
        lane.best = lane.best.min(sample.as_secs_f64() / passes);
        spent += sample;
        if spent >= TURN {
            return Ok(());
        }
    }
}

/// Runs a heat as a criterion group.
pub fn with_criterion(heat: &Heat, jobs: &mut [Job]) {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20);
    let mut group = criterion.benchmark_group(heat.name());
    group.throughput(Throughput::BytesDecimal(heat.input.size as u64));
    for (lane, job) in heat.lanes.iter().zip(jobs) {
        group.bench_function(lane.contestant.name, |bencher| {
            bencher.iter_custom(|passes| (job.time)(passes).expect("the job ran before"));
        });
    }
    group.finish();
}
