//! The well-known types that describe services and types, with prost-types' field names.
//!
//! They have prost's attributes because, like a user's prost structs, they give enums as numbers
//! and so have no JSON form.

use crate::View;
use crate::well_known::Any;

#[derive(View)]
pub struct Api<'a> {
    #[prost(tag = 1)]
    pub name: &'a str,
    #[prost(tag = 2)]
    pub methods: &'a [Method<'a>],
    #[prost(tag = 3)]
    pub options: &'a [NamedOption<'a>],
    #[prost(tag = 4)]
    pub version: &'a str,
    #[prost(tag = 5)]
    pub source_context: Option<SourceContext<'a>>,
    #[prost(tag = 6)]
    pub mixins: &'a [Mixin<'a>],
    #[prost(tag = 7)]
    pub syntax: i32,
}

#[derive(View)]
pub struct Method<'a> {
    #[prost(tag = 1)]
    pub name: &'a str,
    #[prost(tag = 2)]
    pub request_type_url: &'a str,
    #[prost(tag = 3)]
    pub request_streaming: bool,
    #[prost(tag = 4)]
    pub response_type_url: &'a str,
    #[prost(tag = 5)]
    pub response_streaming: bool,
    #[prost(tag = 6)]
    pub options: &'a [NamedOption<'a>],
    #[prost(tag = 7)]
    pub syntax: i32,
}

#[derive(View)]
pub struct Mixin<'a> {
    #[prost(tag = 1)]
    pub name: &'a str,
    #[prost(tag = 2)]
    pub root: &'a str,
}

#[derive(View)]
pub struct Type<'a> {
    #[prost(tag = 1)]
    pub name: &'a str,
    #[prost(tag = 2)]
    pub fields: &'a [Field<'a>],
    #[prost(tag = 3)]
    pub oneofs: &'a [&'a str],
    #[prost(tag = 4)]
    pub options: &'a [NamedOption<'a>],
    #[prost(tag = 5)]
    pub source_context: Option<SourceContext<'a>>,
    #[prost(tag = 6)]
    pub syntax: i32,
}

#[derive(View)]
pub struct Field<'a> {
    #[prost(tag = 1)]
    pub kind: i32,
    #[prost(tag = 2)]
    pub cardinality: i32,
    #[prost(tag = 3)]
    pub number: i32,
    #[prost(tag = 4)]
    pub name: &'a str,
    #[prost(tag = 6)]
    pub type_url: &'a str,
    #[prost(tag = 7)]
    pub oneof_index: i32,
    #[prost(tag = 8)]
    pub packed: bool,
    #[prost(tag = 9)]
    pub options: &'a [NamedOption<'a>],
    #[prost(tag = 10)]
    pub json_name: &'a str,
    #[prost(tag = 11)]
    pub default_value: &'a str,
}

#[derive(View)]
pub struct Enum<'a> {
    #[prost(tag = 1)]
    pub name: &'a str,
    #[prost(tag = 2)]
    pub enumvalue: &'a [EnumValue<'a>],
    #[prost(tag = 3)]
    pub options: &'a [NamedOption<'a>],
    #[prost(tag = 4)]
    pub source_context: Option<SourceContext<'a>>,
    #[prost(tag = 5)]
    pub syntax: i32,
}

#[derive(View)]
pub struct EnumValue<'a> {
    #[prost(tag = 1)]
    pub name: &'a str,
    #[prost(tag = 2)]
    pub number: i32,
    #[prost(tag = 3)]
    pub options: &'a [NamedOption<'a>],
}

#[derive(View)]
pub struct NamedOption<'a> {
    #[prost(tag = 1)]
    pub name: &'a str,
    #[prost(tag = 2)]
    pub value: Option<Any>,
}

#[derive(View)]
pub struct SourceContext<'a> {
    #[prost(tag = 1)]
    pub file_name: &'a str,
}
