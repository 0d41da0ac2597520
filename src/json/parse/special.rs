//! Reading the well-known types.

use core::str::FromStr;

use super::input::Input;
use super::parser::{Aim, Parser};
use super::token::Token;
use crate::encode::writer::{Target, Writer};
use crate::json::error::{Error, Result};
use crate::json::plan::Plan;
use crate::json::special::Special;
use crate::schema::{Label, MessageRef};
use crate::spelling::field_mask;
use crate::well_known::{Duration, ParseTimeError, Timestamp};

const FIELD_MASK: &str = "paths in lowerCamelCase like \"user.displayName,photo\"";

impl Parser<'_> {
    #[inline(never)]
    pub(super) fn special(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        message_type: MessageRef<'_>,
        plan: &Plan,
        special: Special,
    ) -> Result<()> {
        let first = Aim::at(message_type, plan, 0);
        match special {
            Special::Any => self.any(input, writer, message_type),
            Special::Transparent => match first.target.field.label {
                Label::Map => self.map(input, writer, &first),
                Label::Repeated => self.list(input, writer, &first),
                _ => self.any_scalar(input, writer, &first).map(drop),
            },
            Special::Value => self.kind(input, writer, message_type, plan),
            Special::Timestamp => {
                let Timestamp { seconds, nanos } = time(input.token()?)?;
                write_time(writer, message_type, seconds, nanos)
            }
            Special::Duration => {
                let Duration { seconds, nanos } = time(input.token()?)?;
                write_time(writer, message_type, seconds, nanos)
            }
            Special::FieldMask => {
                let token = input.token()?;
                let Token::Str(text) = token else {
                    return Err(token.instead_of(FIELD_MASK));
                };
                for path in text.split(',').filter(|_| !text.is_empty()) {
                    let path =
                        field_mask::parse(path).ok_or_else(|| token.instead_of(FIELD_MASK))?;
                    writer.bytes(first.target, path.as_bytes())?;
                }
                Ok(())
            }
        }
    }

    /// The member of a `Value` that the token stands for.
    fn kind(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        value: MessageRef<'_>,
        plan: &Plan,
    ) -> Result<()> {
        let token = input.token()?;
        let position = match token {
            Token::Null => return Ok(writer.number(Target::at(value, 0), 0)?),
            Token::Double(number) if !number.is_finite() => {
                return Err(token.instead_of("a finite number"));
            }
            Token::Signed(_) | Token::Unsigned(_) | Token::Double(_) => 1,
            Token::Str(_) | Token::Bytes(_) => 2,
            Token::Bool(_) => 3,
            Token::Object => 4,
            Token::Array => 5,
        };
        let aim = Aim::at(value, plan, position);
        if position < 4 {
            return self.scalar(token, writer, &aim).map(drop);
        }
        let (inner, label) = (
            aim.target.inner(),
            if position == 4 {
                Label::Map
            } else {
                Label::Repeated
            },
        );
        let plan = Plan::of(inner);
        if plan.special != Some(Special::Transparent) || inner.fields()[0].label != label {
            return Err(Error::data(format_args!(
                "expected the well-known fields in {}",
                inner.name()
            )));
        }
        writer.message(aim.target, |writer| match label {
            Label::Map => self.entries(input, writer, Target::at(inner, 0)),
            _ => self.elements(input, writer, Aim::at(inner, plan, 0)),
        })
    }
}

/// A timestamp or a duration. What is no string is refused as the empty string is.
fn time<T: FromStr<Err = ParseTimeError>>(token: Token<'_>) -> Result<T> {
    let text = if let Token::Str(text) = token {
        text
    } else {
        ""
    };
    T::from_str(text).map_err(|error| token.instead_of(error.expected))
}

/// Writes the two fields of a timestamp or a duration.
fn write_time(
    writer: &mut Writer<'_, '_>,
    of: MessageRef<'_>,
    seconds: i64,
    nanos: i32,
) -> Result<()> {
    writer.number(Target::at(of, 0), seconds as u64)?;
    Ok(writer.number(Target::at(of, 1), i64::from(nanos) as u64)?)
}
