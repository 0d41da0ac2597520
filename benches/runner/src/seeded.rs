//! The payloads that need no corpus: batches of small messages, varied enough in length and value
//! that a branch predictor cannot learn them.

use anyhow::{Result, bail};
use bench_prost::{packet::Packet, say_hi::SayHi, user::User};
use fastrand::Rng;
use prost::Message;

const SEED: u64 = 0x7769_7265;
const FAMILY_NAMES: &str = "王李张刘陈杨黄赵吴周";
const GIVEN_NAMES: &str = "伟芳娜敏静丽强磊军洋勇艳杰涛明";
const DOMAINS: [&str; 4] = [
    "example.com",
    "example.org",
    "mail.example.net",
    "eu.corp.example",
];

/// The encoded messages of a seeded schema.
pub fn messages(schema: &str) -> Result<Vec<Vec<u8>>> {
    Ok(match schema {
        "packet" => batch(10_000, packet),
        "user" => batch(20_000, user),
        "say_hi" => batch(20_000, say_hi),
        _ => bail!("there is no generator of {schema} messages"),
    })
}

fn batch<M: Message>(count: usize, make: fn(&mut Rng) -> M) -> Vec<Vec<u8>> {
    let mut rng = Rng::with_seed(SEED);
    (0..count).map(|_| make(&mut rng).encode_to_vec()).collect()
}

fn packet(rng: &mut Rng) -> Packet {
    Packet {
        id: number(rng, 31) as i32,
        sequence: number(rng, 48) as i64,
        reading: rng.f32() * 1000.0,
        source: format!("{}-{}", word(rng, 4, 17), rng.u16(..1000)),
        timestamp: 1_700_000_000_000 + rng.u64(..100_000_000_000),
        note: sentence(rng, 4, 11),
        status: rng.i32(0..600),
    }
}

/// One user in five has a Chinese name.
fn user(rng: &mut Rng) -> User {
    let login = word(rng, 3, 10);
    let name = if rng.u8(..5) == 0 {
        let given = (0..rng.u8(1..=2)).map(|_| GIVEN_NAMES);
        [FAMILY_NAMES]
            .into_iter()
            .chain(given)
            .map(|choices| character(rng, choices))
            .collect()
    } else {
        format!("{login} {}", word(rng, 3, 12))
    };
    User {
        user_id: rng.i32(1..10_000_000),
        name,
        age: rng.i32(13..100),
        email: format!(
            "{login}{}@{}",
            rng.u16(..1000),
            DOMAINS[rng.usize(..DOMAINS.len())]
        ),
    }
}

fn say_hi(rng: &mut Rng) -> SayHi {
    SayHi {
        id: number(rng, 31) as i32,
        something: sentence(rng, 1, 5),
        extra_info: rng.bool().then(|| sentence(rng, 2, 8)),
    }
}

/// A number of up to `bits` bits, with every width as likely as another.
fn number(rng: &mut Rng, bits: u32) -> u64 {
    let width = rng.u32(1..=bits);
    rng.u64(1 << (width - 1)..1 << width)
}

fn word(rng: &mut Rng, shortest: u8, longest: u8) -> String {
    (0..rng.u8(shortest..=longest))
        .map(|_| rng.lowercase())
        .collect()
}

fn sentence(rng: &mut Rng, fewest: u8, most: u8) -> String {
    Vec::from_iter((0..rng.u8(fewest..=most)).map(|_| word(rng, 2, 8))).join(" ")
}

fn character(rng: &mut Rng, choices: &str) -> char {
    let choices = Vec::from_iter(choices.chars());
    choices[rng.usize(..choices.len())]
}
