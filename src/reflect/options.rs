//! The options of declarations, as messages.

use super::{EnumType, Error, Field, File, Message, MessageType, Method, Schema, Service};
use crate::descriptor::Owner;
use crate::index::SlotId;
use crate::schema::{self, EnumTable, FieldType, Label, Link, Table, Type};

impl Schema {
    /// Reads options by the schema's own type, which has its custom ones, or else by `standard`.
    fn options<'s>(
        &'s self,
        standard: &'static Table<'static>,
        bytes: &'s [u8],
    ) -> Result<Message<'s, 's>, Error> {
        let own = self.message(standard.names.message);
        own.unwrap_or(MessageType::derived(standard)).parse(bytes)
    }

    fn options_of(
        &self,
        standard: &'static Table<'static>,
        owner: Owner,
    ) -> Result<Message<'_, '_>, Error> {
        self.options(
            standard,
            self.model.options.get(&owner).map_or(&[], |bytes| bytes),
        )
    }
}

impl<'s> Field<'s> {
    /// Its `google.protobuf.FieldOptions`. A custom option is a field with its full name in brackets:
    /// `options.get("[acme.secret]")`.
    ///
    /// If the set lacks `descriptor.proto`, it has no custom options, and only the usual standard
    /// ones have names; `features` is an unknown field then. It costs and fails as [`MessageType::parse`] does.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// assert!(user_type.field("id").unwrap().options()?.get("deprecated")?.is_none());
    /// let Kind::Message(entry) = user_type.field("scores").unwrap().kind() else { unreachable!() };
    /// assert!(matches!(entry.options()?.get("map_entry")?, Some(Value::Bool(true))));
    /// # Ok::<(), wireview::reflect::Error>(())
    /// ```
    pub fn options(self) -> Result<Message<'s, 's>, Error> {
        let bytes = self.model().map_or(&[][..], |field| &field.options);
        self.owner.schema.options(&FIELD, bytes)
    }

    /// The options of the oneof that it is a member of, as [`options`](Self::options) gives its own.
    pub fn oneof_options(self) -> Option<Result<Message<'s, 's>, Error>> {
        let SlotId::Oneof(nth) = self.entry().slot else {
            return None;
        };
        let owner = Owner::Oneof(self.owner.id().unwrap_or_default(), nth as usize);
        Some(self.owner.schema.options_of(&ONEOF, owner))
    }
}

impl<'s> MessageType<'s> {
    /// Its options, as [`Field::options`] gives those of a field.
    pub fn options(self) -> Result<Message<'s, 's>, Error> {
        (self.schema).options_of(&MESSAGE, Owner::Message(self.id().unwrap_or_default()))
    }
}

impl<'s> EnumType<'s> {
    /// Its options, as [`Field::options`] gives those of a field.
    pub fn options(self) -> Result<Message<'s, 's>, Error> {
        (self.schema).options_of(&ENUM, Owner::Enum(self.id().unwrap_or_default()))
    }

    /// The options of the value with this name, by a linear search.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// let role = schema.enum_type("Role").unwrap();
    /// assert!(role.value_options("ADMIN").unwrap()?.get("deprecated")?.is_none());
    /// assert!(role.value_options("OWNER").is_none());
    /// # Ok::<(), wireview::reflect::Error>(())
    /// ```
    pub fn value_options(self, name: &str) -> Option<Result<Message<'s, 's>, Error>> {
        let nth = self.table.values.iter().position(|value| value.0 == name)?;
        let owner = Owner::EnumValue(self.id().unwrap_or_default(), nth);
        Some(self.schema.options_of(&ENUM_VALUE, owner))
    }
}

impl<'s> File<'s> {
    /// Its options, as [`Field::options`] gives those of a field.
    pub fn options(self) -> Result<Message<'s, 's>, Error> {
        self.schema.options_of(&FILE, Owner::File(self.id))
    }
}

impl<'s> Service<'s> {
    /// Its options, as [`Field::options`] gives those of a field.
    pub fn options(self) -> Result<Message<'s, 's>, Error> {
        self.schema.options_of(&SERVICE, Owner::Service(self.id))
    }
}

