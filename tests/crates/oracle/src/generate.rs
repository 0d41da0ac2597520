//! Unusual encodings of a schema: shuffled, split, padded, and mixed with unknown fields.

use arbitrary::Unstructured;

use crate::schema::{Field, Label, Schema, Type};
use crate::write;

/// Makes inputs out of random bytes. Once those run out, it makes the plainest choices.
pub struct Generator<'a> {
    dice: Unstructured<'a>,
    /// How many more fields the current input may get.
    budget: usize,
    /// One varint in this many is padded.
    padding: usize,
    /// Most fields are picked by one of these, so that they occur again and again.
    favourites: [usize; 3],
}

impl<'a> Generator<'a> {
    /// A generator that takes its choices from `dice`.
    pub fn new(dice: &'a [u8]) -> Self {
        Self {
            dice: Unstructured::new(dice),
            budget: 0,
            padding: 1,
            favourites: [0; 3],
        }
    }

    /// A number below `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.dice.choose_index(bound).unwrap_or(0)
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    /// A well-formed message, though it may lack required fields.
    pub fn input(&mut self, schema: &Schema) -> Vec<u8> {
        self.budget = [8, 24, 60, 150][self.below(4)];
        self.padding = [250, 10, 2][self.below(3)];
        self.favourites = [(); 3].map(|()| self.below(256));
        self.message(schema, 5)
    }

    /// Damages an input in one to three places.
    pub fn mutate(&mut self, input: &mut Vec<u8>) {
        for _ in 0..=self.below(3) {
            let (at, byte) = (self.below(input.len() + 1), self.below(256) as u8);
            match self.below(6) {
                0 if at < input.len() => input[at] ^= 1 << (byte % 8),
                1 if at < input.len() => input[at] = byte,
                2 if at < input.len() => drop(input.remove(at)),
                3 => input.truncate(at),
                4 => input
                    .iter_mut()
                    .skip(at)
                    .take(usize::from(byte % 12))
                    .for_each(|byte| *byte |= 0x80),
                _ => input.insert(at, byte),
            }
        }
    }

    fn message(&mut self, schema: &Schema, depth: u32) -> Vec<u8> {
        let mut parts = Vec::new();
        for field in &schema.fields {
            if (field.label == Label::Required || schema.is_entry) && !self.one_in(8) {
                parts.push((field.number, self.field(field, depth)));
            }
        }
        let most = if schema.is_entry {
            2
        } else {
            4 * depth as usize + 1
        };
        for _ in 0..self.below(most).min(self.budget) {
            self.budget = self.budget.saturating_sub(1);
            let pick = match self.below(5) {
                favourite @ 0..3 => self.favourites[favourite],
                _ => self.below(256),
            };
            parts.push(match schema.fields.get(pick % schema.fields.len().max(1)) {
                Some(field) if !self.one_in(8) => (field.number, self.field(field, depth)),
                field => self.stray(field, depth),
            });
        }
        // Fields in number order take the fast path of the index pass.
        match self.below(3) {
            0 => parts.sort_by_key(|part| part.0),
            1 => parts.reverse(),
            _ => {}
        }
        parts.into_iter().flat_map(|part| part.1).collect()
    }

    /// A field with an unknown number, or with the number of `field` and another wire type.
    fn stray(&mut self, field: Option<&Field>, depth: u32) -> (u32, Vec<u8>) {
        let ty = match self.below(5) {
            0 => Type::Uint64,
            1 => Type::Bytes,
            2 => Type::Fixed32,
            3 => Type::Fixed64,
            _ => Type::Group("cases2.Node".into()),
        };
        let is_foreign = |field: &&Field| {
            field.ty.wire_type() != ty.wire_type() && !(field.is_packable() && ty == Type::Bytes)
        };
        let number = match field.filter(is_foreign) {
            Some(field) if self.one_in(2) => field.number,
            _ => [90, 99, 5000, 400_000, 536_870_910][self.below(5)],
        };
        (
            number,
            self.field(
                &Field {
                    number,
                    label: Label::Optional,
                    ty,
                    is_float: false,
                },
                depth,
            ),
        )
    }

    fn field(&mut self, field: &Field, depth: u32) -> Vec<u8> {
        let (number, wire_type) = (u64::from(field.number), field.ty.wire_type());
        let is_run = field.is_packable() && !self.one_in(3);
        let mut out = self.varint(number * 8 + if is_run { 2 } else { wire_type }, 5);
        let payload = match field.ty.nested() {
            Some(schema) if depth > 0 => self.message(schema, depth - 1),
            Some(_) => Vec::new(),
            None if is_run => (0..self.len())
                .flat_map(|_| self.number(&field.ty))
                .collect(),
            None if wire_type == 2 => self.text(&field.ty),
            None => return [out, self.number(&field.ty)].concat(),
        };
        if wire_type == 3 {
            return [out, payload, self.varint(number * 8 + 4, 5)].concat();
        }
        out.extend(self.varint(payload.len() as u64, 5));
        [out, payload].concat()
    }

    fn len(&mut self) -> usize {
        let bound = [2, 3, 4, 6, 12, 12, 40, 150][self.below(8)];
        self.below(bound)
    }

    fn text(&mut self, ty: &Type) -> Vec<u8> {
        let (len, letter) = (self.len(), b'a' + self.below(3) as u8);
        let odd: &[u8] = match self.below(6) {
            3 => "é".as_bytes(),
            4 => "語🦀".as_bytes(),
            5 if *ty == Type::Bytes => b"\xff\x80\0",
            _ => b"",
        };
        let mut text = vec![letter; len];
        let at = self.below(len + 1);
        text.splice(at..at, odd.iter().copied());
        text
    }

    fn number(&mut self, ty: &Type) -> Vec<u8> {
        let bits = match (ty, self.below(6)) {
            (Type::Closed(numbers), 0..3) => numbers[self.below(numbers.len())] as u64,
            (_, 0..2) => self.below(3) as u64,
            (_, 2) => u64::MAX >> self.below(64),
            (_, 3) => 1 << self.below(64),
            _ => self.dice.arbitrary::<u64>().unwrap_or(0) >> self.below(64),
        };
        if ty.wire_type() != 0 {
            return write::element(ty.wire_type(), bits);
        }
        let mut bytes = self.varint(bits, 10);
        // The excess bits of a tenth byte are dropped.
        if let Some(tenth) = bytes.get_mut(9).filter(|_| self.one_in(4)) {
            *tenth |= 0x7e;
        }
        bytes
    }

    fn varint(&mut self, value: u64, max_len: usize) -> Vec<u8> {
        let len = if self.one_in(self.padding) {
            1 + self.below(max_len)
        } else {
            1
        };
        write::padded(value, len)
    }
}
