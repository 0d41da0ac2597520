//! Giving a literal its meaning, by the type of the field that it is compared with.

use alloc::{boxed::Box, vec::Vec};
use core::fmt::Display;
use core::str::FromStr;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::check::{Operand, Operator};
use crate::quoted::Quoted;
use crate::reflect::path::{Literal, Scanner};
use crate::reflect::{Error, Field, Kind, MessageType};
use crate::spelling::hex;
use crate::well_known::{Duration, ParseTimeError, Timestamp};

/// The right side of a comparison, and its operator.
#[derive(Clone, Copy)]
pub(super) struct Comparand<'c> {
    pub(super) scanner: &'c Scanner<'c>,
    pub(super) literal: &'c Literal,
    pub(super) operator: Operator,
}

impl Comparand<'_> {
    /// The operand for the values of `field`.
    pub(super) fn operand(self, field: Field<'_>) -> Result<Operand, Error> {
        let (text, position) = (self.literal.text(), self.literal.position);
        let (operand, expected) = match field.kind() {
            Kind::Message(ty) | Kind::Group(ty) => return self.for_message(field, ty),
            Kind::String => return Ok(self.string()),
            Kind::Bytes => return self.bytes(field),
            Kind::Bool => (text.parse::<bool>().ok().map(whole), "true or false"),
            // A `float` that prints as 0.1 is not the `double` 0.1.
            Kind::Float => (self.float::<f32>(), "a number"),
            Kind::Double => (self.float::<f64>(), "a number"),
            Kind::Enum(ty) => {
                let is_null = text == "null" && ty.name() == "google.protobuf.NullValue";
                let number =
                    (ty.table.number_in_json(text).or(is_null.then_some(0))).map(i128::from);
                let names = ty.table.values.iter().map(|value| value.0);
                let unknown = || {
                    self.scanner
                        .unknown(position, (ty.name(), "value", text), names)
                };
                return number
                    .or(self.literal.integer())
                    .map(whole)
                    .ok_or_else(unknown);
            }
            _ => (self.integer(), "a number"),
        };
        operand.ok_or_else(|| self.refuse(field, format_args!("expected {expected}")))
    }

    fn refuse(self, field: Field<'_>, expected: impl Display) -> Error {
        let found = Quoted(self.literal.text());
        let problem = alloc::format!("{expected} for {field:?}, found {found}");
        self.scanner.mistake(self.literal.position, problem)
    }

    fn for_message(self, field: Field<'_>, ty: MessageType<'_>) -> Result<Operand, Error> {
        let time = |parsed: Result<(i64, i32), ParseTimeError>| {
            let (seconds, nanos) = parsed.map_err(|error| self.refuse(field, error))?;
            let nanos = i128::from(seconds) * 1_000_000_000 + i128::from(nanos);
            Ok(Operand::Nanoseconds(nanos))
        };
        let (text, part) = (self.literal.text(), |position| Field {
            owner: ty,
            position,
        });
        match ty.well_known_name() {
            Some("Timestamp") => time(text.parse().map(|at: Timestamp| (at.seconds, at.nanos))),
            Some("Duration") => time(text.parse().map(|of: Duration| (of.seconds, of.nanos))),
            Some("FieldMask") => Ok(Operand::Paths(Box::new(self.string()))),
            Some("Value") => {
                let is_number = text.parse().is_ok_and(f64::is_finite);
                // Its first members are null, a number, a string and a bool.
                let (position, operand) = match text {
                    _ if self.literal.is_quoted => (2, self.string()),
                    "null" => (0, whole(0)),
                    "true" | "false" => (3, whole(text == "true")),
                    _ if is_number => (1, self.operand(part(1))?),
                    _ => (2, self.string()),
                };
                Ok(Operand::Member(position, Box::new(operand)))
            }
            Some(name) if name.ends_with("Value") && name != "ListValue" => {
                Ok(Operand::Wrapped(Box::new(self.operand(part(0))?)))
            }
            _ => Err(self.scanner.mistake(
                self.literal.position,
                format_args!("{field:?} is a message: compare one of its fields, or ask `:*`"),
            )),
        }
    }

    fn string(self) -> Operand {
        let Literal { bytes, stars, .. } = self.literal;
        if stars.is_empty() || !matches!(self.operator, Operator::Equal | Operator::NotEqual) {
            return Operand::Bytes(bytes[..].into());
        }
        let starts = [0].into_iter().chain(stars.iter().map(|star| star + 1));
        let ends = stars.iter().copied().chain([bytes.len()]);
        let parts = starts
            .zip(ends)
            .map(|(start, end)| bytes[start..end].into());
        Operand::Pattern(parts.collect())
    }

    /// Bytes are printed as a string in text format, and as base64 or OTLP's hex in JSON. A literal
    /// stands for all that could have been printed so, except that a bare `0x00ff` is only hex.
    fn bytes(self, field: Field<'_>) -> Result<Operand, Error> {
        let (text, is_quoted) = (self.literal.text(), self.literal.is_quoted);
        let from_hex = |digits| {
            let mut bytes = Vec::new();
            hex::decode(digits, &mut bytes).map(|()| bytes)
        };
        let is_spelled = !text.is_empty() && (is_quoted || !text.starts_with("0x"));
        let spelled = [
            text.strip_prefix("0x").and_then(from_hex),
            from_hex(text).filter(|_| is_spelled && hex::is_otlp_id(field.entry())),
            BASE64_STANDARD.decode(text).ok().filter(|_| is_spelled),
        ];
        let spelled = spelled
            .into_iter()
            .flatten()
            .map(|bytes| Operand::Bytes(bytes.into()));
        let mut meanings = Vec::from_iter(spelled.chain(is_quoted.then(|| self.string())));
        match (meanings.len(), self.operator) {
            (0, _) => Err(self.refuse(field, "expected `0x` and pairs of hex digits, or quotes")),
            (1, _) => Ok(meanings.remove(0)),
            (_, Operator::Equal | Operator::NotEqual) => Ok(Operand::Either(meanings)),
            _ => Err(self.refuse(
                field,
                "text and base64 are ordered differently, so expected `0x` and hex digits",
            )),
        }
    }

    fn float<F: FromStr + Into<f64>>(self) -> Option<Operand> {
        Some(Operand::Float(
            self.literal.text().parse::<F>().ok()?.into(),
        ))
    }

    fn integer(self) -> Option<Operand> {
        let inexact = || {
            let number: f64 = self.literal.text().parse().ok()?;
            // The conversion saturates far beyond any integer of protobuf.
            (!number.is_nan()).then_some(Operand::Integer {
                floor: number.floor() as i128,
                has_fraction: number.floor() != number,
            })
        };
        self.literal.integer().map(whole).or_else(inexact)
    }
}

fn whole(number: impl Into<i128>) -> Operand {
    Operand::Integer {
        floor: number.into(),
        has_fraction: false,
    }
}
