//! The payloads that need no corpus. Their lengths and values are drawn at random, so that a branch
//! predictor cannot learn them.

mod draw;
mod nested;
mod records;
mod runs;
mod words;

use anyhow::{Result, bail};
use fastrand::Rng;
use prost::Message;

use crate::fields::Types;

/// The next message of a seeded payload, whose schema has `types`.
pub fn message(payload: &str, types: &Types, rng: &mut Rng) -> Result<Vec<u8>> {
    Ok(match payload {
        "packets" => records::packet(rng).encode_to_vec(),
        "users" => records::user(rng).encode_to_vec(),
        "say-hi" => records::say_hi(rng).encode_to_vec(),
        "sparse" => records::sparse(rng, types.root()?),
        "maps" => nested::service(rng),
        "events" => nested::batch(rng).encode_to_vec(),
        "groups" => nested::answer(rng).encode_to_vec(),
        "blobs" => nested::model(rng).encode_to_vec(),
        "dense-nodes" => runs::block(rng).encode_to_vec(),
        "shapes" => runs::sheet(rng).encode_to_vec(),
        "words-cjk" => words::page(rng, words::cjk).encode_to_vec(),
        "words-thai" => words::page(rng, words::thai).encode_to_vec(),
        _ => bail!("there is no generator of {payload}"),
    })
}
