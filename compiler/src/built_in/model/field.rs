//! A field or an extension.

use super::{Feature, Id, Pool, Reference, Text};

pub struct Field {
    pub label: Label,
    pub ty: Type,
    /// The type as it is written. Only a message, a group or an enum has a target.
    pub type_name: Reference,
    pub number: i32,
    pub number_at: usize,
    pub extendee: Option<Reference>,
    /// The oneof that it is written in.
    pub oneof: Option<Id>,
    /// The position of that oneof in the message, or of the one made for a proto3 `optional`.
    pub oneof_index: Option<usize>,
    pub is_proto3_optional: bool,
    /// The default, spelled as a descriptor spells it.
    pub default: Option<Text>,
    pub json_name: Option<Text>,
}

/// The discriminants are those of `FieldDescriptorProto.Label`.
#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Optional = 1,
    Required = 2,
    Repeated = 3,
}

/// The discriminants are those of `FieldDescriptorProto.Type`.
#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    /// A name that has not been found.
    Unresolved = 0,
    Double = 1,
    Float = 2,
    Int64 = 3,
    Uint64 = 4,
    Int32 = 5,
    Fixed64 = 6,
    Fixed32 = 7,
    Bool = 8,
    String = 9,
    Group = 10,
    Message = 11,
    Bytes = 12,
    Uint32 = 13,
    Enum = 14,
    Sfixed32 = 15,
    Sfixed64 = 16,
    Sint32 = 17,
    Sint64 = 18,
}

impl Type {
    /// The types that have a keyword.
    pub const KEYWORDS: [(&str, Self); 16] = [
        ("string", Self::String),
        ("int32", Self::Int32),
        ("int64", Self::Int64),
        ("bool", Self::Bool),
        ("bytes", Self::Bytes),
        ("double", Self::Double),
        ("float", Self::Float),
        ("uint32", Self::Uint32),
        ("uint64", Self::Uint64),
        ("sint32", Self::Sint32),
        ("sint64", Self::Sint64),
        ("fixed32", Self::Fixed32),
        ("fixed64", Self::Fixed64),
        ("sfixed32", Self::Sfixed32),
        ("sfixed64", Self::Sfixed64),
        ("group", Self::Group),
    ];

    pub fn of_keyword(word: &[u8]) -> Option<Self> {
        let found = Self::KEYWORDS
            .iter()
            .find(|(keyword, _)| keyword.as_bytes() == word);
        found.map(|(_, ty)| *ty)
    }

    /// The least and the greatest value of an integer type.
    pub fn bounds(self) -> Option<(i128, i128)> {
        Some(match self {
            Self::Int32 | Self::Sint32 | Self::Sfixed32 => (i32::MIN.into(), i32::MAX.into()),
            Self::Int64 | Self::Sint64 | Self::Sfixed64 => (i64::MIN.into(), i64::MAX.into()),
            Self::Uint32 | Self::Fixed32 => (0, u32::MAX.into()),
            Self::Uint64 | Self::Fixed64 => (0, u64::MAX.into()),
            _ => return None,
        })
    }

    pub fn is_message(self) -> bool {
        matches!(self, Self::Message | Self::Group)
    }

    pub fn is_packable(self) -> bool {
        !self.is_message() && !matches!(self, Self::String | Self::Bytes)
    }
}

impl Field {
    /// A singular field with no number yet.
    pub fn new(ty: Type, type_name: Reference) -> Self {
        Self {
            label: Label::Optional,
            ty,
            number: 0,
            number_at: type_name.at,
            type_name,
            extendee: None,
            oneof: None,
            oneof_index: None,
            is_proto3_optional: false,
            default: None,
            json_name: None,
        }
    }

    pub fn is_repeated(&self) -> bool {
        self.label == Label::Repeated
    }

    /// The message or group that it holds.
    pub fn message(&self) -> Option<Id> {
        self.type_name.target.filter(|_| self.ty.is_message())
    }

    /// The enum that it holds.
    pub fn enumeration(&self) -> Option<Id> {
        self.type_name.target.filter(|_| self.ty == Type::Enum)
    }
}

/// What the label, the options and the features of the field `id` come to together.
impl Pool {
    fn field_is(&self, id: Id, test: fn(&Field) -> bool) -> bool {
        self.items[id].field().is_some_and(test)
    }

    pub fn is_map(&self, id: Id) -> bool {
        let message = self.items[id].field().and_then(Field::message);
        message.is_some_and(|message| self.items[message].is_map_entry())
    }

    pub fn is_required(&self, id: Id) -> bool {
        self.field_is(id, |field| field.label == Label::Required)
            || self.items[id].features.has(Feature::REQUIRED)
                && !self.field_is(id, Field::is_repeated)
    }

    /// Whether a zero is the same as no value.
    pub fn has_implicit_presence(&self, id: Id) -> bool {
        self.items[id].features.has(Feature::IMPLICIT)
            && self.field_is(id, |field| {
                let is_tracked = field.oneof_index.is_some() || field.extendee.is_some();
                !(is_tracked || field.is_repeated() || field.ty.is_message())
            })
    }

    /// Whether it is written as a group.
    pub fn is_delimited(&self, id: Id) -> bool {
        let item = &self.items[id];
        let is_in_map = self.is_map(id) || self.items[item.parent].is_map_entry();
        self.field_is(id, |field| field.ty == Type::Group)
            || item.features.has(Feature::DELIMITED)
                && !is_in_map
                && self.field_is(id, |field| field.ty == Type::Message)
    }

    pub fn is_packed(&self, id: Id) -> bool {
        let item = &self.items[id];
        let asked = item.options.number(2).map(|packed| packed != 0);
        self.field_is(id, |field| field.is_repeated() && field.ty.is_packable())
            && asked.unwrap_or(item.features.has(Feature::PACKED))
    }
}
