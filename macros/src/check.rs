//! Finds the mistakes in a model that its tokens can show. Traits find the rest.

use std::collections::BTreeMap;

use proc_macro2::Ident;

use crate::errors::Errors;
use crate::model::{Field, Item, Role};
use crate::names;
use crate::types::{Class, Leaf, Shape};

const MAX_NUMBER: u32 = (1 << 29) - 1;

/// Reports every mistake, and leaves only fields that code can still be emitted for.
pub fn item(item: &mut Item, errors: &mut Errors) {
    numbers(item, errors);
    names(item, errors);
    message_set(item, errors);
    for extra in item.with_role(Role::Unknown).skip(1) {
        errors.at(
            extra.options.get("unknown"),
            "a message has one field for its unknown fields: remove this one",
        );
    }
    let is_oneof = item.is_oneof;
    item.fields.retain_mut(|field| match field.role {
        Role::Numbered => has_supported_type(field, is_oneof, errors)
            .then(|| numbered(field, is_oneof, errors))
            .is_some(),
        Role::Oneof | Role::Unknown => special(field, errors),
    });
}

fn numbers(item: &Item, errors: &mut Errors) {
    let mut owners = BTreeMap::new();
    let highest = item
        .fields
        .iter()
        .map(|field| field.number)
        .filter(|&number| number < 18_999)
        .max();
    let mut free = highest.unwrap_or(0);
    // An item of a MessageSet holds its number as a value, not in a tag.
    let max = match item.options.get("message_set") {
        Some(_) => i32::MAX as u32,
        None => MAX_NUMBER,
    };
    for field in item.with_role(Role::Numbered) {
        let mut suggest = || {
            free += 1;
            free
        };
        let Some(literal) = &field.options.number else {
            if !field.options.is_broken {
                let others = if item.is_oneof {
                    ""
                } else {
                    ", `#[wire(oneof)]` or `#[wire(unknown)]`"
                };
                errors.at(
                    field.ident,
                    format!(
                        "`{}` has no field number: add `#[wire({})]`{others}",
                        field.ident,
                        suggest()
                    ),
                );
            }
            continue;
        };
        let mistake = match field.number {
            0 if literal.base10_digits() == "0" || literal.base10_digits().starts_with('-') => {
                "field numbers start at 1".into()
            }
            19_000..=19_999 => "protobuf reserves the field numbers 19000 to 19999".into(),
            number if (1..=max).contains(&number) => {
                match *owners.entry(number).or_insert(field.ident) {
                    first if std::ptr::eq(first, field.ident) => continue,
                    first => format!("`{first}` already has the field number {number}"),
                }
            }
            _ => format!("field numbers end at {max}"),
        };
        errors.at(
            literal,
            format!("{mistake}: use a free one, such as {}", suggest()),
        );
    }
}

/// A MessageSet has nothing but optional messages, as extensions.
fn message_set(item: &Item, errors: &mut Errors) {
    let Some(option) = item.options.get("message_set") else {
        return;
    };
    if item.options.extends.is_none() || item.options.patches.is_some() {
        errors.at(
            option,
            "`message_set` is for a struct of extensions: give it `extends`, and no `patches`",
        );
    }
    for field in item
        .fields
        .iter()
        .filter(|field| field.role != Role::Unknown)
    {
        let is_message = |leaf: &Leaf| matches!(leaf.class, Class::Message | Class::Opaque);
        let fits = matches!(&field.shape, Shape::Optional(leaf) if is_message(leaf));
        if !fits || field.role == Role::Oneof || field.options.encoding.is_some() {
            errors.at(
                field.declared,
                "a MessageSet holds only optional messages: use an `Option` of a message",
            );
        }
    }
}

/// JSON needs each field's names to be its own. Only two default JSON names may agree, as in proto2.
fn names(item: &Item, errors: &mut Errors) {
    let (mut names, mut json_names) = (BTreeMap::new(), BTreeMap::new());
    for field in item.with_role(Role::Numbered) {
        let is_explicit = |field: &Field| {
            item.json_name_of(field) != names::json_name(&item.name_of(field))
                && field.options.get(crate::attr::SHARES_JSON_NAME).is_none()
        };
        let same_name = names.insert(item.name_of(field), field);
        let same_json_name = json_names.insert(item.json_name_of(field), field);
        if let Some(first) = same_name {
            errors.at(
                field.ident,
                format!(
                    "`{}` has the same name in the schema: give each its own `name`",
                    first.ident
                ),
            );
        } else if let Some(first) =
            same_json_name.filter(|first| is_explicit(first) || is_explicit(field))
        {
            errors.at(
                field.ident,
                format!(
                    "`{}` has the same name in JSON: give each its own `json_name`",
                    first.ident
                ),
            );
        }
    }
}

/// A `#[wire(oneof)]` or `#[wire(unknown)]` field.
fn special(field: &Field, errors: &mut Errors) -> bool {
    let (name, reason) = match field.role {
        Role::Oneof => ("oneof", "numbers and options go on the enum's variants"),
        _ => ("unknown", "it stands for no one field"),
    };
    if let Some(number) = &field.options.number {
        errors.at(
            number,
            format!("`{name}` stands alone, as {reason}: remove this"),
        );
    }
    for other in field.options.keys.iter().filter(|key| *key != name) {
        errors.at(
            other,
            format!("`{name}` stands alone, as {reason}: remove this"),
        );
    }
    let fits = match (field.role, &field.shape) {
        (Role::Oneof, Shape::Optional(leaf)) => leaf.class == Class::Opaque,
        (_, shape) => shape.is_opaque(),
    };
    if !fits {
        let wanted = if field.role == Role::Oneof {
            "an `Option` of the oneof's enum"
        } else {
            "`wireview::UnknownFields`"
        };
        errors.at(
            field.declared,
            format!("a field with `{name}` cannot have this type: use {wanted}"),
        );
    }
    fits
}

