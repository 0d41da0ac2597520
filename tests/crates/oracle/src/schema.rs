//! The test schemas, from a parser that knows just as much of the .proto language as they use.

use std::collections::VecDeque;
use std::sync::LazyLock;

/// How a value is sent. Types that differ only in meaning share a variant.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Type {
    Int32,
    Int64,
    Uint32,
    Uint64,
    Sint32,
    Sint64,
    Bool,
    Fixed32,
    Fixed64,
    String,
    Bytes,
    /// A closed enum and its numbers. An open one is an `Int32`.
    Closed(Vec<i32>),
    Message(String),
    Group(String),
}

/// How often a field occurs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Label {
    Implicit,
    Optional,
    Required,
    /// A member of the oneof with this id.
    Member(usize),
    Packed,
    Unpacked,
    Map,
}

/// A field of a message.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Field {
    pub number: u32,
    pub label: Label,
    pub ty: Type,
    pub is_float: bool,
}

/// A message type.
#[derive(Debug)]
pub struct Schema {
    /// Its package and its own name, without those of the messages around it.
    pub name: String,
    /// Its fields, in number order.
    pub fields: Vec<Field>,
    /// Whether it is the entry of a map.
    pub is_entry: bool,
}

impl Type {
    /// The wire type of one value.
    pub fn wire_type(&self) -> u64 {
        match self {
            Self::Fixed64 => 1,
            Self::String | Self::Bytes | Self::Message(_) => 2,
            Self::Group(_) => 3,
            Self::Fixed32 => 5,
            _ => 0,
        }
    }

    /// The schema of a message or a group.
    pub fn nested(&self) -> Option<&'static Schema> {
        match self {
            Self::Message(name) | Self::Group(name) => Some(Schema::named(name)),
            _ => None,
        }
    }
}

impl Field {
    /// Whether it is a list or a map.
    pub fn is_list(&self) -> bool {
        matches!(self.label, Label::Packed | Label::Unpacked | Label::Map)
    }

    /// Whether it may arrive as a packed run.
    pub fn is_packable(&self) -> bool {
        self.is_list() && matches!(self.ty.wire_type(), 0 | 1 | 5)
    }
}

impl Schema {
    /// The message with this name. Panics if there is none.
    pub fn named(name: &str) -> &'static Self {
        static ALL: LazyLock<Vec<Schema>> = LazyLock::new(|| {
            let files = [
                include_str!("../../../cases/wire/cases2.proto"),
                include_str!("../../../cases/wire/cases3.proto"),
                include_str!("../shapes.proto"),
            ];
            let mut all: Vec<_> = files.into_iter().flat_map(Parser::file).collect();
            all.sort_by(|a, b| a.name.cmp(&b.name));
            all
        });
        let found = ALL.binary_search_by_key(&name, |schema| &schema.name);
        &ALL[found.expect("a declared message")]
    }

    /// The field with this number.
    pub fn field(&self, number: u32) -> Option<&Field> {
        self.fields.iter().find(|field| field.number == number)
    }
}

#[derive(Default)]
struct Parser {
    /// The words of each line. Every declaration has a line of its own.
    lines: VecDeque<Vec<&'static str>>,
    package: &'static str,
    is_proto3: bool,
    enums: Vec<(&'static str, Vec<i32>)>,
    messages: Vec<Schema>,
}

impl Parser {
    fn file(text: &'static str) -> Vec<Schema> {
        let words = |line: &'static str| -> Vec<_> {
            let parts = line.split(|c| " =;<>,[]\"".contains(c));
            parts.filter(|word| !word.is_empty()).collect()
        };
        let lines = text.lines().map(words);
        let mut parser = Self {
            lines: lines
                .filter(|line| !matches!(line[..], [] | ["//", ..]))
                .collect(),
            ..Self::default()
        };
        while let Some(line) = parser.lines.pop_front() {
            match line[..] {
                ["syntax", syntax] => parser.is_proto3 = syntax == "proto3",
                ["package", package] => parser.package = package,
                ["enum", name, "{"] => {
                    let values = std::iter::from_fn(|| parser.line());
                    let numbers = values.map(|value| value[1].parse().unwrap()).collect();
                    parser.enums.push((name, numbers));
                }
                ["message", name, "{}"] => drop(parser.declare(name, Vec::new(), false)),
                ["message", name, "{"] => drop(parser.message(name)),
                _ => panic!("unexpected line {line:?}"),
            }
        }
        parser.messages
    }

    /// The next line of the current block.
    fn line(&mut self) -> Option<Vec<&'static str>> {
        self.lines.pop_front().filter(|line| line[0] != "}")
    }

    fn declare(&mut self, name: &str, mut fields: Vec<Field>, is_entry: bool) -> String {
        let name = format!("{}.{name}", self.package);
        fields.sort_by_key(|field| field.number);
        self.messages.push(Schema {
            name: name.clone(),
            fields,
            is_entry,
        });
        name
    }

    fn message(&mut self, name: &str) -> String {
        let mut fields = Vec::new();
        while let Some(line) = self.line() {
            let is_packed = line.ends_with(&["packed", "true"])
                || (self.is_proto3 && !line.ends_with(&["packed", "false"]));
            let (label, rest) = match line[0] {
                "oneof" => {
                    let label = Label::Member(fields.len());
                    while let Some(member) = self.line() {
                        fields.push(self.field(label, &member));
                    }
                    continue;
                }
                "map" => (Label::Map, &line[..]),
                "optional" => (Label::Optional, &line[1..]),
                "required" => (Label::Required, &line[1..]),
                "repeated" if is_packed => (Label::Packed, &line[1..]),
                "repeated" => (Label::Unpacked, &line[1..]),
                _ => (Label::Implicit, &line[..]),
            };
            fields.push(self.field(label, rest));
        }
        self.declare(name, fields, false)
    }

    fn field(&mut self, label: Label, words: &[&str]) -> Field {
        let (ty, number) = match *words {
            ["map", key, value, _, number] => {
                let parts = [
                    self.field(Label::Optional, &[key, "key", "1"]),
                    self.field(Label::Optional, &[value, "value", "2"]),
                ];
                (
                    Type::Message(self.declare(&format!("{key}:{value}"), parts.into(), true)),
                    number,
                )
            }
            ["group", name, number, "{"] => (Type::Group(self.message(name)), number),
            [ty, _, number, ..] => (self.ty(ty), number),
            _ => panic!("unexpected field {words:?}"),
        };
        Field {
            number: number.parse().unwrap(),
            label,
            ty,
            is_float: matches!(words[0], "float" | "double"),
        }
    }

    fn ty(&self, name: &str) -> Type {
        match name {
            "int32" => Type::Int32,
            "int64" => Type::Int64,
            "uint32" => Type::Uint32,
            "uint64" => Type::Uint64,
            "sint32" => Type::Sint32,
            "sint64" => Type::Sint64,
            "bool" => Type::Bool,
            "fixed32" | "sfixed32" | "float" => Type::Fixed32,
            "fixed64" | "sfixed64" | "double" => Type::Fixed64,
            "string" => Type::String,
            "bytes" => Type::Bytes,
            _ => match self.enums.iter().find(|(found, _)| *found == name) {
                Some(_) if self.is_proto3 => Type::Int32,
                Some((_, numbers)) => Type::Closed(numbers.clone()),
                None => Type::Message(format!("{}.{name}", self.package)),
            },
        }
    }
}
