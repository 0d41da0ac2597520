//! From the resolved model of a descriptor set to the tables that the runtime reads by.

use alloc::collections::BTreeMap;
use alloc::{boxed::Box, vec, vec::Vec};
use core::sync::atomic::{AtomicUsize, Ordering};

use crate::descriptor::{self, Cardinality, Scalar, TypeId};
use crate::error::ErrorNames;
use crate::index::{SlotId, slot_count};
use crate::schema::arena::{Arena, OwnedRegistry};
use crate::schema::{EnumTable, Field, Label, Layout, Link, Registry, Table, Type};

/// What reflection tells about a message, beyond its table.
pub(super) struct Details {
    /// The position of each field, by its name and by its JSON name.
    pub(super) positions: BTreeMap<Box<str>, usize>,
    /// For each field of the table, where the model has it.
    pub(super) origins: Vec<Origin>,
}

#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// An index among the message's own fields.
    Own(usize),
    /// An index among the extensions of the model.
    Extension(usize),
}

/// The tables, and the details of each message. Both keep the indices of `model`.
pub(super) fn tables(model: &descriptor::Pool) -> (OwnedRegistry, Vec<Details>) {
    static LOADED: AtomicUsize = AtomicUsize::new(1);
    let mut extensions = vec![Vec::new(); model.messages.len()];
    for (id, extension) in model.extensions.iter().enumerate() {
        extensions[extension.extendee].push(id);
    }
    let by_name = model.types.values().filter_map(|&id| match id {
        TypeId::Message(id) if !model.messages[id].map_entry => Some(id as u32),
        _ => None,
    });
    let mut details = Vec::new();
    let registry = OwnedRegistry::new(|arena| {
        let messages: Vec<_>;
        (messages, details) = (model.messages.iter().zip(extensions))
            .map(|(source, extensions)| message(arena, model, source, extensions))
            .unzip();
        let enums = model.enums.iter().map(|source| enumeration(arena, source));
        Registry {
            messages: arena.alloc_slice_copy(&messages),
            enums: arena.alloc_slice_fill_iter(enums),
            by_name: arena.alloc_slice_copy(&Vec::from_iter(by_name)),
            id: LOADED.fetch_add(1, Ordering::Relaxed),
            ..*Registry::empty()
        }
    });
    (registry, details)
}

fn message<'s>(
    arena: &'s Arena,
    model: &descriptor::Pool,
    source: &descriptor::Message,
    extensions: Vec<usize>,
) -> (Table<'s>, Details) {
    let copy = |text: &str| &*arena.alloc_str(text);
    let message = copy(&source.item.name);
    // An extension goes by its JSON name, `[package.name]`, which no field can have.
    let own = (source.fields.iter().zip(0..))
        .map(|(field, nth)| (field, &*field.item.name, Origin::Own(nth)));
    let extensions = extensions.into_iter().map(|id| {
        let field = &model.extensions[id].field;
        (field, &*field.json_name, Origin::Extension(id))
    });
    let mut all: Vec<_> = own.chain(extensions).collect();
    all.sort_by_key(|(field, ..)| field.number);
    // Of extensions that share a number the first is read, as in protoc.
    all.dedup_by_key(|(field, ..)| field.number);

    let mut outside_oneofs = 0;
    let mut fields = Vec::new();
    for &(field, name, _) in &all {
        let oneof = match field.cardinality {
            Cardinality::Oneof(at) => Some(at),
            _ => None,
        };
        let (ty, link) = field_type(model, field.ty);
        fields.push(Field {
            names: ErrorNames {
                message,
                field: copy(name),
            },
            json_name: copy(&field.json_name),
            link,
            default: None,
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
            debug_redact: field.debug_redact,
        });
        outside_oneofs += u32::from(oneof.is_none());
    }
    // Where one field's JSON name is another's name, the name wins by coming later.
    let by_json_name = fields.iter().map(|field| field.json_name.into()).zip(0..);
    let by_name = fields.iter().map(|field| field.names.field.into()).zip(0..);
    let details = Details {
        positions: by_json_name.chain(by_name).collect(),
        origins: all.iter().map(|field| field.2).collect(),
    };
    let slots = slot_count(outside_oneofs as usize, source.oneofs.len());
    let table = Table {
        reserved: arena.alloc_slice_fill_iter(source.reserved.iter().map(|name| copy(name))),
        oneofs: arena
            .alloc_slice_fill_iter(source.oneofs.iter().map(|oneof| copy(&oneof.item.name))),
        layout: match (source.map_entry, source.message_set) {
            (true, _) => Layout::MapEntry,
            (_, true) => Layout::MessageSet,
            _ => Layout::Plain,
        },
        ..Table::new(message, arena.alloc_slice_copy(&fields), slots)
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

fn enumeration<'s>(arena: &'s Arena, source: &descriptor::Enum) -> EnumTable<'s> {
    let table = |name_of: fn(&descriptor::EnumValue) -> &str| {
        let values = source.values.iter();
        let values = values.map(|value| (&*arena.alloc_str(name_of(value)), value.number));
        let values: &[_] = arena.alloc_slice_fill_iter(values);
        let mut order = Vec::from_iter(0..values.len() as u32);
        let mut table = EnumTable::new(arena.alloc_str(&source.item.name), values);
        order.sort_unstable_by_key(|&at| values[at as usize].0);
        table.by_name = arena.alloc_slice_copy(&order);
        table.by_number = arena.alloc_slice_copy(&table.number_order());
        table
    };
    let has_json_names = source.values.iter().any(|value| value.json_name.is_some());
    let in_json = || {
        &*arena.alloc(table(|value| {
            value.json_name.as_ref().unwrap_or(&value.item.name)
        }))
    };
    let plain = table(|value| &value.item.name);
    if has_json_names {
        plain.with_json(in_json())
    } else {
        plain
    }
}
