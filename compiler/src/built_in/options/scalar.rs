//! Options whose value is a number, a string or a name. Their rules are stricter than those of text
//! format: an enum takes no number, and a bool only `true` or `false`.

use wireview::raw;

use super::{Interpreter, encode};
use crate::built_in::model::{Id, Literal, Type, WrittenOption};
use crate::built_in::suggest::value_of_enum;
use crate::built_in::wire::Writer;

impl Interpreter<'_> {
    /// Writes the value of `option` as the field `id`.
    pub(super) fn scalar(
        &mut self,
        id: Id,
        option: &WrittenOption,
        out: &mut Writer,
    ) -> Option<()> {
        let field = self.pool.items[id].field()?;
        let (number, ty) = (field.number as u32, field.ty);
        let bits = match (ty, &option.value) {
            (Type::Unresolved, _) => return None,
            (Type::String | Type::Bytes, Literal::String(bytes)) => {
                out.bytes(number, bytes);
                return Some(());
            }
            (Type::Bool, Literal::Word(word)) => word.parse::<bool>().ok().map(u64::from),
            (Type::Enum, Literal::Word(word)) => self
                .pool
                .enum_number(field.enumeration()?, word)
                .map(|number| number as u64),
            (Type::Float, Literal::Integer { value, .. }) => Some((*value as f32).to_bits().into()),
            (Type::Float, value) => float(value).map(|value| (value as f32).to_bits().into()),
            (Type::Double, value) => float(value).map(f64::to_bits),
            (_, &Literal::Integer { value, has_minus }) => {
                let fits = |&(least, most): &(i128, i128)| {
                    (least..=most).contains(&value) && (least < 0 || !has_minus)
                };
                ty.bounds().filter(fits).map(|_| match ty {
                    Type::Sint32 | Type::Sint64 => raw::encode_zigzag(value as i64),
                    _ => value as u64,
                })
            }
            _ => None,
        };
        if let Some(bits) = bits {
            out.field(number, encode::number(ty, bits));
            return Some(());
        }
        let (wanted, fix) = match (ty, ty.bounds(), &option.value) {
            (_, Some((least, most)), _) => (
                "an integer",
                format!("write a whole number from {least} to {most}"),
            ),
            (Type::Bool, ..) => ("a bool", "write `true` or `false`".into()),
            (Type::Float | Type::Double, ..) => {
                ("a number", "write a decimal number, `inf` or `nan`".into())
            }
            (Type::Enum, _, value) => {
                let word = if let Literal::Word(word) = value {
                    word
                } else {
                    ""
                };
                (
                    "a value of its enum",
                    value_of_enum(self.pool, field.enumeration()?, word),
                )
            }
            _ => ("a string", "put the value in quotes".into()),
        };
        let message = format!("the option `{}` takes {wanted}", self.pool.items[id].name);
        self.report.add(option.value_at, &message, &fix);
        None
    }
}

fn float(literal: &Literal) -> Option<f64> {
    match literal {
        Literal::Float(value) => Some(*value),
        Literal::Integer { value, .. } => Some(*value as f64),
        Literal::Word(word) if word == "inf" => Some(f64::INFINITY),
        Literal::Word(word) if word == "nan" => Some(f64::NAN),
        _ => None,
    }
}
