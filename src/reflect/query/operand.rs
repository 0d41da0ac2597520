//! Giving a literal its meaning, by the type of the field that it is compared with.

use alloc::{boxed::Box, vec::Vec};
use core::fmt::Display;
use core::str::FromStr;

use super::check::{Operand, Operator};
use crate::quoted::Quoted;
use crate::reflect::path::{Literal, Scanner};
use crate::reflect::{Error, Field, Kind, MessageType};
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
            Kind::Bytes => (self.bytes(), "`0x` and pairs of hex digits, or quotes"),
            Kind::Bool => (text.parse::<bool>().ok().map(whole), "true or false"),
            // A `float` that prints as 0.1 is not the `double` 0.1.
            Kind::Float => (self.float::<f32>(), "a number"),
            Kind::Double => (self.float::<f64>(), "a number"),
            Kind::Enum(ty) => {
                let number = ty.value_number(text).map(i128::from);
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

    fn bytes(self) -> Option<Operand> {
        let hex = || {
            let digit = |byte: u8| char::from(byte).to_digit(16);
            let pairs = self.literal.bytes.strip_prefix(b"0x")?.chunks(2);
            let byte = |pair: &[u8]| Some((digit(pair[0])? * 16 + digit(*pair.get(1)?)?) as u8);
            Some(Operand::Bytes(
                pairs.map(byte).collect::<Option<Vec<_>>>()?.into(),
            ))
        };
        hex().or_else(|| self.literal.is_quoted.then(|| self.string()))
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
