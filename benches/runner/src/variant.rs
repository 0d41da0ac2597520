//! Makes a new message that is like a real one.
//!
//! It works on the wire format, so that the quirks of the original's writer stay: the order of the
//! fields, lists that are interleaved, numbers that are not packed, and groups.

use anyhow::{Context, Result};
use bench_suite::Variation;
use fastrand::Rng;
use prost::encoding::{
    DecodeContext, WireType, decode_key, decode_varint, encode_key, encode_varint, skip_field,
};
use prost_types::field_descriptor_proto::{Label, Type};
use prost_types::{DescriptorProto, FieldDescriptorProto};

use crate::fields::Types;

/// A variant of `original`, a message of the root type.
pub fn of(original: &[u8], types: &Types, variation: Variation, rng: &mut Rng) -> Result<Vec<u8>> {
    let mut varier = Varier {
        types,
        redraws: variation == Variation::Redrawn,
        rng,
    };
    varier.message(&mut &*original, types.root()?)
}

struct Varier<'a> {
    types: &'a Types,
    redraws: bool,
    rng: &'a mut Rng,
}

impl Varier<'_> {
    /// Varies the fields up to the end of `input`, or of the group that it is in.
    fn message(&mut self, input: &mut &[u8], declared: &DescriptorProto) -> Result<Vec<u8>> {
        // The number and the bytes of each occurrence of a field.
        let mut occurrences = Vec::new();
        while !input.is_empty() {
            let (number, wire_type) = decode_key(input)?;
            if wire_type == WireType::EndGroup {
                break;
            }
            let field = (declared.field.iter())
                .find(|field| field.number().unsigned_abs() == number)
                .with_context(|| format!("{} has no field {number}", declared.name()))?;
            let bytes = self.occurrence(input, field, wire_type)?;
            let may_go = self.redraws && field.label() == Label::Optional;
            if !(may_go && self.rng.u8(..10) == 0) {
                occurrences.push((field.number(), bytes));
            }
        }
        let lists = declared.field.iter();
        for list in lists.filter(|field| field.label() == Label::Repeated) {
            let places = (0..occurrences.len()).filter(|&at| occurrences[at].0 == list.number());
            let places = Vec::from_iter(places);
            for last in 1..places.len() {
                occurrences.swap(places[last], places[self.rng.usize(..=last)]);
            }
        }
        Ok(occurrences.into_iter().flat_map(|one| one.1).collect())
    }

    /// Takes the value of `field` from `input`, and gives a variant of it with its tag.
    fn occurrence(
        &mut self,
        input: &mut &[u8],
        field: &FieldDescriptorProto,
        wire_type: WireType,
    ) -> Result<Vec<u8>> {
        let (number, mut out) = (field.number().unsigned_abs(), Vec::new());
        encode_key(number, wire_type, &mut out);
        match wire_type {
            WireType::StartGroup => {
                out.extend(self.message(input, self.types.message(field.type_name())?)?);
                encode_key(number, WireType::EndGroup, &mut out);
            }
            WireType::LengthDelimited => {
                let length = usize::try_from(decode_varint(input)?)?;
                let payload;
                (payload, *input) = (input.split_at_checked(length))
                    .with_context(|| format!("{} is cut short", field.name()))?;
                let payload = self.payload(payload, field)?;
                encode_varint(payload.len() as u64, &mut out);
                out.extend(payload);
            }
            WireType::Varint if self.redraws => {
                let value = self.number_like(decode_varint(input)?, field.r#type());
                encode_varint(value, &mut out);
            }
            _ => {
                let start = *input;
                skip_field(wire_type, number, input, DecodeContext::default())?;
                out.extend(&start[..start.len() - input.len()]);
            }
        }
        Ok(out)
    }

    fn payload(&mut self, mut payload: &[u8], field: &FieldDescriptorProto) -> Result<Vec<u8>> {
        let mut elements = match field.r#type() {
            Type::Message => {
                return self.message(&mut payload, self.types.message(field.type_name())?);
            }
            Type::String if self.redraws => return Ok(self.text_like(str::from_utf8(payload)?)),
            Type::String | Type::Bytes => return Ok(payload.to_vec()),
            Type::Float | Type::Fixed32 | Type::Sfixed32 => Vec::from_iter(payload.chunks(4)),
            Type::Double | Type::Fixed64 | Type::Sfixed64 => Vec::from_iter(payload.chunks(8)),
            _ => Vec::from_iter(payload.split_inclusive(|byte| *byte < 0x80)),
        };
        self.rng.shuffle(&mut elements);
        Ok(elements.concat())
    }

    /// A number within four bits of the width of `value`. Enums and negative numbers stay.
    fn number_like(&mut self, value: u64, ty: Type) -> u64 {
        let widest = match ty {
            Type::Bool => return self.rng.u64(..2),
            Type::Int32 | Type::Uint32 | Type::Sint32 if value < 1 << 31 => 31,
            Type::Int64 | Type::Uint64 | Type::Sint64 if value < 1 << 63 => 63,
            _ => return value,
        };
        let width = (u64::BITS - value.leading_zeros() + self.rng.u32(..=8)).saturating_sub(4);
        let width = width.clamp(1, widest);
        self.rng.u64(1 << (width - 1)..1 << width)
    }

    /// Characters of `text`, from half as many to half as many again.
    fn text_like(&mut self, text: &str) -> Vec<u8> {
        let characters = Vec::from_iter(text.chars());
        let length = self
            .rng
            .usize(characters.len() / 2..=characters.len() * 3 / 2);
        let drawn = (0..length).filter_map(|_| self.rng.choice(&characters));
        String::from_iter(drawn).into_bytes()
    }
}
