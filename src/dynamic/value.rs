//! Turning slots into values by a table.

use super::{Node, Occurrences};
use crate::Result;
use crate::encoding::Sint;
use crate::schema::{Field, Number, Type};
use crate::wire::packed::{self, Run};
use crate::wire::{Span, utf8};

/// One value of any protobuf type.
#[derive(Clone, Copy)]
pub(crate) enum Value<'s, 'a> {
    I32(i32),
    I64(i64),
    U32(u32),
    U64(u64),
    F32(f32),
    F64(f64),
    Bool(bool),
    Enum(i32),
    Str(&'a str),
    /// Bytes, or a string that need not be UTF-8.
    Bytes(&'a [u8]),
    Message(Node<'s, 'a>),
}

impl<'s, 'a> Node<'s, 'a> {
    /// The value in a singular field's slot, or in one element's. Slot zero gives the zero value.
    #[inline]
    pub(crate) fn value(self, field: &Field, slot: u64) -> Result<Value<'s, 'a>> {
        let (buffer, span) = (self.source.buffer, Span::unpack(slot));
        Ok(match field.ty {
            Type::Int32 | Type::Sfixed32 => Value::I32(slot as i32),
            Type::Int64 | Type::Sfixed64 => Value::I64(slot as i64),
            Type::Uint32 | Type::Fixed32 => Value::U32(slot as u32),
            Type::Uint64 | Type::Fixed64 => Value::U64(slot),
            Type::Sint32 => Value::I32(Number::<Sint>::from_bits(slot)),
            Type::Sint64 => Value::I64(Number::<Sint>::from_bits(slot)),
            Type::Float => Value::F32(f32::from_bits(slot as u32)),
            Type::Double => Value::F64(f64::from_bits(slot)),
            Type::Bool => Value::Bool(slot != 0),
            Type::OpenEnum | Type::ClosedEnum => Value::Enum(slot as i32),
            Type::String => match utf8::check(buffer, span) {
                Some(text) => Value::Str(text),
                None => return Err(self.name_field(utf8::error(buffer, span), field.number)),
            },
            Type::Text | Type::Bytes => Value::Bytes(span.of(buffer)),
            Type::Message | Type::Group => Value::Message(self.nested(field, slot)?),
        })
    }

    /// The elements of the list in `slot`. Those of a map are its entries, as messages.
    pub(crate) fn elements(self, field: &'s Field, slot: u64) -> Elements<'s, 'a> {
        let run = Run::default();
        Elements {
            node: self,
            field,
            occurrences: Occurrences::new(self.source, slot),
            run,
        }
    }

    /// The key and the value of this map entry, or `None` if its value is an undeclared number of
    /// a closed enum, which makes the whole entry an unknown field.
    pub(crate) fn entry(self) -> Result<Option<(Value<'s, 'a>, Value<'s, 'a>)>> {
        let [key, value] = self.message_type.fields() else {
            return Ok(None);
        };
        let mut index = [0; 3];
        self.index(&mut index)?;
        let pair = (self.value(key, index[1])?, self.value(value, index[2])?);
        Ok(
            (Self::slot(&index, value).is_none() || self.message_type.admits(value, index[2]))
                .then_some(pair),
        )
    }
}

/// The elements of a list, without the undeclared numbers of a closed enum.
#[derive(Clone)]
pub(crate) struct Elements<'s, 'a> {
    node: Node<'s, 'a>,
    field: &'s Field,
    occurrences: Occurrences<'a>,
    run: Run<'a>,
}

impl<'s, 'a> Iterator for Elements<'s, 'a> {
    type Item = Result<Value<'s, 'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Self { node, field, .. } = *self;
        let (buffer, wire_type) = (node.source.buffer, field.ty.wire_type());
        if !field.ty.is_number() {
            return Some(
                node.value(
                    field,
                    self.occurrences
                        .next_payload(field.number, wire_type)?
                        .pack(),
                ),
            );
        }
        loop {
            match self.run.pop(wire_type) {
                Some(bits) if node.message_type.admits(field, bits) => {
                    return Some(node.value(field, bits));
                }
                Some(_) => {}
                None => {
                    let (run, is_packed) = self.occurrences.next_run(field.number, wire_type)?;
                    if is_packed && !packed::is_well_formed(buffer, run, wire_type) {
                        return Some(Err(
                            node.name_field(packed::error(buffer, run, wire_type), field.number)
                        ));
                    }
                    self.run = Run::new(buffer, run);
                }
            }
        }
    }
}
