//! Inputs that would show any cost that grows faster than their size.

use std::collections::HashMap;

use wireview::{Decode, Encode, UnknownFields, View};
use wireview_test_support::ReadAll;

#[derive(View, Encode, Decode, ReadAll)]
pub struct Node {
    #[wire(1)]
    left: Option<Box<Node>>,
    #[wire(2)]
    right: Option<Box<Node>>,
    #[wire(3)]
    leaves: Vec<Leaf>,
    #[wire(4)]
    nums: Vec<u32>,
    #[wire(5)]
    text: String,
    #[wire(6)]
    counts: HashMap<u32, u32>,
    #[wire(7, group)]
    limb: Option<Box<Node>>,
    #[wire(8)]
    strict: Option<Strict>,
    #[wire(unknown)]
    unknown: UnknownFields,
}

#[derive(View, Encode, Decode, ReadAll)]
pub struct Leaf {
    #[wire(1)]
    id: u32,
}

#[derive(View, Encode, Decode, ReadAll)]
pub struct Strict {
    #[wire(1, required)]
    id: u32,
}

/// An input of about the size that it is given.
pub struct Input {
    pub name: &'static str,
    pub make: fn(usize) -> Vec<u8>,
    pub verdict: Verdict,
}

/// What the operations must make of an input.
#[derive(Clone, Copy)]
pub enum Verdict {
    Valid,
    TooDeep,
    /// It is valid, but its messages have more fragments than a view can list. What has no heap may
    /// refuse it.
    Scattered,
}

const fn valid(name: &'static str, make: fn(usize) -> Vec<u8>) -> Input {
    Input {
        name,
        make,
        verdict: Verdict::Valid,
    }
}

const fn too_deep(name: &'static str, make: fn(usize) -> Vec<u8>) -> Input {
    Input {
        name,
        make,
        verdict: Verdict::TooDeep,
    }
}

fn varint(value: usize) -> Vec<u8> {
    let mut bytes = [0; 10];
    let len = wireview::raw::encode_varint(value as u64, &mut bytes).expect("ten bytes do");
    bytes[..len].into()
}

fn len(number: u8, payload: &[u8]) -> Vec<u8> {
    [&[(number << 3) | 2], &varint(payload.len())[..], payload].concat()
}

fn fill(size: usize, unit: &[u8]) -> Vec<u8> {
    unit.repeat(size / unit.len())
}

fn nest(levels: usize, inner: Vec<u8>) -> Vec<u8> {
    (0..levels).fold(inner, |inner, _| len(1, &inner))
}

/// Every singular message down to `levels`, once.
fn fan(levels: usize) -> Vec<u8> {
    let inner = if levels > 1 {
        fan(levels - 1)
    } else {
        Vec::new()
    };
    [len(1, &inner), len(2, &inner)].concat()
}

/// Binary inputs.
pub const WIRE: &[Input] = &[
    valid("one string", |size| len(5, &fill(size, "aé".as_bytes()))),
    valid("one packed run", |size| {
        len(4, &fill(size, b"\x01\x81\x01"))
    }),
    valid("empty elements", |size| fill(size, b"\x1a\x00")),
    valid("interleaved lists", |size| {
        fill(size, b"\x1a\x00\x22\x01\x07\x20\x07")
    }),
    valid("overridden strings", |size| fill(size, b"\x2a\x01a")),
    valid("map entries", |size| {
        (0..size / 8)
            .flat_map(|key| len(6, &[&[8], &varint(key << 7)[..]].concat()))
            .collect()
    }),
    valid("unknown fields", |size| fill(size, b"\x78\x01")),
    valid("unknown groups 100 deep", |size| {
        fill(size, &[[0x7b; 100], [0x7c; 100]].concat())
    }),
    valid("fragments", |size| fill(size, b"\x0a\x02\x20\x07")),
    valid("fragments 8 deep", |size| {
        fill(size, &nest(8, b"\x20\x07".into()))
    }),
    valid("fragments, required last", |size| {
        [fill(size, b"\x42\x00"), len(8, b"\x08\x01")].concat()
    }),
    // Each split message costs a pass over the root, so only 1% of this input is small fields.
    valid("510 split messages around 1% of fields", |size| {
        [
            fan(8),
            fill(size / 100, b"\x78\x01"),
            fan(8),
            len(15, &vec![0; size]),
        ]
        .concat()
    }),
    valid("messages 99 deep", |size| nest(99, fill(size, b"\x1a\x00"))),
    // Each group costs a pass over all that it holds.
    valid("groups 99 deep around 10% of fields", |size| {
        [
            vec![0x3b; 99],
            fill(size / 10, b"\x20\x07"),
            len(15, &vec![0; size]),
            vec![0x3c; 99],
        ]
        .concat()
    }),
    too_deep("open groups", |size| fill(size, b"\x7b")),
];

/// JSON texts.
pub const JSON: &[Input] = &[
    valid("one string", |size| {
        [br#"{"text":""#, &fill(size, br"a\u00e9")[..], br#""}"#].concat()
    }),
    valid("numbers", |size| {
        [br#"{"nums":["#, &fill(size, b"7,")[..], b"7]}"].concat()
    }),
    valid("empty elements", |size| {
        [br#"{"leaves":["#, &fill(size, b"{},")[..], b"{}]}"].concat()
    }),
    valid("map entries", |size| {
        let entries = (0..size / 12).map(|key| format!(r#""{}":1"#, key + 10_000_000));
        format!(
            r#"{{"counts":{{{}}}}}"#,
            entries.collect::<Vec<_>>().join(",")
        )
        .into()
    }),
    valid("messages 99 deep", |size| {
        [
            &br#"{"left":"#.repeat(99)[..],
            br#"{"nums":["#,
            &fill(size, b"7,"),
            b"7]}",
            &[b'}'; 99],
        ]
        .concat()
    }),
    too_deep("open objects", |size| fill(size, br#"{"left":"#)),
];

/// Texts in text format.
pub const TEXT: &[Input] = &[
    valid("adjacent strings", |size| {
        [b"text:", &fill(size, br"'a\n' ")[..]].concat()
    }),
    valid("fields out of order", |size| {
        fill(size, b"nums:7 leaves{} ")
    }),
    valid("messages 99 deep", |size| {
        [
            &b"left{".repeat(99)[..],
            &fill(size, b"nums:7 "),
            &[b'}'; 99],
            b"nums:1 text:'' right{}",
        ]
        .concat()
    }),
    too_deep("open messages", |size| fill(size, b"left{")),
];
