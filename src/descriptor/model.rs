//! The resolved schema: plain data, linked by indices into the [`Pool`].

use alloc::{collections::BTreeMap, string::String, vec::Vec};

/// Everything that a descriptor set declares.
#[derive(Debug, Default)]
pub struct Pool {
    /// The files, in the order of the set.
    pub files: Vec<File>,
    /// The messages, each before those nested in it. Map entries are among them.
    pub messages: Vec<Message>,
    /// The enums.
    pub enums: Vec<Enum>,
    /// The extensions.
    pub extensions: Vec<Extension>,
    /// The services.
    pub services: Vec<Service>,
    /// The messages and enums by full name.
    pub types: BTreeMap<String, TypeId>,
    /// The encoded options of the declarations that have any, except those of fields.
    pub options: BTreeMap<Owner, Vec<u8>>,
}

/// A declaration, by its index in the [`Pool`] or by that of its parent and its place in there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Owner {
    File(usize),
    Message(usize),
    Oneof(usize, usize),
    Enum(usize),
    EnumValue(usize, usize),
    Service(usize),
    Method(usize, usize),
}

/// The place of a named type in the [`Pool`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TypeId {
    /// An index into [`Pool::messages`].
    Message(usize),
    /// An index into [`Pool::enums`].
    Enum(usize),
}

/// One `.proto` file.
#[derive(Debug)]
pub struct File {
    /// The name by which it is imported.
    pub name: String,
    /// Its package, which may be empty.
    pub package: String,
    /// The names of the files that it imports, which the set need not hold.
    pub imports: Vec<String>,
}

/// What every declaration has.
#[derive(Debug)]
pub struct Item {
    /// The full name of a type, service or extension; the short name of anything else.
    pub name: String,
    /// The comments before and after it, without their markers.
    pub comment: String,
    /// Whether it has the `deprecated` option.
    pub deprecated: bool,
}

/// A message type.
#[derive(Debug)]
pub struct Message {
    /// Its name and comment.
    pub item: Item,
    /// The file that declares it.
    pub file: usize,
    /// The message that it is nested in.
    pub parent: Option<usize>,
    /// Its fields in declaration order. A map entry has its key, then its value.
    pub fields: Vec<Field>,
    /// Its oneofs, without those that stand for proto3's `optional`. None is empty.
    pub oneofs: Vec<Oneof>,
    /// Whether it is the entry type of a map.
    pub map_entry: bool,
    /// Whether it has the option `message_set_wire_format`.
    pub message_set: bool,
    /// The field names that it reserves.
    pub reserved: Vec<String>,
}

/// A oneof.
#[derive(Debug)]
pub struct Oneof {
    /// Its name and comment.
    pub item: Item,
    /// Its members, as indices into [`Message::fields`].
    pub fields: Vec<usize>,
}

/// A field or an extension.
#[derive(Debug)]
pub struct Field {
    /// Its name and comment.
    pub item: Item,
    /// Its name in JSON.
    pub json_name: String,
    /// Its field number.
    pub number: u32,
    /// Its type. That of a map is its entry.
    pub ty: Type,
    /// How many values it holds.
    pub cardinality: Cardinality,
    /// Its declared default.
    pub default: Option<DefaultValue>,
    /// Whether `Debug` hides its value.
    pub debug_redact: bool,
    /// Its encoded `FieldOptions`. The custom ones can be read only once the pool is whole.
    pub options: Vec<u8>,
}

/// How many values a field holds, and how absence shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cardinality {
    /// One value; absent reads as zero.
    Implicit,
    /// One value or none.
    Optional,
    /// Exactly one value.
    Required,
    /// A member of the oneof with this index into [`Message::oneofs`].
    Oneof(usize),
    /// Any number of values.
    Repeated {
        /// Whether they are written as one run. False for types that cannot be.
        packed: bool,
    },
    /// Any number of entries.
    Map,
}

/// The type of a field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    /// A number or a bool.
    Scalar(Scalar),
    /// A string.
    String {
        /// Whether the schema has parsers check it for UTF-8.
        verify_utf8: bool,
    },
    /// Bytes.
    Bytes,
    /// An index into [`Pool::enums`].
    Enum(usize),
    /// An index into [`Pool::messages`], written with a length.
    Message(usize),
    /// An index into [`Pool::messages`], written between group tags.
    Group(usize),
}

/// The numeric types and `bool`, named as in a `.proto` file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Scalar {
    Double,
    Float,
    Int32,
    Int64,
    Uint32,
    Uint64,
    Sint32,
    Sint64,
    Fixed32,
    Fixed64,
    Sfixed32,
    Sfixed64,
    Bool,
}

/// A declared default, known to fit its field's type.
#[derive(Debug, Clone, PartialEq)]
pub enum DefaultValue {
    /// Of any integer type.
    Integer(i128),
    /// Of a `float`.
    Float(f32),
    /// Of a `double`.
    Double(f64),
    /// Of a `bool`.
    Bool(bool),
    /// Of a `string` or `bytes`. In proto2 a string need not be UTF-8.
    Bytes(Vec<u8>),
    /// The number of a declared enum value.
    Enum(i32),
}

/// An enum type.
#[derive(Debug)]
pub struct Enum {
    /// Its name and comment.
    pub item: Item,
    /// The file that declares it.
    pub file: usize,
    /// The message that it is nested in.
    pub parent: Option<usize>,
    /// Its values in declaration order, aliases included. Never empty.
    pub values: Vec<EnumValue>,
    /// Whether an undeclared number is an unknown field.
    pub closed: bool,
}

/// One value of an enum.
#[derive(Debug)]
pub struct EnumValue {
    /// Its name and comment.
    pub item: Item,
    /// Its number.
    pub number: i32,
    /// Whether `Debug` hides the fields that have this value in their options.
    pub debug_redact: bool,
    /// Its name in JSON, if the option `(pb.enumvalue.json).string` gives it one.
    pub json_name: Option<String>,
}

/// A field declared outside the message that carries it.
#[derive(Debug)]
pub struct Extension {
    /// The field, under its full name.
    pub field: Field,
    /// The message that carries it.
    pub extendee: usize,
    /// The file that declares it.
    pub file: usize,
    /// The message in whose body it is declared.
    pub parent: Option<usize>,
}

/// A service.
#[derive(Debug)]
pub struct Service {
    /// Its name and comment.
    pub item: Item,
    /// The file that declares it.
    pub file: usize,
    /// Its methods.
    pub methods: Vec<Method>,
}

/// One method of a service.
#[derive(Debug)]
pub struct Method {
    /// Its name and comment.
    pub item: Item,
    /// The request message.
    pub input: usize,
    /// The response message.
    pub output: usize,
    /// Whether the client sends a stream.
    pub client_streaming: bool,
    /// Whether the server sends a stream.
    pub server_streaming: bool,
}
