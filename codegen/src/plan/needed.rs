//! Which declarations of imported files the named files need.

use std::collections::BTreeSet;

use wireview::reflect::__internal::descriptor::{Pool, Type};

use super::Selection;

/// The full names of all that `selection` generates for its named files, and of all that this
/// refers to. A message needs its extensions too, since JSON and validation read them.
pub(super) fn names<'a>(pool: &'a Pool, selection: &Selection<'_>) -> BTreeSet<&'a str> {
    let is_root =
        |file, name: &str| selection.named.contains(&file) && selection.includes(file, name);
    let mut needed = BTreeSet::new();
    let mut pending = Vec::new();
    for (id, message) in pool.messages.iter().enumerate() {
        pending.extend(is_root(message.file, &message.item.name).then_some(Type::Message(id)));
    }
    for (id, enumeration) in pool.enums.iter().enumerate() {
        pending.extend(is_root(enumeration.file, &enumeration.item.name).then_some(Type::Enum(id)));
    }
    let mut extensions_of = vec![Vec::new(); pool.messages.len()];
    for extension in &pool.extensions {
        let (field, name) = (&extension.field, extension.field.item.name.as_str());
        if is_root(extension.file, name) {
            needed.insert(name);
            pending.push(field.ty);
        } else if selection.includes(extension.file, name) {
            extensions_of[extension.extendee].push(field);
        }
    }
    for service in &pool.services {
        if selection.has_services() && is_root(service.file, &service.item.name) {
            needed.insert(&service.item.name);
            let messages = service
                .methods
                .iter()
                .flat_map(|rpc| [rpc.input, rpc.output]);
            pending.extend(messages.map(Type::Message));
        }
    }
    while let Some(ty) = pending.pop() {
        match ty {
            Type::Enum(id) => {
                needed.insert(&pool.enums[id].item.name);
            }
            Type::Message(id) | Type::Group(id) => {
                let message = &pool.messages[id];
                let name = &message.item.name;
                if selection.includes(message.file, name) && needed.insert(name) {
                    let extensions = extensions_of[id].iter().copied();
                    needed.extend(extensions.clone().map(|field| field.item.name.as_str()));
                    pending.extend(
                        message
                            .fields
                            .iter()
                            .chain(extensions)
                            .map(|field| field.ty),
                    );
                }
            }
            _ => {}
        }
    }
    needed
}
