//! Small flat messages.

use bench_prost::{packet::Packet, say_hi::SayHi, user::User};
use fastrand::Rng;
use prost::encoding::{bool, fixed64, float, int32, string, uint64};
use prost_types::DescriptorProto;
use prost_types::field_descriptor_proto::Type;

use super::draw::{character, number, sentence, word};

const FAMILY_NAMES: &str = "王李张刘陈杨黄赵吴周";
const GIVEN_NAMES: &str = "伟芳娜敏静丽强磊军洋勇艳杰涛明";
const DOMAINS: [&str; 4] = [
    "example.com",
    "example.org",
    "mail.example.net",
    "eu.corp.example",
];

pub fn packet(rng: &mut Rng) -> Packet {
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
pub fn user(rng: &mut Rng) -> User {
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

pub fn say_hi(rng: &mut Rng) -> SayHi {
    SayHi {
        id: number(rng, 31) as i32,
        something: sentence(rng, 1, 5),
        extra_info: rng.bool().then(|| sentence(rng, 2, 8)),
    }
}

/// Every third of the declared fields is set in most messages, and each other one in few.
pub fn sparse(rng: &mut Rng, declared: &DescriptorProto) -> Vec<u8> {
    let mut out = Vec::new();
    for (position, field) in declared.field.iter().enumerate() {
        let percent = if position % 3 == 0 { 85 } else { 10 };
        if rng.u8(..100) >= percent {
            continue;
        }
        let tag = field.number().unsigned_abs();
        match field.r#type() {
            Type::String => string::encode(tag, &sentence(rng, 1, 6), &mut out),
            Type::Int32 => int32::encode(tag, &(number(rng, 21) as i32), &mut out),
            Type::Bool => bool::encode(tag, &rng.bool(), &mut out),
            Type::Float => float::encode(tag, &rng.f32(), &mut out),
            Type::Fixed64 => fixed64::encode(tag, &rng.u64(..), &mut out),
            _ => uint64::encode(tag, &number(rng, 64), &mut out),
        }
    }
    out
}
