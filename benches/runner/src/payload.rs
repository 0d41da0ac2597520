//! Loads payloads.

use std::fs;

use anyhow::{Context, Result};
use bench_suite::{Messages, Origin, Payload, Schema, corpus};
use fastrand::Rng;

use crate::fields::Types;
use crate::{seeded, variant};

const SEED: u64 = 0x7769_7265;

/// A payload in memory.
#[derive(Clone, Copy)]
pub struct Input {
    pub schema: &'static Schema,
    pub payload: &'static Payload,
    pub messages: Messages,
    /// The bytes of all messages.
    pub size: usize,
}

/// How much of a payload is made.
#[derive(Clone, Copy)]
pub enum Extent {
    /// All its real messages, and so many bytes that a processor cannot learn their branches.
    Full,
    /// Enough to compare checksums on.
    Sample,
}

impl Input {
    pub fn load(
        schema: &'static Schema,
        payload: &'static Payload,
        extent: Extent,
    ) -> Result<Self> {
        let (originals, variation) = match payload.origin {
            Origin::Seeded => (Vec::new(), None),
            Origin::Message(path, variation) => (vec![read(path)?], Some(variation)),
            Origin::Stream(path, variation) => {
                (split(&read(path)?).context(path)?, Some(variation))
            }
        };
        let (fewest, least_size) = match extent {
            Extent::Full => (originals.len(), 2 << 20),
            Extent::Sample => (2, 32 << 10),
        };
        let types = Types::of(schema)?;
        let mut rng = Rng::with_seed(SEED);
        let (mut messages, mut size) = (Vec::new(), 0);
        while messages.len() < fewest || size < least_size {
            let message = match (originals.get(messages.len()), variation) {
                (Some(original), _) => original.clone(),
                (None, Some(variation)) => {
                    let original = rng.choice(&originals).context("the stream is empty")?;
                    variant::of(original, &types, variation, &mut rng)?
                }
                (None, None) => seeded::message(payload.name, &types, &mut rng)?,
            };
            size += message.len();
            messages.push(message);
        }
        let messages = lay_out(&messages);
        Ok(Self {
            schema,
            payload,
            messages,
            size,
        })
    }
}

/// Copies messages end to end into one buffer that lives for ever.
pub fn lay_out(messages: &[Vec<u8>]) -> Messages {
    let mut rest: &[u8] = messages.concat().leak();
    let slices = messages.iter().map(|message| {
        let slice;
        (slice, rest) = rest.split_at(message.len());
        slice
    });
    Vec::from_iter(slices).leak()
}

/// Splits a stream of length-prefixed messages.
fn split(mut stream: &[u8]) -> Result<Vec<Vec<u8>>> {
    let mut messages = Vec::new();
    while !stream.is_empty() {
        let length = prost::decode_length_delimiter(&mut stream)?;
        let message;
        (message, stream) = stream
            .split_at_checked(length)
            .context("a message is cut short")?;
        messages.push(message.to_vec());
    }
    Ok(messages)
}

fn read(path: &str) -> Result<Vec<u8>> {
    let path = corpus().context("WIREVIEW_CORPUS is not set")?.join(path);
    fs::read(&path).with_context(|| format!("reading {}", path.display()))
}
