//! How each library spells a type, a field and a oneof: all that differs between the walkers.
//!
//! In the expressions, `m` is a reference to the message and `v` to one value.

use heck::{ToSnakeCase, ToUpperCamelCase};
use protox::prost_reflect::{
    Cardinality, EnumDescriptor, FieldDescriptor, Kind, MessageDescriptor, OneofDescriptor, Syntax,
};

/// One family of generated types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// wireview's views.
    WireviewView,
    /// wireview's validated views.
    WireviewValidated,
    /// wireview's structs.
    WireviewOwned,
    /// prost's structs.
    Prost,
    /// buffa's structs.
    BuffaOwned,
    /// buffa's eager views.
    BuffaView,
    /// buffa's lazy views.
    BuffaLazy,
    /// quick-protobuf's structs, which borrow strings and bytes.
    QuickBorrowed,
    /// quick-protobuf's structs with `dont_use_cow`.
    QuickOwned,
}

use Dialect::*;

/// An expression that reaches a field.
pub enum Access {
    /// It is the value.
    One(String),
    /// It is an `Option` of the value.
    Optional(String),
    /// It is an iterator over the values.
    Each(String),
    /// It is an iterator that gives the values away.
    EachOwned(String),
    /// It is an iterator over `Result`s of the values.
    TryEach(String),
}

/// The oneof that `field` is in, unless that only stands for proto3's `optional`.
pub fn real_oneof(field: &FieldDescriptor) -> Option<OneofDescriptor> {
    field
        .containing_oneof()
        .filter(|_| !field.field_descriptor_proto().proto3_optional())
}

