//! Printing one value.

use alloc::string::String;

use super::output::{Output, Piece};
use super::printer::Printer;
use crate::index::Slot;
use crate::json::error::{Error, Result};
use crate::json::plan::{Member, Plan};
use crate::schema::{Field, MessageRef, Type};
use crate::table::Node;
use crate::wire::varint::decode_zigzag;
use crate::wire::{Raw, Span, utf8};

pub(super) const NOT_UTF8: &str = "expected a string of UTF-8, the only kind that JSON can hold";

/// A field, the message type that has it, and its part of that type's plan.
#[derive(Clone, Copy)]
pub(super) struct Subject<'s> {
    pub(super) owner: MessageRef<'s>,
    pub(super) field: &'s Field<'s>,
    pub(super) member: &'s Member,
}

impl<'s> Subject<'s> {
    #[inline(always)]
    pub(super) fn at(owner: MessageRef<'s>, plan: &'s Plan, position: usize) -> Option<Self> {
        Some(Self {
            owner,
            field: owner.fields().get(position)?,
            member: plan.members.get(position)?,
        })
    }
}

impl<'a> Printer<'_, 'a> {
    /// The value in a singular field's slot, or one element.
    #[inline]
    pub(super) fn value(
        &mut self,
        out: &mut impl Output,
        node: &Node<'_, 'a>,
        subject: Subject<'_>,
        slot: Slot,
    ) -> Result<()> {
        if !subject.field.ty.is_message() {
            return match self.scalar(out, subject, subject.field.ty, slot.raw()) {
                Some(()) => Ok(()),
                None => self.broken_text(out, node, subject.field, slot.raw().span()),
            };
        }
        match node.nested(subject.field, slot) {
            Ok(inner) => return self.message(out, &inner),
            Err(error) => self.tolerate(error)?,
        }
        out.put(Piece::Null);
        Ok(())
    }

    /// A value of the field's type `ty` that is no message. It fails, having printed nothing, for a string that is not UTF-8.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn scalar(
        &self,
        out: &mut impl Output,
        subject: Subject<'_>,
        ty: Type,
        raw: Raw,
    ) -> Option<()> {
        let bits = raw.bits();
        match ty {
            Type::String | Type::Text => out.put_text(self.buffer, raw.span())?,
            Type::Int32 | Type::Sfixed32 => out.put(Piece::Signed((bits as i32).into())),
            Type::Uint32 | Type::Fixed32 => out.put(Piece::Signed((bits as u32).into())),
            Type::Sint32 => out.put(Piece::Signed(decode_zigzag((bits as u32).into()))),
            Type::Int64 | Type::Sfixed64 => out.put(Piece::QuotedSigned(bits as i64)),
            Type::Uint64 | Type::Fixed64 => out.put(Piece::QuotedUnsigned(bits)),
            Type::Sint64 => out.put(Piece::QuotedSigned(decode_zigzag(bits))),
            Type::Bool => out.put(Piece::Bool(bits != 0)),
            Type::Float => float(out, f32::from_bits(bits as u32)),
            Type::Double => double(out, f64::from_bits(bits)),
            Type::OpenEnum | Type::ClosedEnum => self.enum_value(out, subject, bits as i32),
            Type::Bytes if subject.member.is_otlp_id && self.options.own.otlp => {
                out.put(Piece::Hex(raw.span().of(self.buffer)))
            }
            Type::Bytes | Type::Message | Type::Group => {
                out.put(Piece::Base64(raw.span().of(self.buffer)))
            }
        }
        Some(())
    }

    #[inline(never)]
    fn enum_value(&self, out: &mut impl Output, subject: Subject<'_>, number: i32) {
        match subject.owner.enum_of(subject.field).json_name_of(number) {
            _ if subject.member.is_null_enum => out.put(Piece::Null),
            Some(name) if !(self.options.own.enum_numbers || self.options.own.otlp) => {
                out.put(Piece::Str(name))
            }
            _ => out.put(Piece::Signed(number.into())),
        }
    }

    /// A string that is not UTF-8. If printing goes on, its faults become U+FFFD.
    #[cold]
    fn broken_text(
        &mut self,
        out: &mut impl Output,
        node: &Node<'_, 'a>,
        field: &Field<'_>,
        span: Span,
    ) -> Result<()> {
        self.tolerate(not_utf8(node, field, span))?;
        out.put(Piece::Str(&String::from_utf8_lossy(span.of(self.buffer))));
        Ok(())
    }
}

#[cold]
pub(super) fn not_utf8(node: &Node<'_, '_>, field: &Field<'_>, span: Span) -> Error {
    match field.ty {
        Type::String => node
            .name_field(utf8::error(node.source.buffer, span), field.number)
            .into(),
        _ => Error::data(NOT_UTF8),
    }
}

#[inline(never)]
fn float(out: &mut impl Output, number: f32) {
    match number.is_finite() {
        true => out.put(Piece::Float(number)),
        false => double(out, number.into()),
    }
}

#[inline(never)]
pub(in crate::json) fn double(out: &mut impl Output, number: f64) {
    if number.is_finite() {
        out.put(Piece::Double(number));
    } else if number.is_nan() {
        out.put(Piece::Str("NaN"));
    } else {
        out.put(Piece::Str(if number > 0.0 {
            "Infinity"
        } else {
            "-Infinity"
        }));
    }
}
