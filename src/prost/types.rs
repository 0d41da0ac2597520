//! Views for the messages of prost-types, so that prost structs which hold them can derive `View`.

use super::api;
use crate::{Message, View, well_known};

/// A message of `descriptor.proto` or `plugin.proto`. All its fields are unknown fields.
#[derive(View)]
pub struct Descriptor {}

/// Gives each type of prost-types the view of one of ours.
macro_rules! viewed_as {
    ($($ours:ty: $($($theirs:ident)::+),+;)*) => {$($(
        impl Message for prost_types::$($theirs)::+ {
            type View<'a> = <$ours as Message>::View<'a>;
            type __Index = <$ours as Message>::__Index;
            type __Struct = <$ours as Message>::__Struct;
        }
    )+)*};
}

viewed_as! {
    well_known::Any: Any;
    well_known::Duration: Duration;
    well_known::FieldMask: FieldMask;
    well_known::ListValue: ListValue;
    well_known::Struct: Struct;
    well_known::Timestamp: Timestamp;
    well_known::Value: Value;

    api::Api<'static>: Api;
    api::Enum<'static>: Enum;
    api::EnumValue<'static>: EnumValue;
    api::Field<'static>: Field;
    api::Method<'static>: Method;
    api::Mixin<'static>: Mixin;
    api::NamedOption<'static>: Option;
    api::SourceContext<'static>: SourceContext;
    api::Type<'static>: Type;

    Descriptor:
        FileDescriptorSet, FileDescriptorProto, FileOptions,
        DescriptorProto, descriptor_proto::ExtensionRange, descriptor_proto::ReservedRange,
        MessageOptions, ExtensionRangeOptions,
        FieldDescriptorProto, FieldOptions, OneofDescriptorProto, OneofOptions,
        EnumDescriptorProto, enum_descriptor_proto::EnumReservedRange, EnumOptions,
        EnumValueDescriptorProto, EnumValueOptions,
        ServiceDescriptorProto, ServiceOptions, MethodDescriptorProto, MethodOptions,
        UninterpretedOption, uninterpreted_option::NamePart,
        SourceCodeInfo, source_code_info::Location,
        GeneratedCodeInfo, generated_code_info::Annotation,
        compiler::Version, compiler::CodeGeneratorRequest, compiler::CodeGeneratorResponse,
        compiler::code_generator_response::File;
}
