//! Fields that a custom option marks as secret.
//!
//! An enum value may have `debug_redact` too. It then stands for every field whose options hold that
//! value, at any depth: `string password = 1 [(privacy) = { level: SECRET }]`.

use alloc::collections::{BTreeMap, BTreeSet};

use super::{Field, Pool, Type, TypeId};
use crate::raw::{self, Value};

pub(super) fn mark_annotated_fields(pool: &mut Pool) {
    let Some(annotations) = Annotations::new(pool) else {
        return;
    };
    let own = pool
        .messages
        .iter_mut()
        .flat_map(|message| &mut message.fields);
    let extensions = pool
        .extensions
        .iter_mut()
        .map(|extension| &mut extension.field);
    for field in own.chain(extensions) {
        let options = raw::fields(&field.options);
        field.debug_redact |= annotations.has_secret(annotations.field_options, options);
    }
}

struct Annotations {
    /// The message `google.protobuf.FieldOptions`.
    field_options: usize,
    /// The type of each field and extension, by its message and its number.
    types: BTreeMap<(usize, u32), Type>,
    /// The values that have `debug_redact`, by their enum and their number.
    secret: BTreeSet<(usize, i32)>,
}

impl Annotations {
    /// `None` if no field can be annotated as secret.
    fn new(pool: &Pool) -> Option<Self> {
        let values = pool.enums.iter().enumerate().flat_map(|(id, enumeration)| {
            let secret = enumeration.values.iter().filter(|value| value.debug_redact);
            secret.map(move |value| (id, value.number))
        });
        let secret = Some(BTreeSet::from_iter(values)).filter(|secret| !secret.is_empty())?;
        let &TypeId::Message(field_options) = pool.types.get("google.protobuf.FieldOptions")?
        else {
            return None;
        };
        let entry = |owner: usize, field: &Field| ((owner, field.number), field.ty);
        let own = (pool.messages.iter().enumerate())
            .flat_map(|(id, message)| message.fields.iter().map(move |field| entry(id, field)));
        let extensions =
            (pool.extensions.iter()).map(|source| entry(source.extendee, &source.field));
        Some(Self {
            field_options,
            types: own.chain(extensions).collect(),
            secret,
        })
    }

    /// Whether `fields`, of the type `message`, hold a secret value. What cannot be read counts as
    /// one. `raw` bounds the depth.
    fn has_secret(&self, message: usize, mut fields: raw::Fields<'_>) -> bool {
        fields.any(|field| {
            let Ok(field) = field else {
                return true;
            };
            let is_secret = |id: usize, bits: u64| self.secret.contains(&(id, bits as i32));
            match (self.types.get(&(message, field.number())), field.value()) {
                (Some(&Type::Enum(id)), Value::Varint(bits)) => is_secret(id, bits),
                (Some(&Type::Enum(id)), Value::Len(run)) => {
                    let mut varints = run.split_inclusive(|&byte| byte < 0x80);
                    varints.any(|bytes| !matches!(raw::decode_varint(bytes), Ok((bits, _)) if !is_secret(id, bits)))
                }
                (Some(&(Type::Message(id) | Type::Group(id))), _) => {
                    field.fields().is_some_and(|inner| self.has_secret(id, inner))
                }
                _ => false,
            }
        })
    }
}
