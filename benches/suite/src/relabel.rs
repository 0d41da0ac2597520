//! The settings and the timed loop of [`Workload::Relabel`](crate::Workload::Relabel).

use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;

use anyhow::Result;

use crate::{Job, Messages, Proof};

/// A series is dropped if its metric's name starts with this.
pub const DROPPED_PREFIX: &str = "go_";

/// The label that every other series gets.
pub const LABEL: (&str, &str) = ("region", "eu-west");

const SHARDS: usize = 4;

/// A job that lets `apply` fill reused shards from each request. Its proof is a hash of their bytes.
pub fn job(
    messages: Messages,
    apply: impl Fn(&[u8], &mut [Vec<u8>]) -> Result<()> + 'static,
) -> Result<Job> {
    let mut shards = vec![Vec::new(); SHARDS];
    let mut pass = move |look: &mut dyn FnMut(&[Vec<u8>])| {
        for message in black_box(messages) {
            shards.iter_mut().for_each(Vec::clear);
            apply(message, &mut shards)?;
            look(&shards);
        }
        Ok(())
    };
    let mut hasher = DefaultHasher::new();
    pass(&mut |shards| shards.hash(&mut hasher))?;
    Ok(Job::new(Proof::Sum(hasher.finish()), move || {
        pass(&mut |shards| _ = black_box(shards))
    }))
}
