//! The timed loops: read, parse and write. A library supplies only its own calls.

use std::error::Error;
use std::hint::black_box;

use anyhow::{Result, anyhow};

use crate::{Case, Contestant, Job, Messages, Proof, Workload};

/// Enters one contestant for workloads on one schema.
pub struct Entry<'a> {
    cases: &'a mut Vec<Case>,
    schema: &'static str,
    contestant: Contestant,
}

impl<'a> Entry<'a> {
    /// An entry that adds its cases to `cases`.
    pub fn new(cases: &'a mut Vec<Case>, schema: &'static str, contestant: Contestant) -> Self {
        Self {
            cases,
            schema,
            contestant,
        }
    }

    /// Enters a job that `prepare` makes.
    pub fn job(
        &mut self,
        workload: Workload,
        prepare: impl Fn(Messages) -> Result<Job> + 'static,
    ) -> &mut Self {
        self.cases.push(Case {
            schema: self.schema,
            workload,
            contestant: self.contestant,
            prepare: Box::new(prepare),
        });
        self
    }

    /// Times `parse` and `walk` on each message.
    pub fn read<M, E: Error, F: Error>(
        &mut self,
        workload: Workload,
        parse: impl Fn(&'static [u8]) -> Result<M, E> + Copy + 'static,
        walk: impl Fn(&M) -> Result<u64, F> + Copy + 'static,
    ) -> &mut Self {
        self.job(workload, move |messages| {
            Job::reading(messages, parse, walk)
        })
    }

    /// Times `parse` on each message. `walk` only proves that the result holds every value.
    pub fn parse<M, E: Error, F: Error>(
        &mut self,
        workload: Workload,
        parse: impl Fn(&'static [u8]) -> Result<M, E> + Copy + 'static,
        walk: impl Fn(&M) -> Result<u64, F> + Copy + 'static,
    ) -> &mut Self {
        self.job(workload, move |messages| {
            let proof = Proof::Sum(checksum(messages, parse, walk)?);
            Ok(Job::new(proof, move || {
                for message in black_box(messages) {
                    black_box(parse(message).as_ref().map_err(failure)?);
                }
                Ok(())
            }))
        })
    }

    /// Times `walk` on what `load` made of each message beforehand.
    pub fn walk<M: 'static, E: Error, F: Error>(
        &mut self,
        workload: Workload,
        load: impl Fn(&'static [u8]) -> Result<M, E> + 'static,
        walk: impl Fn(&M) -> Result<u64, F> + Copy + 'static,
    ) -> &mut Self {
        self.job(workload, move |messages| {
            let loaded = load_all(messages, &load)?;
            let sum = move || {
                let add = |sum: u64, one| Ok(sum.wrapping_add(walk(one).map_err(failure)?));
                black_box(&loaded).iter().try_fold(0, add)
            };
            Ok(Job::new(Proof::Sum(sum()?), move || {
                sum().map(|sum| _ = black_box(sum))
            }))
        })
    }

    /// Times `parse` on each JSON text, which is known to be UTF-8. `walk` only proves that the result
    /// holds every value.
    pub fn read_json<M, E: Error, F: Error>(
        &mut self,
        parse: impl Fn(&'static str) -> Result<M, E> + Copy + 'static,
        walk: impl Fn(&M) -> Result<u64, F> + Copy + 'static,
    ) -> &mut Self {
        self.job(Workload::ReadJson, move |messages| {
            let texts = load_all(messages, std::str::from_utf8)?;
            let mut sum = 0u64;
            for text in &texts {
                sum = sum.wrapping_add(walk(&parse(text).map_err(failure)?).map_err(failure)?);
            }
            Ok(Job::new(Proof::Sum(sum), move || {
                for text in black_box(&texts) {
                    black_box(parse(text).as_ref().map_err(failure)?);
                }
                Ok(())
            }))
        })
    }

    /// Times `write` on what `load` made of each message beforehand.
    pub fn write<M: 'static, E: Error>(
        &mut self,
        workload: Workload,
        load: impl Fn(&'static [u8]) -> Result<M, E> + 'static,
        write: impl FnMut(&M, &mut Vec<u8>) -> Result<()> + Copy + 'static,
    ) -> &mut Self {
        self.job(workload, move |messages| {
            Job::writing(load_all(messages, &load)?, write)
        })
    }

    /// Times `make`, which gives a new `Vec`, on what `load` made of each message beforehand.
    pub fn write_new<M: 'static, E: Error>(
        &mut self,
        load: impl Fn(&'static [u8]) -> Result<M, E> + 'static,
        make: impl FnMut(&M) -> Result<Vec<u8>> + Copy + 'static,
    ) -> &mut Self {
        self.job(Workload::EncodeToVec, move |messages| {
            Job::allocating(load_all(messages, &load)?, make)
        })
    }

    /// Times `convert` from the bytes of each message to other bytes.
    pub fn convert(
        &mut self,
        workload: Workload,
        convert: impl Fn(&'static [u8], &mut Vec<u8>) -> Result<()> + Copy + 'static,
    ) -> &mut Self {
        self.job(workload, move |messages| {
            Job::writing(messages.to_vec(), move |message, out| convert(message, out))
        })
    }
}

impl Job {
    /// A job that parses and walks each message.
    pub fn reading<M, E: Error, F: Error>(
        messages: Messages,
        parse: impl Fn(&'static [u8]) -> Result<M, E> + Copy + 'static,
        walk: impl Fn(&M) -> Result<u64, F> + Copy + 'static,
    ) -> Result<Self> {
        let proof = Proof::Sum(checksum(messages, parse, walk)?);
        Ok(Self::new(proof, move || {
            black_box(checksum(black_box(messages), parse, walk)?);
            Ok(())
        }))
    }

    /// A job that writes each value in turn to one buffer, which is emptied in between.
    pub fn writing<M: 'static>(
        values: Vec<M>,
        mut write: impl FnMut(&M, &mut Vec<u8>) -> Result<()> + 'static,
    ) -> Result<Self> {
        let mut output = vec![Vec::new(); values.len()];
        for (value, out) in values.iter().zip(&mut output) {
            write(value, out)?;
        }
        let mut out = Vec::new();
        Ok(Self::new(Proof::Output(output), move || {
            for value in black_box(&values) {
                out.clear();
                write(value, &mut out)?;
                black_box(out.as_slice());
            }
            Ok(())
        }))
    }

    /// A job that writes each value to a new `Vec`, and drops it.
    pub fn allocating<M: 'static>(
        values: Vec<M>,
        mut make: impl FnMut(&M) -> Result<Vec<u8>> + 'static,
    ) -> Result<Self> {
        let output = values.iter().map(&mut make).collect::<Result<_>>()?;
        Ok(Self::new(Proof::Output(output), move || {
            for value in black_box(&values) {
                black_box(make(value)?.as_slice());
            }
            Ok(())
        }))
    }
}

/// Applies `load` to every message.
pub fn load_all<M, E: Error>(
    messages: Messages,
    load: impl Fn(&'static [u8]) -> Result<M, E>,
) -> Result<Vec<M>> {
    messages
        .iter()
        .map(|message| load(message).map_err(failure))
        .collect()
}

// Out of line, so that the proof and the timed passes run the very same machine code.
#[inline(never)]
fn checksum<M, E: Error, F: Error>(
    messages: Messages,
    parse: impl Fn(&'static [u8]) -> Result<M, E>,
    walk: impl Fn(&M) -> Result<u64, F>,
) -> Result<u64> {
    let mut sum = 0u64;
    for message in messages {
        let parsed = parse(message);
        sum = sum.wrapping_add(walk(parsed.as_ref().map_err(failure)?).map_err(failure)?);
    }
    Ok(sum)
}

#[cold]
fn failure(error: impl Error) -> anyhow::Error {
    anyhow!("{error}")
}
