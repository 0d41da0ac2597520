//! Resolves one field: its type, its cardinality and its default.

use alloc::string::String;

use super::declare::{Declared, Scope};
use super::features::{Features, Presence};
use super::names::{find_type, json_name};
use super::proto::FieldDescriptorView;
use super::{Cardinality, Error, Field, Pool, Scalar, Type, TypeId, default};

const MAX_NUMBER: u32 = (1 << 29) - 1;
const LABEL_REQUIRED: i32 = 2;
const LABEL_REPEATED: i32 = 3;

/// What a field is declared in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DeclaredIn {
    Message,
    MapEntry,
    Oneof(usize),
    Extension,
    /// An extension of a MessageSet.
    MessageSet,
}

/// Resolves the field with the full name `name`.
pub(super) fn resolve(
    declared: &Declared<'_>,
    source: FieldDescriptorView<'_>,
    name: &str,
    scope: &Scope<'_>,
    declared_in: DeclaredIn,
) -> Result<Field, Error> {
    let number = u32::try_from(source.number()).unwrap_or(0);
    // An item holds its number as a value, not in a tag.
    let is_item = declared_in == DeclaredIn::MessageSet;
    let max = if is_item { i32::MAX as u32 } else { MAX_NUMBER };
    if !(1..=max).contains(&number) {
        let number = source.number();
        let problem = alloc::format!("has the number {number}, outside 1 to {max}");
        return Err(Error::new(name, problem));
    }
    let options = source.options()?.unwrap_or_default();
    let mut features = scope.features.inherit(name, options.features()?)?;
    features.packed = options.packed().unwrap_or(features.packed);
    features.delimited &= declared_in != DeclaredIn::MapEntry && !is_item;
    if source.proto3_optional() {
        features.presence = Presence::Explicit;
    }
    let ty = field_type(&declared.pool, source, name, features)?;
    let cardinality = cardinality(&declared.pool, source.label(), ty, features, declared_in)
        .map_err(|problem| Error::new(name, problem))?;
    let default = source.default_value().map(|text| {
        default::parse(text, ty, cardinality, &declared.enum_numbers).ok_or_else(|| {
            let text = text.escape_ascii();
            Error::new(name, format_args!("cannot have the default `{text}`"))
        })
    });
    let short = source.name()?;
    Ok(Field {
        item: scope.comments.item(short, options.deprecated()),
        json_name: (source.json_name()?).map_or_else(|| json_name(short), String::from),
        number,
        ty,
        cardinality,
        default: default.transpose()?,
        debug_redact: options.debug_redact(),
        options: crate::Encode::encode_to_vec(&options)?,
    })
}

fn field_type(
    pool: &Pool,
    source: FieldDescriptorView<'_>,
    name: &str,
    features: Features,
) -> Result<Type, Error> {
    const UNSTATED: i32 = 0;
    const GROUP: i32 = 10;
    const MESSAGE: i32 = 11;
    const ENUM: i32 = 14;
    Ok(match source.type_number() {
        1 => Type::Scalar(Scalar::Double),
        2 => Type::Scalar(Scalar::Float),
        3 => Type::Scalar(Scalar::Int64),
        4 => Type::Scalar(Scalar::Uint64),
        5 => Type::Scalar(Scalar::Int32),
        6 => Type::Scalar(Scalar::Fixed64),
        7 => Type::Scalar(Scalar::Fixed32),
        8 => Type::Scalar(Scalar::Bool),
        9 => Type::String {
            verify_utf8: features.verify_utf8,
        },
        12 => Type::Bytes,
        13 => Type::Scalar(Scalar::Uint32),
        15 => Type::Scalar(Scalar::Sfixed32),
        16 => Type::Scalar(Scalar::Sfixed64),
        17 => Type::Scalar(Scalar::Sint32),
        18 => Type::Scalar(Scalar::Sint64),
        stated @ (UNSTATED | GROUP | MESSAGE | ENUM) => {
            let target = source.type_name()?;
            match (stated, find_type(pool, name, target)?) {
                (UNSTATED | ENUM, TypeId::Enum(id)) => Type::Enum(id),
                (GROUP, TypeId::Message(id)) if !pool.messages[id].map_entry => Type::Group(id),
                (UNSTATED | MESSAGE, TypeId::Message(id)) => {
                    match features.delimited && !pool.messages[id].map_entry {
                        true => Type::Group(id),
                        false => Type::Message(id),
                    }
                }
                _ => {
                    let problem = alloc::format!("states a kind of type that `{target}` is not");
                    return Err(Error::new(name, problem));
                }
            }
        }
        other => {
            return Err(Error::new(
                name,
                format_args!("has the unknown type {other}"),
            ));
        }
    })
}

fn cardinality(
    pool: &Pool,
    label: i32,
    ty: Type,
    features: Features,
    declared_in: DeclaredIn,
) -> Result<Cardinality, &'static str> {
    if !(0..=LABEL_REPEATED).contains(&label) {
        return Err("has an unknown label");
    }
    let repeated = label == LABEL_REPEATED;
    let required = label == LABEL_REQUIRED || features.presence == Presence::Required;
    if matches!(ty, Type::Message(id) if pool.messages[id].map_entry) {
        return match repeated && declared_in == DeclaredIn::Message {
            true => Ok(Cardinality::Map),
            false => Err("has a map entry as its type, but is not a repeated field of a message"),
        };
    }
    match (declared_in, ty) {
        (DeclaredIn::MessageSet, Type::Message(_)) if !repeated && !required => {
            Ok(Cardinality::Optional)
        }
        (DeclaredIn::MessageSet, _) => {
            Err("extends a MessageSet, so it must be an optional message")
        }
        (DeclaredIn::Oneof(_), _) if repeated || required => {
            Err("is in a oneof, so it cannot be repeated or required")
        }
        (DeclaredIn::Oneof(index), _) => Ok(Cardinality::Oneof(index)),
        _ if repeated => Ok(Cardinality::Repeated {
            packed: features.packed && matches!(ty, Type::Scalar(_) | Type::Enum(_)),
        }),
        (DeclaredIn::Extension, _) if required => Err("is an extension, so it cannot be required"),
        _ if required => Ok(Cardinality::Required),
        (DeclaredIn::Extension | DeclaredIn::MapEntry, _)
        | (_, Type::Message(_) | Type::Group(_)) => Ok(Cardinality::Optional),
        _ if features.presence == Presence::Explicit => Ok(Cardinality::Optional),
        (_, Type::Enum(id)) if pool.enums[id].closed => {
            Err("has a closed enum as its type, so it needs explicit presence")
        }
        _ => Ok(Cardinality::Implicit),
    }
}
