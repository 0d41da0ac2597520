//! One declaration.

use std::collections::HashMap;

use super::{Features, Field, FileId, Id, NamePart, Reference, Text, Values, WrittenOption};

/// A declaration, a file or a package.
pub struct Item {
    pub kind: Kind,
    pub name: String,
    pub file: FileId,
    /// The offset of the name in the source, as are all fields whose names end in `at`.
    pub at: usize,
    /// The item that this is written in. A member of a oneof counts as written in the message.
    pub parent: Id,
    pub children: Vec<Id>,
    /// The package, message or service among whose members the name is. The values of an enum
    /// stand beside it, not in it. The outermost package is its own scope.
    pub scope: Id,
    pub members: HashMap<String, Id>,
    pub written_options: Vec<WrittenOption>,
    pub options: Values,
    pub features: Features,
}

pub enum Kind {
    Package,
    File,
    Message(Box<Body>),
    Field(Box<Field>),
    Oneof,
    ExtensionRange(Range),
    Enum(Box<Body>),
    EnumValue { number: i32, number_at: usize },
    Service,
    Method(Box<Method>),
}

/// What a message or an enum holds besides its children.
#[derive(Default)]
pub struct Body {
    pub visibility: Option<Visibility>,
    pub reserved: Vec<Range>,
    pub reserved_names: Vec<Text>,
    /// The numbers and the item of each extension range, in the order of their first numbers.
    pub extension_ranges: Vec<(Range, Id)>,
    pub is_map_entry: bool,
}

/// The discriminants are those of `SymbolVisibility`.
#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Local = 1,
    Export = 2,
}

/// Numbers from `first` to `last`, both included.
#[derive(Clone, Copy)]
pub struct Range {
    pub first: i32,
    pub last: i32,
    pub at: usize,
}

/// The request and the response of an `rpc`.
#[derive(Default)]
pub struct Method {
    pub types: [Reference; 2],
    pub streams: [bool; 2],
    /// Whether it has braces, which give it options even if they are empty.
    pub has_body: bool,
}

impl Item {
    pub fn field(&self) -> Option<&Field> {
        match &self.kind {
            Kind::Field(field) => Some(field),
            _ => None,
        }
    }

    pub fn body(&self) -> Option<&Body> {
        match &self.kind {
            Kind::Message(body) | Kind::Enum(body) => Some(body),
            _ => None,
        }
    }

    pub fn enum_number(&self) -> Option<i32> {
        match self.kind {
            Kind::EnumValue { number, .. } => Some(number),
            _ => None,
        }
    }

    pub fn is_message(&self) -> bool {
        matches!(self.kind, Kind::Message(_))
    }

    pub fn is_map_entry(&self) -> bool {
        self.body().is_some_and(|body| body.is_map_entry)
    }

    /// Whether this is a message with the option `message_set_wire_format`.
    pub fn is_message_set(&self) -> bool {
        self.is_message() && self.options.flag(1)
    }

    /// Where the standard option is set whose name starts with `names`, or else where the item is.
    pub fn option_at(&self, names: &[&str]) -> usize {
        let agrees = |(part, name): (&NamePart, &&str)| part.name == *name;
        let mut options = self.written_options.iter();
        let option = options.find(|option| option.name.iter().zip(names).all(agrees));
        option.map_or(self.at, WrittenOption::at)
    }
}

impl Range {
    /// The one of `sorted`, which do not overlap, that holds `number`.
    pub fn find(sorted: &[(Self, Id)], number: i32) -> Option<(Self, Id)> {
        let after = sorted.partition_point(|(range, _)| range.first <= number);
        sorted[..after]
            .last()
            .copied()
            .filter(|(range, _)| number <= range.last)
    }

    pub fn sort(ranges: &mut [(Self, Id)]) {
        ranges.sort_unstable_by_key(|(range, _)| (range.first, range.at));
    }
}

impl Kind {
    /// What errors call an item of this kind.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Package => "a package",
            Self::File => "a file",
            Self::Message(body) if body.is_map_entry => "the entry of a map",
            Self::Message(_) => "a message",
            Self::Field(field) if field.extendee.is_some() => "an extension",
            Self::Field(_) => "a field",
            Self::Oneof => "a oneof",
            Self::ExtensionRange(_) => "an extension range",
            Self::Enum(_) => "an enum",
            Self::EnumValue { .. } => "an enum value",
            Self::Service => "a service",
            Self::Method(_) => "a method",
        }
    }
}
