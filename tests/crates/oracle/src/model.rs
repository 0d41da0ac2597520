//! A decoded message of any schema.

use std::collections::BTreeMap;

use crate::schema::{Field, Label, Schema, Type};

/// One value.
#[derive(Clone, Debug)]
pub enum Value {
    /// A number, as an encoder would send it.
    Bits(u64),
    /// A string or bytes.
    Bytes(Vec<u8>),
    /// A message, a group or a map entry.
    Message(Message),
}

/// A message after merging.
#[derive(Clone, Debug)]
pub struct Message {
    /// Its type.
    pub schema: &'static Schema,
    /// The values of each field that is set. A map keeps its replaced entries too.
    pub fields: BTreeMap<u32, Vec<Value>>,
    /// Its unknown fields as they arrived.
    pub unknown: Vec<u8>,
    /// How many occurrences it was merged from.
    pub occurrences: usize,
    /// The numbers of the singular fields that have had a value.
    pub arrivals: Vec<u32>,
    /// Whether a singular field or a oneof has had two values, at any depth.
    pub has_repeats: bool,
}

impl Value {
    /// The zero of a type.
    pub fn zero(ty: &Type) -> Self {
        match ty.nested() {
            Some(schema) => Self::Message(Message::new(schema)),
            None if ty.wire_type() == 2 => Self::Bytes(Vec::new()),
            None => Self::Bits(0),
        }
    }

    fn message(&self) -> Option<&Message> {
        match self {
            Self::Message(message) => Some(message),
            _ => None,
        }
    }
}

impl Message {
    /// Drops the unknown fields, at every depth.
    pub fn forget_unknown(&mut self) {
        self.unknown.clear();
        for value in self.fields.values_mut().flatten() {
            if let Value::Message(inner) = value {
                inner.forget_unknown();
            }
        }
    }

    /// The empty message. In a map entry, the key and the value start as zeros.
    pub fn new(schema: &'static Schema) -> Self {
        let parts = schema.fields.iter().filter(|_| schema.is_entry);
        Self {
            schema,
            fields: parts
                .map(|part| (part.number, vec![Value::zero(&part.ty)]))
                .collect(),
            unknown: Vec::new(),
            occurrences: 0,
            arrivals: Vec::new(),
            has_repeats: false,
        }
    }

    /// The values of a field. A map gives the last entry of each key, in key order.
    pub fn values(&self, field: &Field) -> Vec<&Value> {
        let values = self.fields.get(&field.number).into_iter().flatten();
        if field.label != Label::Map {
            return values.collect();
        }
        let keyed = values.map(|entry| (entry.message().unwrap().key(), entry));
        keyed.collect::<BTreeMap<_, _>>().into_values().collect()
    }

    fn key(&self) -> (i128, &[u8]) {
        match (&self.fields[&1][0], &self.schema.fields[0].ty) {
            (Value::Bytes(text), _) => (0, text),
            (&Value::Bits(bits), Type::Int32 | Type::Int64) => ((bits as i64).into(), &[]),
            (&Value::Bits(bits), Type::Sint32 | Type::Sint64) if bits % 2 == 1 => {
                (-i128::from(bits), &[])
            }
            (&Value::Bits(bits), _) => (bits.into(), &[]),
            (Value::Message(_), _) => unreachable!("a key is no message"),
        }
    }

    /// Every message directly inside, replaced map entries included.
    fn children(&self) -> impl Iterator<Item = &Self> {
        self.fields.values().flatten().filter_map(Value::message)
    }

    fn has_own_required(&self) -> bool {
        let mut fields = self.schema.fields.iter();
        fields
            .all(|field| field.label != Label::Required || self.fields.contains_key(&field.number))
    }

    /// Whether it has its required fields at every depth.
    pub fn is_complete(&self) -> bool {
        let values = self
            .schema
            .fields
            .iter()
            .flat_map(|field| self.values(field));
        self.has_own_required() && values.filter_map(Value::message).all(Self::is_complete)
    }

    /// As `is_complete`, also for replaced map entries, which a view's iterator still gives.
    pub fn is_complete_for_views(&self) -> bool {
        self.has_own_required() && self.children().all(Self::is_complete_for_views)
    }

    /// Whether at most 8 messages of more than four fragments lie directly inside each other.
    pub fn is_shallow_enough(&self) -> bool {
        self.scattered_levels() <= 8 && self.children().all(Self::is_shallow_enough)
    }

    fn scattered_levels(&self) -> usize {
        let inner = self.children().map(Self::scattered_levels).max();
        usize::from(self.occurrences > 4) * (1 + inner.unwrap_or(0))
    }

    /// Whether views must accept it, because no scattered message takes more than 32 passes to read.
    /// They may accept more.
    pub fn fits_views(&self) -> bool {
        self.is_shallow_enough()
            && (self.occurrences <= 4 || self.passes() <= 32)
            && self.children().all(Self::fits_views)
    }

    /// One for itself, and one for each field, at any depth of split messages.
    fn passes(&self) -> usize {
        let split = self.children().filter(|child| child.occurrences > 2);
        1 + self.fields.len() + split.map(Self::passes).sum::<usize>()
    }
}
