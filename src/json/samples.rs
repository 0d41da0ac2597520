//! A schema with every kind of field, and random messages of it, for the tests of the short cuts.

#![allow(dead_code, reason = "only the tables of these types are used")]

use std::boxed::Box;
use std::collections::BTreeMap;
use std::string::String;
use std::vec::Vec;

use fastrand::Rng;

use super::Options;
use crate::schema::{Field, Label, MessageRef, Type};
use crate::view::table_of;
use crate::well_known::{Any, Int32Value, Timestamp, Value};
use crate::wire::{self, END_GROUP, I32, I64, LEN, START_GROUP, VARINT, varint};
use crate::{Enum, Limits, Open, View};

#[derive(Enum, Clone, Copy, Default)]
enum Tone {
    #[default]
    Plain = 0,
    Sharp = 1,
    Flat = -1,
}

#[derive(View)]
#[wire(name = "samples.Tree")]
#[rustfmt::skip]
pub(super) struct Tree {
    #[wire(1)] left_child: Option<Box<Tree>>,
    #[wire(2)] count: i32,
    #[wire(3)] text: String,
    #[wire(4)] ratio: f64,
    #[wire(5)] share: f32,
    #[wire(6)] is_set: bool,
    #[wire(7)] total: Option<u64>,
    #[wire(oneof)] choice: Option<Choice>,
    #[wire(9)] open_tone: Open<Tone>,
    #[wire(11, sint)] steps: Vec<i32>,
    #[wire(12)] longs: Vec<i64>,
    #[wire(13, fixed, unpacked)] stamps: Vec<u32>,
    #[wire(14)] weights: Vec<f32>,
    #[wire(15, unpacked)] tones: Vec<Tone>,
    #[wire(16)] words: Vec<String>,
    #[wire(17)] kids: Vec<Tree>,
    #[wire(18)] by_name: BTreeMap<String, Tree>,
    #[wire(19)] tone_by_number: BTreeMap<i32, Tone>,
    #[wire(20)] text_by_truth: BTreeMap<bool, String>,
    #[wire(21)] strict: Option<Box<Strict>>,
    #[wire(22, group)] limbs: Vec<Limb>,
    #[wire(24)] span_id: Vec<u8>,
    #[wire(25)] time: Option<Timestamp>,
    #[wire(26)] wrapped: Option<Int32Value>,
    #[wire(27)] anything: Option<Value>,
    #[wire(28)] packed_away: Option<Any>,
    #[wire(3000)] a_name_that_is_too_long_for_one_window_of_text: u32,
}

#[derive(View)]
#[rustfmt::skip]
enum Choice {
    #[wire(8)] Branch(Box<Tree>),
    #[wire(10)] Tone(Tone),
    #[wire(23)] Number(u32),
}

#[derive(View)]
#[rustfmt::skip]
struct Strict {
    #[wire(1, required)] id: i32,
    #[wire(2, required)] tone: Tone,
    #[wire(3, group)] limb: Option<Limb>,
}

#[derive(View)]
#[rustfmt::skip]
struct Limb {
    #[wire(1)] tree: Option<Box<Tree>>,
    #[wire(2)] sums: BTreeMap<u64, f64>,
}

#[derive(View)]
#[wire(extends = "samples.Tree")]
#[rustfmt::skip]
struct Extras {
    #[wire(100, name = "samples.note")] note: Option<String>,
    #[wire(101, name = "samples.marks")] marks: Vec<u32>,
}

pub(super) fn tree() -> MessageRef<'static> {
    table_of::<Tree>().into()
}

/// Random options, some with a low depth limit. None prints defaults, which takes the index.
pub(super) fn options(random: &mut Rng) -> Options {
    let options = Options::new()
        .with_type::<Tree>()
        .with_proto_names(random.bool())
        .with_ignore_unknown(random.bool())
        .with_enum_numbers(random.bool())
        .with_opaque_any(random.bool())
        .with_otlp(random.u8(..4) == 0)
        .with_limits(Limits::new().with_max_depth(random.choice([2, 3, 100, 100]).unwrap()));
    match random.bool() {
        true => options.with_extensions::<Extras>(),
        false => options,
    }
}

/// Writes random messages.
pub(super) struct Maker<'r> {
    pub(super) random: &'r mut Rng,
    /// How many in a hundred choices fall on something unusual or malformed.
    pub(super) oddity: u8,
}

