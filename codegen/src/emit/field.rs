//! The Rust type and the attributes of one field, oneof member or extension.

use wireview::reflect::__internal::descriptor::{
    Cardinality, DefaultValue, Field, Scalar, Type, TypeId, json_name,
};

use super::syntax::{Attribute, Body, Node};
use super::{Scope, deprecation, docs, literal};
use crate::Error;
use crate::options::{Target, selected};
use crate::plan::{unraw, upper_camel};

/// A field where it stands.
pub(super) struct Member<'a> {
    pub field: &'a Field,
    /// The message that declares it; `None` for an extension.
    owner: Option<usize>,
    full_name: String,
    /// Whether its attribute names the view of its message.
    pub names_view: bool,
}

impl<'a> Member<'a> {
    pub fn new(scope: &Scope<'_>, owner: Option<usize>, field: &'a Field) -> Self {
        let full_name = match owner {
            Some(id) => format!(
                "{}.{}",
                scope.plan.pool.messages[id].item.name, field.item.name
            ),
            None => field.item.name.clone(),
        };
        Self {
            field,
            owner,
            full_name,
            names_view: false,
        }
    }

    /// Whether its type has a lifetime.
    pub fn borrows(&self, scope: &Scope<'_>) -> bool {
        scope.plan.options.views_only && scope.plan.shapes.field_borrows(self.owner, self.field)
    }

    /// Whether `Debug` must hide its value.
    pub fn is_redacted(&self, scope: &Scope<'_>) -> bool {
        self.field.debug_redact || self.is_redacted_by_attribute(scope)
    }

    /// The user may hide a field of a schema that is not theirs to change.
    fn is_redacted_by_attribute(&self, scope: &Scope<'_>) -> bool {
        let extra = scope
            .plan
            .options
            .attributes(Target::Field, &self.full_name);
        (extra.iter()).any(|text| text.replace(' ', "").contains("#[wire(debug_redact)]"))
    }

    /// Its declaration under the name `ident`: a variant if it is in a oneof, else a field.
    pub fn node(&self, scope: &mut Scope<'_>, ident: &str) -> Result<Node, Error> {
        let ty = self.rust_type(scope);
        let docs = docs::of(&self.field.item);
        let mut wire = self.encoding(scope);
        wire.extend(
            self.default(scope)?
                .map(|default| format!("default = {default}")),
        );
        let name = &self.field.item.name;
        let (name_is_implied, body) = match self.field.cardinality {
            Cardinality::Oneof(_) => (
                is_plain_snake_case(name) && upper_camel(name) == ident,
                Body::Text(format!("{ident}({ty}),")),
            ),
            _ => (
                unraw(ident) == name,
                Body::Field(format!("pub {ident}"), ty),
            ),
        };
        if !name_is_implied {
            wire.push(format!("name = {name:?}"));
        }
        if self.owner.is_some() && self.field.json_name != json_name(name) {
            wire.push(format!(
                "json_name = {}",
                literal::string(&self.field.json_name)
            ));
            let fields = self
                .owner
                .iter()
                .flat_map(|&id| &scope.plan.pool.messages[id].fields);
            if fields
                .filter(|field| field.json_name == self.field.json_name)
                .count()
                > 1
            {
                wire.push("__shares_json_name".into());
            }
        }
        if let (true, Type::Message(id) | Type::Group(id)) = (self.names_view, self.field.ty) {
            wire.extend(scope.view_path(id).map(|view| format!("view = {view}")));
        }
        if self.field.debug_redact && !self.is_redacted_by_attribute(scope) {
            wire.push("debug_redact".into());
        }
        let mut attributes = vec![Attribute::List("wire", wire)];
        let extra = scope
            .plan
            .options
            .attributes(Target::Field, &self.full_name);
        attributes.extend(deprecation::mark(self.field.item.deprecated, &extra));
        attributes.extend(extra.into_iter().map(Attribute::Verbatim));
        Ok(Node {
            docs,
            attributes,
            body,
        })
    }

    /// What a required field starts as, if that is not its type's own default.
    pub fn initial_value(&self, scope: &Scope<'_>) -> Result<Option<String>, Error> {
        let Field {
            ty, cardinality, ..
        } = *self.field;
        let value = self.field.default.as_ref().filter(|value| {
            cardinality == Cardinality::Required && !literal::is_zero(scope, value, ty)
        });
        let (Some(value), Some(literal)) = (value, self.default(scope)?) else {
            return Ok(None);
        };
        let conversion = match (value, ty) {
            (DefaultValue::Bytes(_), _) if scope.plan.options.views_only => "",
            (DefaultValue::Bytes(_), _) if self.is_text(scope, ty) => ".into()",
            (DefaultValue::Bytes(_), _) => "[..].into()",
            (_, Type::Enum(id)) if !scope.plan.pool.enums[id].closed => ".into()",
            _ => "",
        };
        Ok(Some(literal + conversion))
    }

    fn default(&self, scope: &Scope<'_>) -> Result<Option<String>, Error> {
        let Field { ty, default, .. } = self.field;
        let spell = |value| {
            literal::default(scope, value, *ty, self.is_text(scope, *ty)).ok_or_else(|| {
                let name = &self.full_name;
                Error::new(format_args!(
                    "the default of `{name}` is not UTF-8, so the field cannot be a string: \
                     use `strings_as_bytes(\".{name}\")`"
                ))
            })
        };
        default.as_ref().map(spell).transpose()
    }

