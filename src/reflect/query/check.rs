//! Comparing one value with a literal.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::cmp::Ordering;

use memchr::memmem;

use crate::Result;
use crate::index::Slot;
use crate::schema::{Field, Type};
use crate::spelling::field_mask;
use crate::table::Index;
use crate::table::{Node, Value};
use crate::wire::utf8;

/// Which outcomes of comparing a value with a literal are a match: one bit each for less, equal,
/// greater and unordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Less = 0b0001,
    Equal = 0b0010,
    AtMost = 0b0011,
    Greater = 0b0100,
    AtLeast = 0b0110,
    NotEqual = 0b1101,
}

impl Operator {
    /// `None` is the order of values that are only known to differ, as a NaN does from a number.
    #[inline(always)]
    fn accepts(self, order: Option<Ordering>) -> bool {
        (self as u8 >> order.map_or(3, |order| order as i8 + 1)) & 1 != 0
    }
}

/// A literal, in the form that suits the type of the values that it is compared with.
#[derive(Clone, Debug)]
pub(super) enum Operand {
    /// For integers, enums and bools. With a fraction, it is a little more than `floor`.
    Integer {
        floor: i128,
        has_fraction: bool,
    },
    Float(f64),
    Bytes(Box<[u8]>),
    /// What lies before, between and after the wildcards.
    Pattern(Vec<Box<[u8]>>),
    /// The meanings of a literal that has several. It equals a value if one of them does.
    Either(Vec<Self>),
    /// For a `FieldMask`, which is compared as the string that JSON has for it.
    Paths(Box<Self>),
    /// For a `Timestamp` or a `Duration`.
    Nanoseconds(i128),
    /// For a wrapper such as `Int32Value`.
    Wrapped(Box<Self>),
    /// For a `google.protobuf.Value`: the position of the member that must be set, and its operand.
    Member(usize, Box<Self>),
}

#[derive(Clone, Debug)]
pub(super) struct Check {
    pub(super) operator: Operator,
    pub(super) operand: Operand,
}

impl Check {
    #[inline]
    pub(super) fn accepts(&self, value: Value<'_, '_>) -> Result<bool> {
        Ok(self.operator.accepts(self.operand.order_of(value)?))
    }

    /// As [`Check::accepts`], for the value in a slot. The usual operands need no [`Value`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn accepts_slot(
        &self,
        node: &Node<'_, '_>,
        field: &Field<'_>,
        slot: Slot,
    ) -> Result<bool> {
        let (buffer, raw) = (node.source.buffer, slot.raw());
        match &self.operand {
            Operand::Integer { .. } => {
                return Ok(self.accepts_lane(field.ty, field.ty.packing().lane(raw.bits())));
            }
            Operand::Bytes(other)
                if field.ty != Type::String || utf8::check(buffer, raw.span()).is_some() =>
            {
                let bytes = raw.span().of(buffer);
                return Ok(match self.operator {
                    Operator::Equal => bytes == &**other,
                    operator => operator.accepts(Some(bytes.cmp(other))),
                });
            }
            _ => {}
        }
        self.accepts_any_slot(*node, field, slot)
    }

    #[inline(never)]
    fn accepts_any_slot(&self, node: Node<'_, '_>, field: &Field<'_>, slot: Slot) -> Result<bool> {
        self.accepts(node.value(field, slot)?)
    }

    /// The same for a number of the type `ty` in a lane of its packing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn accepts_lane(&self, ty: Type, lane: u64) -> bool {
        self.operator
            .accepts(self.operand.order_of_number(Value::from_lane(ty, lane)))
    }
}

impl Operand {
    /// How `value` compares with this.
    #[inline]
    fn order_of(&self, value: Value<'_, '_>) -> Result<Option<Ordering>> {
        Ok(match value {
            Value::Str(text) => self.order_of_bytes(text.as_bytes()),
            Value::Bytes(bytes) => self.order_of_bytes(bytes),
            Value::Message(node) => self.order_of_message(node)?,
            number => self.order_of_number(number),
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn order_of_number(&self, number: Value<'_, '_>) -> Option<Ordering> {
        match number {
            Value::F32(number) => self.order_of_float(number.into()),
            Value::F64(number) => self.order_of_float(number),
            other => self.order_of_integer(other.integer()?),
        }
    }

    #[inline]
    fn order_of_integer(&self, number: i128) -> Option<Ordering> {
        match *self {
            Self::Integer {
                floor,
                has_fraction,
            } => Some((number, false).cmp(&(floor, has_fraction))),
            _ => None,
        }
    }

    #[inline]
    fn order_of_float(&self, number: f64) -> Option<Ordering> {
        match self {
            // Nothing else could ask for a NaN.
            Self::Float(other) if other.is_nan() && number.is_nan() => Some(Ordering::Equal),
            Self::Float(other) => number.partial_cmp(other),
            _ => None,
        }
    }

    #[inline]
    fn order_of_bytes(&self, bytes: &[u8]) -> Option<Ordering> {
        match self {
            Self::Bytes(other) => Some(bytes.cmp(other)),
            Self::Pattern(parts) => fits(bytes, parts).map(|()| Ordering::Equal),
            Self::Either(all) => {
                (all.iter()).find_map(|one| one.order_of_bytes(bytes).filter(|order| order.is_eq()))
            }
            _ => None,
        }
    }

    /// The message has the fields of a well-known type, or the operand would not have been made.
    #[inline(never)]
    fn order_of_message(&self, node: Node<'_, '_>) -> Result<Option<Ordering>> {
        let (index, fields) = (Index::of(&node)?, node.message_type.fields());
        let read = |position: usize| {
            let slot = index.slot(position);
            node.value(&fields[position], slot.unwrap_or(Slot::EMPTY))
        };
        Ok(match self {
            Self::Nanoseconds(time) => {
                let parts = read(0)?.integer().zip(read(1)?.integer());
                parts.map(|(seconds, nanos)| (seconds * 1_000_000_000 + nanos).cmp(time))
            }
            Self::Wrapped(inner) => inner.order_of(read(0)?)?,
            Self::Paths(inner) => {
                let (mut text, slot) = (String::new(), index.slot(0));
                for path in node.held(0, slot.unwrap_or(Slot::EMPTY)).payloads() {
                    let path = String::from_utf8_lossy(path.span().of(node.source.buffer));
                    text.extend((!text.is_empty()).then_some(','));
                    if field_mask::print(&path, &mut text).is_none() {
                        return Ok(None);
                    }
                }
                inner.order_of_bytes(text.as_bytes())
            }
            Self::Member(position, inner) if index.slot(*position).is_some() => {
                inner.order_of(read(*position)?)?
            }
            _ => None,
        })
    }
}

/// Whether `bytes` are the parts in order, with anything between them. It takes linear time.
fn fits(bytes: &[u8], parts: &[Box<[u8]>]) -> Option<()> {
    let [first, middle @ .., last] = parts else {
        return None;
    };
    let mut rest = bytes.strip_prefix(&**first)?.strip_suffix(&**last)?;
    for part in middle {
        rest = &rest[memmem::find(rest, part)? + part.len()..];
    }
    Some(())
}
