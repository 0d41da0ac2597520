//! Strings, names and options, as they are written and once they are understood.

use super::Id;
use crate::built_in::locations::Place;

/// The value of a string literal, which need not be UTF-8.
pub struct Text {
    pub bytes: Vec<u8>,
    pub at: usize,
}

/// The name of a type as it is written, and what it has been found to mean.
#[derive(Clone, Default)]
pub struct Reference {
    pub name: String,
    pub at: usize,
    pub target: Option<Id>,
}

/// One `name = value`.
#[derive(Clone)]
pub struct WrittenOption {
    /// Never empty.
    pub name: Vec<NamePart>,
    pub value: Literal,
    pub value_at: usize,
    /// The location of the option, and that of the brackets or the statement around it.
    pub places: Option<(Place, Place)>,
}

/// What stands between the dots of an option's name.
#[derive(Clone)]
pub struct NamePart {
    pub name: String,
    /// Whether it is in parentheses.
    pub is_extension: bool,
    pub at: usize,
}

#[derive(Clone)]
pub enum Literal {
    Word(String),
    Integer {
        value: i128,
        has_minus: bool,
    },
    Float(f64),
    String(Vec<u8>),
    /// A message in text format: where the file has it, without its braces.
    Aggregate(std::ops::Range<usize>),
}

impl WrittenOption {
    pub fn at(&self) -> usize {
        self.name[0].at
    }

    pub fn is_custom(&self) -> bool {
        self.name[0].is_extension
    }

    /// Whether this sets the standard option `name`, or a part of it.
    pub fn sets(&self, name: &str) -> bool {
        !self.is_custom() && self.name[0].name == name
    }
}

/// The contents of a message: the options of an item, or the value of one of them.
#[derive(Default)]
pub struct Values {
    /// In the order of their numbers.
    pub settings: Vec<Setting>,
    /// Encoded fields that do not fit the field that has their number.
    pub unknown: Vec<u8>,
}

/// The value of a singular field, or all those of a repeated one.
pub struct Setting {
    pub number: u32,
    pub field: Id,
    pub values: Vec<Value>,
}

pub enum Value {
    /// The bits of a varint or of a fixed-width number.
    Number(u64),
    Bytes(Vec<u8>),
    Message(Values),
}

impl Values {
    pub fn all(&self, number: u32) -> &[Value] {
        match self.position(number) {
            Ok(at) => &self.settings[at].values,
            Err(_) => &[],
        }
    }

    /// Where the setting of `number` is, or else where it belongs.
    pub fn position(&self, number: u32) -> Result<usize, usize> {
        self.settings
            .binary_search_by_key(&number, |setting| setting.number)
    }

    pub fn number(&self, number: u32) -> Option<u64> {
        self.all(number).first()?.number()
    }

    pub fn flag(&self, number: u32) -> bool {
        self.number(number).is_some_and(|value| value != 0)
    }

    pub fn bytes(&self, number: u32) -> Option<&[u8]> {
        match self.all(number).first()? {
            Value::Bytes(bytes) => Some(bytes),
            _ => None,
        }
    }

    pub fn message(&self, number: u32) -> Option<&Self> {
        self.all(number).first()?.message()
    }
}

impl Value {
    pub fn number(&self) -> Option<u64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn message(&self) -> Option<&Values> {
        match self {
            Self::Message(values) => Some(values),
            _ => None,
        }
    }
}
