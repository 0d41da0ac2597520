//! Messages made of other messages: maps, chains, groups and huge leaves.

use bench_prost::blobs::{Graph, Model, Tensor};
use bench_prost::events::{Attribute, Batch, Event, Scalar, scalar::Kind};
use bench_prost::groups::Answer;
use bench_prost::groups::answer::{Hit, hit::Snippet};
use bench_prost::maps::{Endpoint, Service};
use fastrand::Rng;
use prost::Message;

use super::draw::{list, number, sentence, word};

/// prost would write a map in the random order of its hasher, so each entry is written as a message
/// of its own, and those are joined. A counter in each key keeps it apart from the others.
pub fn service(rng: &mut Rng) -> Vec<u8> {
    let mut out = Vec::new();
    let mut add = |fill: &mut dyn FnMut(&mut Service)| {
        let mut part = Service::default();
        fill(&mut part);
        out.extend(part.encode_to_vec());
    };
    add(&mut |part| part.name = word(rng, 5, 20));
    for count in 0..rng.u8(2..20) {
        let key = format!("{}.{count}", word(rng, 3, 18));
        add(&mut |part| part.labels = [(key.clone(), sentence(rng, 1, 3))].into());
    }
    for count in 0..rng.u8(..8) {
        let key = format!("{}.{count}", word(rng, 3, 10));
        add(&mut |part| part.quotas = [(key.clone(), number(rng, 40) as i64)].into());
    }
    for count in 0..rng.u32(..6) {
        let port = 1000 * count + rng.u32(1..1000);
        add(&mut |part| part.endpoints = [(port, endpoint(rng))].into());
    }
    out
}

fn endpoint(rng: &mut Rng) -> Endpoint {
    Endpoint {
        host: format!("{}.example", word(rng, 3, 16)),
        weight: rng.u32(..200),
    }
}

pub fn batch(rng: &mut Rng) -> Batch {
    let events = list(rng.usize(50..500), || Event {
        time: 1_700_000_000_000_000_000 + rng.u64(..1 << 50),
        name: sentence(rng, 1, 3),
        attributes: list(rng.usize(2..14), || attribute(rng)),
    });
    Batch { events }
}

fn attribute(rng: &mut Rng) -> Attribute {
    let kind = match rng.u8(..10) {
        0 => Kind::Flag(rng.bool()),
        1 => Kind::Real(rng.f64()),
        2..5 => Kind::Whole(number(rng, 20) as i64),
        _ => Kind::Text(sentence(rng, 1, 4)),
    };
    Attribute {
        key: format!("{}.{}", word(rng, 2, 7), word(rng, 3, 12)),
        value: Some(Scalar { kind: Some(kind) }),
    }
}

pub fn answer(rng: &mut Rng) -> Answer {
    let hit = list(rng.usize(10..200), || Hit {
        url: format!("https://{}.example/{}", word(rng, 3, 12), word(rng, 0, 20)),
        score: Some(rng.f32()),
        fingerprint: rng.bool().then(|| rng.u64(..)),
        snippet: list(rng.usize(..3), || Snippet {
            offset: Some(number(rng, 16) as i32),
            text: Some(sentence(rng, 2, 8)),
        }),
    });
    Answer {
        query: Some(sentence(rng, 1, 4)),
        hit,
    }
}

pub fn model(rng: &mut Rng) -> Model {
    let tensors = list(rng.usize(2..8), || {
        let mut weights = vec![0; rng.usize(10_000..400_000)];
        rng.fill(&mut weights);
        Tensor {
            name: word(rng, 5, 30),
            weights,
        }
    });
    Model {
        name: word(rng, 5, 20),
        graph: Some(Graph { tensors }),
    }
}
