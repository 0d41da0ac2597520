//! Which messages need a `Debug` that hides something.

use wireview::reflect::__internal::descriptor::{Field, Pool, Type};

/// For each message, whether a secret can lie among its unknown fields, where extensions are kept.
///
/// That is so if an extension has `debug_redact`, or is a message with such a field at any depth. It
/// is also so if one of its own fields has the option, since an undeclared number of a closed enum
/// becomes an unknown field.
pub(super) fn among_unknown_fields(pool: &Pool) -> Vec<bool> {
    let own = pool.messages.iter().enumerate();
    let own = own.flat_map(|(id, message)| message.fields.iter().map(move |field| (id, field)));
    let extensions = (pool.extensions.iter()).map(|source| (source.extendee, &source.field));

    let (mut held_by, mut pending) = (vec![Vec::new(); pool.messages.len()], Vec::new());
    for (owner, field) in own.chain(extensions.clone()) {
        pending.extend(field.debug_redact.then_some(owner));
        if let Some(id) = message_of(field) {
            held_by[id].push(owner);
        }
    }
    let (mut has_secret, mut hides) = (vec![false; held_by.len()], vec![false; held_by.len()]);
    for &id in &pending {
        hides[id] = true;
    }
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut has_secret[id], true) {
            pending.extend(&held_by[id]);
        }
    }
    for (extendee, field) in extensions {
        hides[extendee] |= message_of(field).is_some_and(|id| has_secret[id]);
    }
    hides
}

fn message_of(field: &Field) -> Option<usize> {
    match field.ty {
        Type::Message(id) | Type::Group(id) => Some(id),
        _ => None,
    }
}
