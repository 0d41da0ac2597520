//! From the resolved model of a descriptor set to the tables that the runtime reads by.

use alloc::collections::BTreeMap;
use alloc::{boxed::Box, vec, vec::Vec};

use crate::descriptor::{self, Cardinality, DefaultValue, Scalar};
use crate::error::ErrorNames;
use crate::index::{SlotId, slot_count};
use crate::schema::loaded::{FieldNames, LoadedEnum, LoadedMessage, Pool};
use crate::schema::{Field, Label, Link, Type};

/// What reflection tells about a message, beyond its table.
pub(super) struct Details {
    pub(super) is_map_entry: bool,
    /// The position of each field, by its name and by its JSON name.
    pub(super) positions: BTreeMap<Box<str>, usize>,
    /// One for each field of the table.
    pub(super) fields: Vec<FieldDetails>,
}

pub(super) struct FieldDetails {
    pub(super) oneof: Option<Box<str>>,
    pub(super) default: Option<DefaultValue>,
}

/// The tables, and the details of each message. Both keep the indices of `model`.
pub(super) fn tables(model: &descriptor::Pool) -> (Pool, Vec<Details>) {
    let mut extensions = vec![Vec::new(); model.messages.len()];
    for extension in &model.extensions {
        extensions[extension.extendee].push(&extension.field);
    }
    let (messages, details) = (model.messages.iter().zip(extensions))
        .map(|(source, extensions)| message(model, source, extensions))
        .unzip();
    let enums = model.enums.iter().map(enumeration).collect();
    (Pool { messages, enums }, details)
}

fn message(
    model: &descriptor::Pool,
    source: &descriptor::Message,
    extensions: Vec<&descriptor::Field>,
) -> (LoadedMessage, Details) {
    // An extension goes by its JSON name, `[package.name]`, which no field can have.
    let own = source.fields.iter().map(|field| (field, &*field.item.name));
    let extensions = extensions
        .into_iter()
        .map(|field| (field, &*field.json_name));
    let mut all: Vec<_> = own.chain(extensions).collect();
    all.sort_by_key(|(field, _)| field.number);

    let mut outside_oneofs = 0;
    let (mut fields, mut names, mut details) = (Vec::new(), Vec::new(), Vec::new());
    for &(field, name) in &all {
        let oneof = match field.cardinality {
            Cardinality::Oneof(at) => Some(at),
            _ => None,
        };
        let (ty, link) = field_type(model, field.ty);
        fields.push(Field {
            names: ErrorNames {
                message: "",
                field: "",
            },
            json_name: "",
            link,
            number: field.number,
            slot: oneof.map_or(SlotId::field(outside_oneofs), |nth| {
                SlotId::Oneof(nth as u32)
            }),
            ty,
            label: if source.map_entry {
                Label::Implicit
            } else {
                label(field.cardinality)
            },
            packed: field.cardinality == Cardinality::Repeated { packed: true },
        });
        outside_oneofs += u32::from(oneof.is_none());
        names.push(FieldNames {
            name: name.into(),
            json_name: field.json_name.as_str().into(),
        });
        details.push(FieldDetails {
            oneof: oneof.map(|at| source.oneofs[at].item.name.as_str().into()),
            default: field.default.clone(),
        });
    }
    // Where one field's JSON name is another's name, the name wins by coming later.
    let by_json_name = names.iter().map(|names| names.json_name.clone()).zip(0..);
    let by_name = names.iter().map(|names| names.name.clone()).zip(0..);
    let details = Details {
        is_map_entry: source.map_entry,
        positions: by_json_name.chain(by_name).collect(),
        fields: details,
    };
    let table = LoadedMessage {
        name: source.item.name.as_str().into(),
        required: fields
            .iter()
            .filter(|field| field.label == Label::Required)
            .count() as u32,
        slots: slot_count(outside_oneofs as usize, source.oneofs.len()) as u32,
        fields,
        names,
    };
    (table, details)
}

fn label(cardinality: Cardinality) -> Label {
    match cardinality {
        Cardinality::Implicit => Label::Implicit,
        Cardinality::Optional | Cardinality::Oneof(_) => Label::Optional,
        Cardinality::Required => Label::Required,
        Cardinality::Repeated { .. } => Label::Repeated,
        Cardinality::Map => Label::Map,
    }
}

fn field_type(model: &descriptor::Pool, ty: descriptor::Type) -> (Type, Link) {
    // A descriptor set is smaller than 2 GiB, so its indices fit.
    let link = |id: usize| Link::Loaded(id as u32);
    match ty {
        descriptor::Type::Scalar(scalar) => (scalar_type(scalar), Link::None),
        descriptor::Type::String { verify_utf8: true } => (Type::String, Link::None),
        descriptor::Type::String { verify_utf8: false } => (Type::Text, Link::None),
        descriptor::Type::Bytes => (Type::Bytes, Link::None),
        descriptor::Type::Enum(id) if model.enums[id].closed => (Type::ClosedEnum, link(id)),
        descriptor::Type::Enum(id) => (Type::OpenEnum, link(id)),
        descriptor::Type::Message(id) => (Type::Message, link(id)),
        descriptor::Type::Group(id) => (Type::Group, link(id)),
    }
}

fn scalar_type(scalar: Scalar) -> Type {
    match scalar {
        Scalar::Double => Type::Double,
        Scalar::Float => Type::Float,
        Scalar::Int32 => Type::Int32,
        Scalar::Int64 => Type::Int64,
        Scalar::Uint32 => Type::Uint32,
        Scalar::Uint64 => Type::Uint64,
        Scalar::Sint32 => Type::Sint32,
        Scalar::Sint64 => Type::Sint64,
        Scalar::Fixed32 => Type::Fixed32,
        Scalar::Fixed64 => Type::Fixed64,
        Scalar::Sfixed32 => Type::Sfixed32,
        Scalar::Sfixed64 => Type::Sfixed64,
        Scalar::Bool => Type::Bool,
    }
}

fn enumeration(source: &descriptor::Enum) -> LoadedEnum {
    let values = source
        .values
        .iter()
        .map(|value| (value.number, Box::from(&*value.item.name)));
    LoadedEnum {
        name: source.item.name.as_str().into(),
        // In reverse, so that the first name of a number is the one that stays.
        names: values.clone().rev().collect(),
        numbers: values.map(|(number, name)| (name, number)).collect(),
    }
}