impl<'s> Method<'s> {
    /// Its options, as [`Field::options`] gives those of a field.
    pub fn options(self) -> Result<Message<'s, 's>, Error> {
        (self.service.schema).options_of(&METHOD, Owner::Method(self.service.id, self.nth))
    }
}

const BOOL: FieldType = FieldType::new(Type::Bool, Link::None).labelled(Label::Optional);
const TEXT: FieldType = FieldType::new(Type::Text, Link::None).labelled(Label::Optional);

macro_rules! enumeration {
    ($name:literal $(, $value:ident = $number:literal)*) => {{
        static TABLE: EnumTable<'static> =
            EnumTable::new(concat!("google.protobuf.", $name), &[$((stringify!($value), $number)),*]);
        FieldType::new(Type::ClosedEnum, Link::Enum(&TABLE)).labelled(Label::Optional)
    }};
}

/// Each field has a slot for itself, which its number picks.
macro_rules! standard_options {
    ($($table:ident $name:literal { $($number:literal $field:ident $json:ident $ty:expr;)* })*) => {$(
        static $table: Table<'static> = Table::new(
            concat!("google.protobuf.", $name),
            &[$(schema::Field::new($name, $ty, $number, $number, stringify!($field), stringify!($json))),*],
            64,
        );
    )*};
}

standard_options! {
    FILE "FileOptions" {
        1 java_package javaPackage TEXT;
        8 java_outer_classname javaOuterClassname TEXT;
        9 optimize_for optimizeFor enumeration!("FileOptions.OptimizeMode", SPEED = 1, CODE_SIZE = 2, LITE_RUNTIME = 3);
        10 java_multiple_files javaMultipleFiles BOOL;
        11 go_package goPackage TEXT;
        16 cc_generic_services ccGenericServices BOOL;
        17 java_generic_services javaGenericServices BOOL;
        18 py_generic_services pyGenericServices BOOL;
        20 java_generate_equals_and_hash javaGenerateEqualsAndHash BOOL;
        23 deprecated deprecated BOOL;
        27 java_string_check_utf8 javaStringCheckUtf8 BOOL;
        31 cc_enable_arenas ccEnableArenas BOOL;
        36 objc_class_prefix objcClassPrefix TEXT;
        37 csharp_namespace csharpNamespace TEXT;
        39 swift_prefix swiftPrefix TEXT;
        40 php_class_prefix phpClassPrefix TEXT;
        41 php_namespace phpNamespace TEXT;
        44 php_metadata_namespace phpMetadataNamespace TEXT;
        45 ruby_package rubyPackage TEXT;
    }
    MESSAGE "MessageOptions" {
        1 message_set_wire_format messageSetWireFormat BOOL;
        2 no_standard_descriptor_accessor noStandardDescriptorAccessor BOOL;
        3 deprecated deprecated BOOL;
        7 map_entry mapEntry BOOL;
    }
    FIELD "FieldOptions" {
        1 ctype ctype enumeration!("FieldOptions.CType", STRING = 0, CORD = 1, STRING_PIECE = 2);
        2 packed packed BOOL;
        3 deprecated deprecated BOOL;
        5 lazy lazy BOOL;
        6 jstype jstype enumeration!("FieldOptions.JSType", JS_NORMAL = 0, JS_STRING = 1, JS_NUMBER = 2);
        10 weak weak BOOL;
        15 unverified_lazy unverifiedLazy BOOL;
        16 debug_redact debugRedact BOOL;
    }
    ONEOF "OneofOptions" {}
    ENUM "EnumOptions" {
        2 allow_alias allowAlias BOOL;
        3 deprecated deprecated BOOL;
    }
    ENUM_VALUE "EnumValueOptions" {
        1 deprecated deprecated BOOL;
        3 debug_redact debugRedact BOOL;
    }
    SERVICE "ServiceOptions" {
        33 deprecated deprecated BOOL;
    }
    METHOD "MethodOptions" {
        33 deprecated deprecated BOOL;
        34 idempotency_level idempotencyLevel enumeration!("MethodOptions.IdempotencyLevel", IDEMPOTENCY_UNKNOWN = 0, NO_SIDE_EFFECTS = 1, IDEMPOTENT = 2);
    }
}