impl Dialect {
    /// The name of the module that holds the walkers.
    pub(crate) fn module(self) -> &'static str {
        match self {
            WireviewView | BuffaView | QuickBorrowed => "view",
            WireviewOwned | Prost | BuffaOwned | QuickOwned => "owned",
            BuffaLazy => "lazy",
            WireviewValidated => "validated",
        }
    }

    /// What reading a field can fail with.
    pub(crate) fn error(self) -> &'static str {
        match self {
            WireviewView => "wireview::Error",
            BuffaLazy => "buffa::DecodeError",
            _ => "std::convert::Infallible",
        }
    }

    /// The dialect of the message in `field`: buffa's groups, oneofs and maps are never lazy.
    pub(crate) fn inside(self, field: &FieldDescriptor) -> Self {
        match self {
            BuffaLazy if field.parent_message().is_map_entry() => BuffaView,
            BuffaLazy if field.is_group() || real_oneof(field).is_some() => BuffaView,
            _ => self,
        }
    }

    /// The path of a message's type.
    pub(crate) fn message(self, message: &MessageDescriptor) -> String {
        let (family, suffix) = match self {
            WireviewValidated => {
                return format!("wireview::Validated<{}>", WireviewView.message(message));
            }
            WireviewView => ("", "View"),
            BuffaView => ("__buffa::view::", "View"),
            BuffaLazy => ("__buffa::lazy_view::", "LazyView"),
            _ => ("", ""),
        };
        format!(
            "{}{}{suffix}",
            self.scope(message.full_name(), family),
            message.name()
        )
    }

    /// The path, up to its last `::`, of the module in which the item `full_name` is declared.
    pub(crate) fn scope(self, full_name: &str, family: &str) -> String {
        let parts: Vec<_> = full_name.split('.').collect();
        let mut path = match self {
            QuickBorrowed | QuickOwned => {
                format!("crate::{0}::{1}::{0}::", parts[0], self.module())
            }
            _ => format!("crate::{}::{family}", parts[0]),
        };
        for parent in &parts[1..parts.len() - 1] {
            path += &match self {
                QuickBorrowed | QuickOwned => format!("mod_{parent}::"),
                _ => format!("{}::", parent.to_snake_case()),
            };
        }
        path
    }

    pub(crate) fn identifier(self, name: &str) -> String {
        match (self, name) {
            (QuickBorrowed | QuickOwned, "type") => format!("{name}_pb"),
            (_, "type") => format!("r#{name}"),
            _ => name.to_owned(),
        }
    }

    /// The elements of a list of numbers, as a slice of a `Vec`. Most peers have made one already.
    pub(crate) fn copy(self, field: &FieldDescriptor) -> String {
        let place = format!("m.{}", self.identifier(field.name()));
        let fixed_width = matches!(
            field.kind(),
            Kind::Float
                | Kind::Fixed32
                | Kind::Sfixed32
                | Kind::Double
                | Kind::Fixed64
                | Kind::Sfixed64
        );
        match self {
            WireviewView => format!("&{place}()?.to_vec()"),
            WireviewValidated => format!("&{place}().to_vec()"),
            QuickBorrowed if fixed_width => format!("&{place}.iter().copied().collect::<Vec<_>>()"),
            _ => format!("&{place}"),
        }
    }

    /// How to reach a field that is in no oneof. The values of a map are its pairs.
    pub(crate) fn field(self, field: &FieldDescriptor) -> Access {
        let place = format!("m.{}", self.identifier(field.name()));
        let optional = field.supports_presence() && field.cardinality() != Cardinality::Required;
        let single = if optional {
            Access::Optional
        } else {
            Access::One
        };
        match (self, field.kind(), field.is_list()) {
            (WireviewView, ..) if field.is_map() => Access::TryEach(place + "()"),
            (WireviewValidated, ..) if field.is_map() => Access::EachOwned(place + "()"),
            (WireviewValidated, Kind::Message(_) | Kind::String, true) => {
                Access::EachOwned(place + "()")
            }
            (WireviewValidated, _, true) => Access::Each(place + "().iter()"),
            (WireviewValidated, ..) => single(place + "()"),
            _ if field.is_map() => Access::Each(place + ".iter()"),
            (WireviewView, Kind::Message(_) | Kind::String, true) => Access::TryEach(place + "()"),
            (WireviewView, Kind::Bytes, true) => Access::Each(place + "().iter()"),
            (WireviewView, _, true) => Access::Each(place + "()?.iter()"),
            (WireviewView, Kind::Message(_) | Kind::String, false) => single(place + "()?"),
            (WireviewView, _, false) => single(place + "()"),
            (BuffaLazy, Kind::Message(_), list) if !field.is_group() => match list {
                true => Access::TryEach(place + ".iter()"),
                false => Access::Optional(place + ".get()?"),
            },
            (_, _, true) => Access::Each(place + ".iter()"),
            (BuffaOwned | BuffaView | BuffaLazy, Kind::Message(_), _) => {
                Access::Optional(place + ".as_option()")
            }
            // quick-protobuf predates proto3's `optional`, and ignores it.
            (QuickBorrowed | QuickOwned, ..)
                if field.field_descriptor_proto().proto3_optional() =>
            {
                Access::One(place)
            }
            _ => single(place),
        }
    }

    /// The expression to match on to read a oneof.
    pub(crate) fn oneof(self, oneof: &OneofDescriptor) -> String {
        let call = match self {
            WireviewView => "()?",
            WireviewValidated => "()",
            _ => "",
        };
        format!("m.{}{call}", self.identifier(oneof.name()))
    }

    /// The pattern that binds `v` to the member `field` of `oneof`.
    pub(crate) fn member(self, oneof: &OneofDescriptor, field: &FieldDescriptor) -> String {
        let (family, suffix) = match self {
            QuickBorrowed | QuickOwned => {
                let scope = self.scope(oneof.full_name(), "");
                return format!("{scope}OneOf{}::{}(v)", oneof.name(), field.name());
            }
            WireviewView | WireviewValidated => ("", "View"),
            WireviewOwned | Prost => ("", ""),
            BuffaOwned => ("__buffa::oneof::", ""),
            BuffaView | BuffaLazy => ("__buffa::view::oneof::", ""),
        };
        format!(
            "Some({}{}{}{suffix}::{}(v))",
            self.scope(oneof.full_name(), family),
            if self == WireviewValidated {
                "Validated"
            } else {
                ""
            },
            oneof.name().to_upper_camel_case(),
            field.name().to_upper_camel_case(),
        )
    }

    /// The number of the enum value `v`.
    pub(crate) fn enum_number(self, enumeration: &EnumDescriptor) -> &'static str {
        let open = enumeration.parent_file().syntax() == Syntax::Proto3;
        match self {
            Prost => "v",
            WireviewView | WireviewValidated | WireviewOwned => "v.number()",
            BuffaOwned | BuffaView | BuffaLazy if open => "v.to_i32()",
            _ => "(*v as i32)",
        }
    }
}
