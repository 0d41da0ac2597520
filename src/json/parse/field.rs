//! Writing one field: a value or a list.

use super::input::Input;
use super::parser::{Aim, Parser};
use super::scalar;
use super::token::Token;
use crate::encode::writer::{Target, Writer};
use crate::json::error::{Error, Result};
use crate::json::plan::Plan;
use crate::json::special::Special;
use crate::schema::integer::integer_bits;
use crate::schema::{Label, Type};
use crate::spelling::hex;

impl Parser<'_> {
    /// Writes all that a field holds, and says whether that has set it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn field(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        aim: Aim<'_>,
    ) -> Result<bool> {
        if input.is_null() && !takes_null(aim) {
            return input.token().map(|_| false);
        }
        match aim.target.field.label {
            Label::Repeated => self.list(input, writer, &aim).map(|()| true),
            Label::Map => self.map(input, writer, &aim).map(|()| true),
            _ => self.value(input, writer, aim),
        }
    }

    /// Writes one value, unless it is an enum's that is ignored, and says whether it has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn value(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        aim: Aim<'_>,
    ) -> Result<bool> {
        let (target, ty) = (aim.target, aim.target.field.ty);
        match ty {
            Type::Message | Type::Group => {
                let inner = target.inner();
                writer.message(target, |writer| {
                    self.message(input, writer, inner, Plan::of(inner))
                })?;
            }
            Type::String | Type::Text => match input.eat_string() {
                Some(bytes) => writer.bytes(target, bytes)?,
                None => return self.any_scalar(input, writer, &aim),
            },
            Type::Bytes
            | Type::Float
            | Type::Double
            | Type::Bool
            | Type::OpenEnum
            | Type::ClosedEnum => {
                return self.any_scalar(input, writer, &aim);
            }
            _ => match input.eat_integer(|number| integer_bits(ty, number)) {
                Some(bits) => writer.number(target, bits)?,
                None => return self.any_scalar(input, writer, &aim),
            },
        }
        Ok(true)
    }

    #[inline(never)]
    pub(super) fn any_scalar(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        aim: &Aim<'_>,
    ) -> Result<bool> {
        self.scalar(input.token()?, writer, aim)
    }

    /// As [`Parser::value`], for what is no message.
    #[inline]
    pub(super) fn scalar(
        &mut self,
        token: Token<'_>,
        writer: &mut Writer<'_, '_>,
        aim: &Aim<'_>,
    ) -> Result<bool> {
        let target = aim.target;
        match (target.field.ty, token) {
            (Type::String | Type::Text, Token::Str(text)) => {
                writer.bytes(target, text.as_bytes())?
            }
            (Type::Bytes, Token::Bytes(bytes)) => writer.bytes(target, bytes)?,
            (Type::Bytes, Token::Str(text)) => {
                let bytes = &mut self.stacks.bytes;
                match aim.member.is_otlp_id && self.options.own.otlp {
                    true => hex::decode(text, bytes)
                        .ok_or_else(|| token.instead_of("an id in pairs of hex digits"))?,
                    false => scalar::base64(text, bytes).ok_or_else(|| refuse(target, token))?,
                }
                writer.bytes(target, bytes)?;
            }
            _ => match self.bits(token, aim)? {
                Some(bits) => writer.number(target, bits)?,
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    /// The wire bits of a number, a bool or an enum. `None` is an enum's value from a newer schema,
    /// if the options skip those.
    #[inline]
    pub(super) fn bits(&self, token: Token<'_>, aim: &Aim<'_>) -> Result<Option<u64>> {
        let Target {
            message_type,
            field,
        } = aim.target;
        if !field.ty.is_enum() {
            return (scalar::bits(field.ty, token).map(Some))
                .ok_or_else(|| refuse(aim.target, token));
        }
        let named = match token {
            Token::Null if aim.member.is_null_enum => Some(0),
            Token::Str(name) => message_type.enum_of(field).number_in_json(name),
            _ => None,
        };
        match named
            .map(|number| i64::from(number) as u64)
            .or_else(|| scalar::bits(field.ty, token))
        {
            Some(bits) if named.is_some() || message_type.admits(field, bits) => Ok(Some(bits)),
            bits if self.options.skips_unknown()
                && (bits.is_some() || matches!(token, Token::Str(_))) =>
            {
                Ok(None)
            }
            _ => Err(refuse(aim.target, token)),
        }
    }

    #[inline(never)]
    pub(super) fn list(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        aim: &Aim<'_>,
    ) -> Result<()> {
        input.open_array()?;
        self.elements(input, writer, *aim)
    }

    /// Writes the elements of the open array.
    #[inline]
    pub(super) fn elements(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        aim: Aim<'_>,
    ) -> Result<()> {
        let mut count = 0_usize;
        while input
            .element(count == 0, |input| {
                self.value(input, writer, aim)?;
                self.check_memory(writer, 0)
            })
            .map_err(|error| error.at(count))?
        {
            count += 1;
        }
        Ok(())
    }
}

/// Whether `null` is a value of the field. Otherwise it leaves the field unset.
#[cold]
fn takes_null(Aim { target, member }: Aim<'_>) -> bool {
    let is_value =
        || target.field.ty.is_message() && Plan::of(target.inner()).special == Some(Special::Value);
    !target.field.label.is_list() && (member.is_null_enum || is_value())
}

#[cold]
fn refuse(
    Target {
        message_type,
        field,
    }: Target<'_>,
    token: Token<'_>,
) -> Error {
    match field.ty.is_enum() {
        true => token.instead_of(format_args!(
            "a value of {}",
            message_type.enum_of(field).name
        )),
        false => token.instead_of(scalar::describe(field.ty)),
    }
}
