//! Comparing one value with a literal.

use alloc::{boxed::Box, vec::Vec};
use core::cmp::Ordering;

use memchr::memmem;

use crate::Result;
use crate::dynamic::{Node, Value};
use crate::index::Slot;
use crate::reflect::index::Index;

/// Which outcomes of comparing a value with a literal are a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Operator {
    /// `None` is the order of values that are only known to differ, as a NaN does from a number.
    #[inline]
    fn accepts(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else {
            return self == Self::NotEqual;
        };
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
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

    /// Whether it accepts a message that is not set.
    pub(super) fn accepts_unset_message(&self) -> bool {
        self.operator.accepts(self.operand.order_of_zero())
    }
}

impl Operand {
    /// How `value` compares with this.
    #[inline]
    fn order_of(&self, value: Value<'_, '_>) -> Result<Option<Ordering>> {
        Ok(match value {
            Value::Str(text) => self.order_of_bytes(text.as_bytes()),
            Value::Bytes(bytes) => self.order_of_bytes(bytes),
            Value::F32(number) => self.order_of_float(number.into()),
            Value::F64(number) => self.order_of_float(number),
            Value::Message(node) => self.order_of_message(node)?,
            other => other
                .integer()
                .and_then(|number| self.order_of_integer(number)),
        })
    }

    fn order_of_zero(&self) -> Option<Ordering> {
        match self {
            Self::Integer { .. } => self.order_of_integer(0),
            Self::Float(_) => self.order_of_float(0.0),
            Self::Bytes(_) | Self::Pattern(_) => self.order_of_bytes(b""),
            Self::Nanoseconds(time) => Some(0.cmp(time)),
            Self::Wrapped(inner) => inner.order_of_zero(),
            Self::Member(..) => None,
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
            _ => None,
        }
    }

    /// The message has the fields of a well-known type, or the operand would not have been made.
    #[inline(never)]
    fn order_of_message(&self, node: Node<'_, '_>) -> Result<Option<Ordering>> {
        let (index, fields) = (Index::of(&node)?, node.message_type.fields());
        let read = |position: usize| {
            let slot = index.slot(&fields[position]);
            node.value(&fields[position], slot.unwrap_or(Slot::EMPTY))
        };
        Ok(match self {
            Self::Nanoseconds(time) => {
                let parts = read(0)?.integer().zip(read(1)?.integer());
                parts.map(|(seconds, nanos)| (seconds * 1_000_000_000 + nanos).cmp(time))
            }
            Self::Wrapped(inner) => inner.order_of(read(0)?)?,
            Self::Member(position, inner) if index.slot(&fields[*position]).is_some() => {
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
