//! The parts of `descriptor.proto` that resolution reads.
//!
//! Enums are read as numbers, so that a value from a later release can be named in an error.

use crate::View;

#[derive(View)]
pub(super) struct FileDescriptorSet<'a> {
    #[wire(1)]
    pub file: &'a [FileDescriptor<'a>],
}

#[derive(View)]
pub(super) struct FileDescriptor<'a> {
    #[wire(1)]
    pub name: &'a str,
    #[wire(2)]
    pub package: &'a str,
    #[wire(3)]
    pub dependency: &'a [&'a str],
    #[wire(4)]
    pub message_type: &'a [MessageDescriptor<'a>],
    #[wire(5)]
    pub enum_type: &'a [EnumDescriptor<'a>],
    #[wire(6)]
    pub service: &'a [ServiceDescriptor<'a>],
    #[wire(7)]
    pub extension: &'a [FieldDescriptor<'a>],
    #[wire(8)]
    pub options: Option<FileOptions>,
    #[wire(9)]
    pub source_code_info: Option<SourceCodeInfo<'a>>,
    #[wire(12)]
    pub syntax: &'a str,
    #[wire(14)]
    pub edition: i32,
}

#[derive(View)]
pub(super) struct MessageDescriptor<'a> {
    #[wire(1)]
    pub name: &'a str,
    #[wire(2)]
    pub field: &'a [FieldDescriptor<'a>],
    #[wire(3)]
    pub nested_type: &'a [MessageDescriptor<'a>],
    #[wire(4)]
    pub enum_type: &'a [EnumDescriptor<'a>],
    #[wire(6)]
    pub extension: &'a [FieldDescriptor<'a>],
    #[wire(7)]
    pub options: Option<MessageOptions>,
    #[wire(8)]
    pub oneof_decl: &'a [OneofDescriptor<'a>],
    #[wire(10)]
    pub reserved_name: &'a [&'a [u8]],
}

#[derive(View)]
pub(super) struct FieldDescriptor<'a> {
    #[wire(1)]
    pub name: &'a str,
    #[wire(2)]
    pub extendee: &'a str,
    #[wire(3)]
    pub number: i32,
    #[wire(4)]
    pub label: i32,
    #[wire(5)]
    pub type_number: i32,
    #[wire(6)]
    pub type_name: &'a str,
    #[wire(7)]
    pub default_value: Option<&'a [u8]>,
    #[wire(8)]
    pub options: Option<FieldOptions>,
    #[wire(9)]
    pub oneof_index: Option<i32>,
    #[wire(10)]
    pub json_name: Option<&'a str>,
    #[wire(17)]
    pub proto3_optional: bool,
}

#[derive(View)]
pub(super) struct OneofDescriptor<'a> {
    #[wire(1)]
    pub name: &'a str,
    #[wire(2)]
    pub options: Option<OneofOptions>,
}

#[derive(View)]
pub(super) struct EnumDescriptor<'a> {
    #[wire(1)]
    pub name: &'a str,
    #[wire(2)]
    pub value: &'a [EnumValueDescriptor<'a>],
    #[wire(3)]
    pub options: Option<EnumOptions>,
}

#[derive(View)]
pub(super) struct EnumValueDescriptor<'a> {
    #[wire(1)]
    pub name: &'a str,
    #[wire(2)]
    pub number: i32,
    #[wire(3)]
    pub options: Option<EnumValueOptions<'a>>,
}

#[derive(View)]
pub(super) struct ServiceDescriptor<'a> {
    #[wire(1)]
    pub name: &'a str,
    #[wire(2)]
    pub method: &'a [MethodDescriptor<'a>],
    #[wire(3)]
    pub options: Option<ServiceOrMethodOptions>,
}

#[derive(View)]
pub(super) struct MethodDescriptor<'a> {
    #[wire(1)]
    pub name: &'a str,
    #[wire(2)]
    pub input_type: &'a str,
    #[wire(3)]
    pub output_type: &'a str,
    #[wire(4)]
    pub options: Option<ServiceOrMethodOptions>,
    #[wire(5)]
    pub client_streaming: bool,
    #[wire(6)]
    pub server_streaming: bool,
}

#[derive(View)]
pub(super) struct FileOptions {
    #[wire(50)]
    pub features: Option<FeatureSet>,
}

#[derive(View)]
pub(super) struct MessageOptions {
    #[wire(1)]
    pub message_set_wire_format: bool,
    #[wire(3)]
    pub deprecated: bool,
    #[wire(7)]
    pub map_entry: bool,
    #[wire(12)]
    pub features: Option<FeatureSet>,
}

#[derive(View)]
pub(super) struct FieldOptions {
    #[wire(2)]
    pub packed: Option<bool>,
    #[wire(3)]
    pub deprecated: bool,
    #[wire(16)]
    pub debug_redact: bool,
    #[wire(21)]
    pub features: Option<FeatureSet>,
}

#[derive(View)]
pub(super) struct OneofOptions {
    #[wire(1)]
    pub features: Option<FeatureSet>,
}

#[derive(View)]
pub(super) struct EnumOptions {
    #[wire(3)]
    pub deprecated: bool,
    #[wire(7)]
    pub features: Option<FeatureSet>,
}

#[derive(View)]
pub(super) struct EnumValueOptions<'a> {
    #[wire(1)]
    pub deprecated: bool,
    #[wire(3)]
    pub debug_redact: bool,
    /// The extension `pb.enumvalue.json`, whose number `descriptor.proto` sets aside for it.
    #[wire(998)]
    pub json: Option<JsonEnumValueOptions<'a>>,
}

#[derive(View)]
pub(super) struct JsonEnumValueOptions<'a> {
    #[wire(1)]
    pub string: Option<&'a str>,
}

#[derive(View)]
pub(super) struct ServiceOrMethodOptions {
    #[wire(33)]
    pub deprecated: bool,
}

#[derive(View)]
pub(super) struct FeatureSet {
    #[wire(1)]
    pub field_presence: Option<i32>,
    #[wire(2)]
    pub enum_type: Option<i32>,
    #[wire(3)]
    pub repeated_field_encoding: Option<i32>,
    #[wire(4)]
    pub utf8_validation: Option<i32>,
    #[wire(5)]
    pub message_encoding: Option<i32>,
}

#[derive(View)]
pub(super) struct SourceCodeInfo<'a> {
    #[wire(1)]
    pub location: &'a [Location<'a>],
}

#[derive(View)]
pub(super) struct Location<'a> {
    #[wire(1)]
    pub path: &'a [i32],
    #[wire(3)]
    pub leading_comments: &'a [u8],
    #[wire(4)]
    pub trailing_comments: &'a [u8],
}