impl Maker<'_> {
    fn is_odd(&mut self) -> bool {
        self.random.u8(..100) < self.oddity
    }

    /// A message with up to `levels` below it.
    pub(super) fn message(&mut self, of: MessageRef<'_>, levels: u8) -> Vec<u8> {
        if of.name() == "google.protobuf.Any" {
            let tree = MessageRef::new(tree().table, of.registry);
            let payload = self.message(tree, levels.saturating_sub(1));
            return [delimited(1, b"x/samples.Tree"), delimited(2, &payload)].concat();
        }
        let (mut occurrences, share) = (Vec::new(), of.fields().len() / 5 + 1);
        for field in of.fields() {
            let is_wanted = field.label == Label::Required || self.random.usize(..share) == 0;
            if is_wanted == self.is_odd() || (levels == 0 && field.ty.is_message()) {
                continue;
            }
            let may_repeat = (field.label.is_list() && !field.packed) || self.is_odd();
            for _ in 0..self.random.usize(1..=if may_repeat { 3 } else { 1 }) {
                occurrences.push(self.occurrence(of, field, levels));
            }
        }
        if self.is_odd() {
            // Unknown fields, a group among them, and a known number with another wire type.
            let strays: [&[u8]; 4] = [b"\xf8\x03\x01", b"\xfb\x03\xfc\x03", b"\x15abcd", b"\0\0"];
            occurrences.push(self.random.choice(strays).unwrap().into());
        }
        if self.is_odd() {
            self.random.shuffle(&mut occurrences);
        }
        occurrences.concat()
    }

    fn occurrence(&mut self, owner: MessageRef<'_>, field: &Field<'_>, levels: u8) -> Vec<u8> {
        let tag = |wire_type| number(VARINT, wire::tag(field.number, wire_type).into());
        match field.ty.wire_type() {
            _ if field.ty.is_message() => {
                let fields = self.message(owner.message_of(field), levels - 1);
                match field.ty {
                    Type::Group => [tag(START_GROUP), fields, tag(END_GROUP)].concat(),
                    _ => delimited(field.number, &fields),
                }
            }
            LEN if self.is_odd() => delimited(field.number, b"\xff"),
            LEN => {
                let piece = self.random.choice(["a", "b", "é", "\"", "\n"]).unwrap();
                let count = self.random.choice([0, 1, 1, 31, 32, 70]).unwrap();
                delimited(field.number, piece.repeat(count).as_bytes())
            }
            wire_type if field.label.is_list() && field.packed != self.is_odd() => {
                let count = self.random.choice([0, 1, 2, 3, 5, 40]).unwrap();
                let run = (0..count).flat_map(|_| number(wire_type, self.bits(field.ty)));
                delimited(field.number, &Vec::from_iter(run))
            }
            wire_type => [tag(wire_type), number(wire_type, self.bits(field.ty))].concat(),
        }
    }

    fn bits(&mut self, ty: Type) -> u64 {
        let decimal = f64::from(self.random.i32(..) >> self.random.u8(..32)) / 100.0;
        let real = self.random.choice([0.0, -0.0, decimal, decimal]).unwrap();
        match ty {
            _ if self.is_odd() => self.random.choice([2, 1 << 32, u64::MAX]).unwrap(),
            Type::ClosedEnum if self.oddity > 0 => self.random.u64(..3),
            Type::Float => (real as f32).to_bits().into(),
            Type::Double => real.to_bits(),
            Type::Bool | Type::OpenEnum | Type::ClosedEnum => self.random.u64(..2),
            Type::Int32 => self.random.u64(..300),
            _ => self.random.u64(..) >> self.random.u8(..64),
        }
    }
}

fn number(wire_type: u32, bits: u64) -> Vec<u8> {
    let (bytes, len) = varint::encode(bits);
    match wire_type {
        I32 => (bits as u32).to_le_bytes().into(),
        I64 => bits.to_le_bytes().into(),
        _ => bytes[..len].into(),
    }
}

/// A length-delimited field.
pub(super) fn delimited(field_number: u32, payload: &[u8]) -> Vec<u8> {
    let header = [wire::tag(field_number, LEN).into(), payload.len() as u64];
    let [tag, len] = header.map(|value| number(VARINT, value));
    [&tag, &len, payload].concat()
}