fn has_supported_type(field: &Field, is_member: bool, errors: &mut Errors) -> bool {
    let mistake = match (&field.shape, &field.shape.leaf().class) {
        (Shape::Optional(_) | Shape::List(_) | Shape::Map(..), _) if is_member => Some((
            field.declared,
            "a oneof's variant holds one plain value: wrap this in a message",
        )),
        (Shape::Map(key, _), _) if !is_key(key, field) => Some((
            &key.ty,
            "a map's key must be an integer, a `bool` or a string",
        )),
        (shape, Class::Unsupported(advice)) => Some((&shape.leaf().ty, *advice)),
        _ => None,
    };
    mistake
        .map(|(ty, message)| errors.at(ty, message))
        .is_none()
}

fn is_key(key: &Leaf, field: &Field) -> bool {
    match &key.class {
        Class::Number(name) => !name.starts_with('f'),
        Class::Bytes => field
            .options
            .key
            .as_ref()
            .is_some_and(|key| key == "string"),
        Class::Str | Class::Opaque => true,
        _ => false,
    }
}

/// Checks the options of a numbered field against its type, and drops those that do not fit.
fn numbered(field: &mut Field, is_member: bool, errors: &mut Errors) {
    let Field { shape, options, .. } = field;
    let (leaf, is_opaque) = (shape.leaf(), shape.is_opaque());
    if let Shape::Map(key, _) = &*shape {
        if let Some(encoding) = options.encoding.take() {
            let mistake = if encoding == "group" {
                "a map's values cannot be groups: remove `group`".into()
            } else {
                format!(
                    "say which side of the map this is for: `key = {encoding}` or `value = {encoding}`"
                )
            };
            errors.at(&encoding, mistake);
        }
        check_encoding(&mut options.key, key, errors);
        check_encoding(&mut options.value, leaf, errors);
    } else {
        check_encoding(&mut options.encoding, leaf, errors);
    }

    let is_number = matches!(
        leaf.class,
        Class::Number(_) | Class::OpenEnum | Class::Opaque
    );
    let mut misfits = Vec::new();
    for key in &options.keys {
        let mistake = match (&*key.to_string(), &*shape) {
            ("key" | "value", Shape::Map(..)) | ("required", Shape::Bare(_)) => continue,
            ("key" | "value", _) if !is_opaque => {
                "`key` and `value` are for maps: write just the encoding, as in `#[wire(1, sint)]`"
            }
            ("required", Shape::Optional(_)) => {
                "a required field is always there: remove the `Option`, or `required`"
            }
            ("required", _) => "a list or a map cannot be required: remove `required`",
            ("unpacked", Shape::List(_)) if is_number => continue,
            ("unpacked", _) if !is_opaque => {
                "`unpacked` is for a list of numbers or enums: remove it"
            }
            ("view", _) if !matches!(leaf.class, Class::Message | Class::Opaque) => {
                "`view` is for a variant that holds a message: remove it"
            }
            ("default", _) if leaf.class == Class::Message => {
                "a message has no `default`: remove it"
            }
            ("default", Shape::Optional(_)) => continue,
            ("default", Shape::Bare(_)) if is_member || options.get("required").is_some() => {
                continue;
            }
            ("default", _) if !is_opaque => {
                "`default` is for a field that can be absent: make it an `Option`, or remove `default`"
            }
            _ => continue,
        };
        errors.at(key, mistake);
        misfits.push(key.to_string());
    }
    options
        .keys
        .retain(|key| !misfits.contains(&key.to_string()));
    for misfit in misfits {
        match &*misfit {
            "key" => options.key = None,
            "value" => options.value = None,
            "default" => options.default = None,
            "view" => options.member_view = None,
            _ => {}
        }
    }
}

fn check_encoding(encoding: &mut Option<Ident>, leaf: &Leaf, errors: &mut Errors) {
    let Some(name) = encoding.as_ref().map(Ident::to_string) else {
        return;
    };
    let is_one_of =
        |names: &[&str]| matches!(&leaf.class, Class::Number(number) if names.contains(&&**number));
    let (fits, types) = match &*name {
        "sint" => (is_one_of(&["i32", "i64"]), "`i32` and `i64`"),
        "fixed" => (
            is_one_of(&["i32", "i64", "u32", "u64"]),
            "`i32`, `i64`, `u32` and `u64`",
        ),
        "group" => (leaf.class == Class::Message, "messages"),
        _ => (leaf.class == Class::Bytes, "`Vec<u8>`, `&[u8]` and `Bytes`"),
    };
    if !fits && leaf.class != Class::Opaque {
        errors.at(
            encoding.take(),
            format!("`{name}` is for {types}: remove it, or change the type"),
        );
    }
}

/// Only `Encode` can be generic over types: a table describes one message.
pub fn no_type_parameters(item: &Item, derive: &str, errors: &mut Errors) -> bool {
    let generics = &item.input.generics;
    let mut others = generics
        .params
        .iter()
        .filter(|param| !matches!(param, syn::GenericParam::Lifetime(_)));
    let message = format!(
        "`{derive}` needs to know every field's type: remove this parameter, or derive only `Encode`"
    );
    others
        .next()
        .map(|param| errors.at(param, message))
        .is_none()
}
