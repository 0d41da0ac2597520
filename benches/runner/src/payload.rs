//! Loads payloads.

use std::fs;

use anyhow::{Context, Result};
use bench_suite::{Messages, Origin, Payload, Schema, corpus};

use crate::seeded;

/// A payload in memory.
#[derive(Clone, Copy)]
pub struct Input {
    pub schema: &'static Schema,
    pub payload: &'static Payload,
    pub messages: Messages,
    /// The bytes of all messages.
    pub size: usize,
}

impl Input {
    pub fn load(schema: &'static Schema, payload: &'static Payload) -> Result<Self> {
        let messages = match payload.origin {
            Origin::Seeded => lay_out(&seeded::messages(schema.name)?),
            Origin::Message(path) => lay_out(&[read(path)?]),
            Origin::Stream(path) => lay_out(&split(&read(path)?).context(path)?),
        };
        let size = messages.iter().map(|message| message.len()).sum();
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
