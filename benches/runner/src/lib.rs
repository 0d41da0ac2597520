//! Loads the payloads, checks that the contestants agree, times them and writes the report.
//!
//! This crate and the peers do not depend on wireview, so a change to it rebuilds none of them.

mod formats;
mod google;
mod heat;
mod limit;
mod measure;
mod options;
mod payload;
mod referee;
mod report;
mod seeded;

use std::hint::black_box;

use anyhow::{Result, bail};
use bench_suite::{Case, corpus};
use clap::Parser;

use heat::Heat;
use options::Options;

/// Runs the benchmark as the command line asks, on wireview's `cases` and everybody else's.
pub fn run(mut cases: Vec<Case>) -> Result<()> {
    let options = Options::parse();
    settle_allocator();
    if corpus().is_none() {
        eprintln!("WIREVIEW_CORPUS is not set: measuring the seeded payloads only");
    }
    bench_prost::enter(&mut cases);
    bench_buffa::enter(&mut cases);
    bench_quick::enter(&mut cases);
    formats::enter(&mut cases);
    limit::enter(&mut cases);
    if options.repeat.is_none() {
        google::enter(&mut cases, &options)?;
    }

    let mut heats = heat::prepare(&cases, &options)?;
    if let Some(passes) = options.repeat {
        return repeat(&mut heats, passes);
    }
    referee::check(&heats, &cases)?;
    if options.check {
        let count: usize = heats.iter().map(|heat| heat.lanes.len()).sum();
        println!("the checksums of {count} cases agree");
        Ok(())
    } else if options.criterion {
        measure::with_criterion(&mut heats);
        Ok(())
    } else {
        measure::interleaved(&mut heats, options.rounds)?;
        report::publish(&heats, &options)
    }
}

/// Runs one case and nothing else, for a profiler to watch.
fn repeat(heats: &mut [Heat], passes: u64) -> Result<()> {
    let [Heat { input, lanes, .. }] = heats else {
        bail!("--repeat needs one --payload and one --workload");
    };
    let [lane] = &mut lanes[..] else {
        bail!("--repeat needs one --contestant");
    };
    let seconds = (lane.job.time)(passes)?.as_secs_f64();
    let speed = input.size as f64 * passes as f64 / seconds / 1e6;
    println!("{passes} passes in {seconds:.3} s: {speed:.0} MB/s");
    Ok(())
}

/// Puts glibc's allocator in the state that it has in a long-running process. Until it has seen a
/// large block freed, it hands memory back to the kernel after each pass, and contestants that
/// allocate would be timed on page faults.
fn settle_allocator() {
    drop(black_box(Vec::<u8>::with_capacity(30 << 20)));
}
