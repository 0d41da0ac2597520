//! Reading a number, a bool or an enum.

use alloc::format;

use super::scanner::Scanner;
use crate::encode::writer::Target;
use crate::schema::Type;
use crate::schema::integer::{describe_integer, integer_bits};
use crate::spelling::float::narrow;
use crate::spelling::number::Number;
use crate::text::error::{Error, ErrorKind, Result};

impl Scanner<'_> {
    /// Takes a value of the field, and gives its bits on the wire. After `None`, what was taken of
    /// the text is no such value.
    #[inline(always)]
    pub(super) fn bits(&mut self, target: Target<'_>) -> Result<Option<u64>> {
        let ty = target.field.ty;
        Ok(match ty {
            Type::Double => self.double()?.map(f64::to_bits),
            // Google's parsers round twice too.
            Type::Float => self.double()?.map(|number| narrow(number).to_bits().into()),
            Type::Bool => match self.identifier() {
                Some("true" | "True" | "t") => Some(1),
                Some("false" | "False" | "f") => Some(0),
                Some(_) => None,
                None => self.integer(Type::Uint32)?.filter(|&bits| bits <= 1),
            },
            Type::OpenEnum | Type::ClosedEnum => match self.identifier() {
                Some(name) => {
                    let number = target.message_type.enum_of(target.field).number_of(name);
                    number.map(|number| i64::from(number) as u64)
                }
                None => (self.integer(ty)?)
                    .filter(|&bits| target.message_type.admits(target.field, bits)),
            },
            _ => self.integer(ty)?,
        })
    }

    #[inline(always)]
    pub(super) fn integer(&mut self, ty: Type) -> Result<Option<u64>> {
        let is_signed = !matches!(
            ty,
            Type::Uint32 | Type::Uint64 | Type::Fixed32 | Type::Fixed64
        );
        let sign = if is_signed && self.eat(b'-') { -1 } else { 1 };
        Ok(match self.number()? {
            Some((Number::Decimal(Some(size)) | Number::OtherBase(Some(size)), _)) => {
                integer_bits(ty, sign * i128::from(size))
            }
            _ => None,
        })
    }

    fn double(&mut self) -> Result<Option<f64>> {
        let is_negative = self.eat(b'-');
        let size = match self.number()? {
            Some((Number::OtherBase(_), _)) => None,
            Some((_, text)) => text.trim_end_matches(['f', 'F']).parse().ok(),
            // Rust reads the same three words: `inf`, `infinity` and `nan`, in any case.
            None => self.identifier().and_then(|word| word.parse().ok()),
        };
        Ok(size.map(|size: f64| if is_negative { -size } else { size }))
    }

    /// The error for a next token that is no value of the field.
    #[cold]
    pub(super) fn refuse(&self, target: Target<'_>) -> Error {
        let (field, enumeration) = (target.field, target.message_type.enum_of(target.field));
        let wanted = match field.ty {
            Type::Double | Type::Float => "a decimal number",
            Type::Bool => "`true` or `false`",
            Type::OpenEnum | Type::ClosedEnum => &format!("a value of {}", enumeration.name),
            Type::String => "a string of UTF-8 in quotes",
            Type::Text | Type::Bytes => "a string in quotes",
            Type::Message | Type::Group => "a message in `{ }`",
            ty => describe_integer(ty),
        };
        self.expected(
            ErrorKind::Data,
            format_args!("{wanted} for {}", field.names.field),
        )
    }
}