    /// The number, and the words that say how the field is written.
    fn encoding(&self, scope: &Scope<'_>) -> Vec<String> {
        let field = self.field;
        let mut words = vec![field.number.to_string()];
        match self.map_types(scope) {
            Some(types) => {
                for (part, ty) in ["key", "value"].into_iter().zip(types) {
                    words.extend(self.word(scope, ty).map(|word| format!("{part} = {word}")));
                }
            }
            None => words.extend(self.word(scope, field.ty).map(String::from)),
        }
        match (field.cardinality, field.ty) {
            (Cardinality::Required, _) => words.push("required".into()),
            (Cardinality::Repeated { packed: false }, Type::Scalar(_) | Type::Enum(_)) => {
                words.push("unpacked".into());
            }
            _ => {}
        }
        words
    }

    /// What the derive cannot tell from the Rust type.
    fn word(&self, scope: &Scope<'_>, ty: Type) -> Option<&'static str> {
        use Scalar::{Fixed32, Fixed64, Sfixed32, Sfixed64, Sint32, Sint64};
        match ty {
            Type::Scalar(Sint32 | Sint64) => Some("sint"),
            Type::Scalar(Fixed32 | Fixed64 | Sfixed32 | Sfixed64) => Some("fixed"),
            Type::String { .. } if !self.is_text(scope, ty) => Some("string"),
            Type::Group(_) => Some("group"),
            _ => None,
        }
    }

    fn rust_type(&self, scope: &mut Scope<'_>) -> String {
        let plan = scope.plan;
        let options = plan.options;
        if let Some(types) = self.map_types(scope) {
            let [key, value] = types.map(|ty| self.value_type(scope, ty));
            let map = if options.views_only {
                return format!("&'a [({key}, {value})]");
            } else if options.no_std {
                scope.import("wireview::alloc::collections", "BTreeMap")
            } else if selected(&options.btree_maps, &self.full_name) {
                scope.import("std::collections", "BTreeMap")
            } else {
                scope.import("std::collections", "HashMap")
            };
            return format!("{map}<{key}, {value}>");
        }
        let mut ty = self.value_type(scope, self.field.ty);
        let owner = self.owner.map(|id| &plan.pool.messages[id]);
        let is_chosen = (options.boxed.iter()).any(|path| path.boxes(owner, self.field));
        if is_chosen || (self.owner).is_some_and(|id| plan.shapes.is_indirect(id, self.field)) {
            ty = match options.views_only {
                true => format!("&'a {ty}"),
                false => format!("{}<{ty}>", scope.heap("Box")),
            };
        }
        match self.field.cardinality {
            Cardinality::Optional => format!("{}<{ty}>", scope.prelude("core::option", "Option")),
            Cardinality::Repeated { .. } if options.views_only => format!("&'a [{ty}]"),
            Cardinality::Repeated { .. } => format!("{}<{ty}>", scope.heap("Vec")),
            _ => ty,
        }
    }

    /// The type of one value.
    fn value_type(&self, scope: &mut Scope<'_>, ty: Type) -> String {
        let plan = scope.plan;
        match ty {
            Type::Scalar(scalar) => primitive(scalar).into(),
            Type::Enum(id) => {
                let path = scope.type_path(TypeId::Enum(id));
                match plan.pool.enums[id].closed {
                    true => path,
                    false => format!("{}<{path}>", scope.import("wireview", "Open")),
                }
            }
            Type::Message(id) | Type::Group(id) => {
                scope.type_path(TypeId::Message(id)) + lifetime(plan.shapes.borrows(id))
            }
            Type::String { .. } | Type::Bytes => {
                match (self.is_text(scope, ty), plan.options.views_only) {
                    (true, true) => "&'a str".into(),
                    (true, false) => scope.heap("String"),
                    (false, true) => "&'a [u8]".into(),
                    _ if selected(&plan.options.bytes, &self.full_name) => {
                        scope.import("wireview::bytes", "Bytes")
                    }
                    _ => format!("{}<u8>", scope.heap("Vec")),
                }
            }
        }
    }

    fn map_types(&self, scope: &Scope<'_>) -> Option<[Type; 2]> {
        match (self.field.cardinality, self.field.ty) {
            (Cardinality::Map, Type::Message(entry)) => {
                Some([0, 1].map(|at| scope.plan.pool.messages[entry].fields[at].ty))
            }
            _ => None,
        }
    }

    fn is_text(&self, scope: &Scope<'_>, ty: Type) -> bool {
        matches!(ty, Type::String { .. })
            && !selected(&scope.plan.options.strings_as_bytes, &self.full_name)
    }
}

/// The generic parameters of a type.
pub(super) fn lifetime(borrows: bool) -> &'static str {
    if borrows { "<'a>" } else { "" }
}

fn primitive(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Double => "f64",
        Scalar::Float => "f32",
        Scalar::Int32 | Scalar::Sint32 | Scalar::Sfixed32 => "i32",
        Scalar::Int64 | Scalar::Sint64 | Scalar::Sfixed64 => "i64",
        Scalar::Uint32 | Scalar::Fixed32 => "u32",
        Scalar::Uint64 | Scalar::Fixed64 => "u64",
        Scalar::Bool => "bool",
    }
}

/// Whether `name` comes back unchanged from UpperCamelCase, however words are told apart.
fn is_plain_snake_case(name: &str) -> bool {
    let mut words = name.split('_');
    words.all(|word| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase()))
}
