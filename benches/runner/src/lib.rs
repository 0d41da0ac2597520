//! Loads the payloads, checks that the contestants agree, times them and writes the report.
//!
//! This crate and the peers do not depend on wireview, so a change to it rebuilds none of them.

mod fields;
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
mod variant;

use std::hint::black_box;
use std::io::{IsTerminal, stderr};

use anyhow::{Result, bail};
use bench_suite::{Case, corpus, schemas};
use clap::Parser;

pub use fields::descriptor_set;
use heat::Heat;
use options::Options;
use referee::Referee;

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
    for schema in schemas() {
        bench_prost_reflect::enter(&mut cases, schema, &descriptor_set(schema)?)?;
    }
    formats::enter(&mut cases);
    limit::enter(&mut cases);
    if options.repeat.is_none() {
        google::enter(&mut cases, &options)?;
    }

    let mut heats = heat::select(&cases, &options)?;
    if let Some(passes) = options.repeat {
        return repeat(&mut heats, &cases, passes);
    }
    let mut referee = Referee::new(&cases);
    for heat in &mut heats {
        if stderr().is_terminal() {
            eprint!("{:<40}\r", heat.name());
        }
        let mut jobs = heat.prepare(&cases)?;
        referee.check(heat, &jobs)?;
        if options.criterion {
            measure::with_criterion(heat, &mut jobs);
        } else if !options.check {
            measure::interleaved(heat, &mut jobs, options.rounds)?;
        }
    }
    if options.check {
        let count: usize = heats.iter().map(|heat| heat.lanes.len()).sum();
        println!("the checksums of {count} cases agree");
    } else if !options.criterion {
        report::publish(&heats, &options)?;
    }
    Ok(())
}

/// Runs one case and nothing else, for a profiler to watch.
fn repeat(heats: &mut [Heat], cases: &[Case], passes: u64) -> Result<()> {
    let [heat] = heats else {
        bail!("--repeat needs one --payload and one --workload");
    };
    let [job] = &mut heat.prepare(cases)?[..] else {
        bail!("--repeat needs one --contestant");
    };
    let seconds = (job.time)(passes)?.as_secs_f64();
    let speed = heat.input.size as f64 * passes as f64 / seconds / 1e6;
    println!("{passes} passes in {seconds:.3} s: {speed:.0} MB/s");
    Ok(())
}

/// Puts glibc's allocator in the state that it has in a long-running process. Until it has seen a
/// large block freed, it hands memory back to the kernel after each pass, and contestants that
/// allocate would be timed on page faults.
fn settle_allocator() {
    drop(black_box(Vec::<u8>::with_capacity(30 << 20)));
}
