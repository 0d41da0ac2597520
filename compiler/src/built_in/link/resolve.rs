//! Finds the types that fields and methods name, and gives each field its number.

use std::collections::HashMap;

use super::{Visible, Wanted};
use crate::built_in::model::{
    Feature, Field, Id, Kind, MAX_NUMBER, Pool, Reference, SET_ASIDE, Type, Visibility,
};
use crate::built_in::report::Report;
use crate::built_in::suggest::free_number;

pub fn resolve(pool: &mut Pool, visible: &Visible, report: &mut Report) {
    // Extensions in different files may share a number, since their authors may be strangers.
    let mut extensions = HashMap::new();
    for id in pool.files[visible.file].items.clone() {
        let mut find =
            |reference: &Reference, wanted| target(pool, visible, id, reference, wanted, report);
        let found = match &pool.items[id].kind {
            Kind::Field(field) => [
                field
                    .extendee
                    .as_ref()
                    .and_then(|extendee| find(extendee, Wanted::Message)),
                (field.ty == Type::Unresolved)
                    .then(|| find(&field.type_name, Wanted::Type))
                    .flatten(),
            ],
            Kind::Method(method) => [
                find(&method.types[0], Wanted::Message),
                find(&method.types[1], Wanted::Message),
            ],
            _ => continue,
        };
        let is_message = found[1].is_some_and(|found| pool.items[found].is_message());
        match &mut pool.items[id].kind {
            Kind::Method(method) => [method.types[0].target, method.types[1].target] = found,
            Kind::Field(field) => {
                if let Some(extendee) = &mut field.extendee {
                    extendee.target = found[0];
                }
                if found[1].is_some() {
                    field.type_name.target = found[1];
                    field.ty = if is_message {
                        Type::Message
                    } else {
                        Type::Enum
                    };
                }
                claim_number(pool, id, &mut extensions, report);
            }
            _ => {}
        }
    }
}

fn target(
    pool: &Pool,
    visible: &Visible,
    user: Id,
    reference: &Reference,
    wanted: Wanted,
    report: &mut Report,
) -> Option<Id> {
    let Reference { name, at, .. } = reference;
    let found = visible.require(pool, pool.items[user].scope, name, *at, wanted, report)?;
    let item = &pool.items[found];
    let is_top_level = matches!(pool.items[item.parent].kind, Kind::File);
    let is_exported = match item.body()?.visibility {
        Some(visibility) => visibility == Visibility::Export,
        None => {
            item.features.has(Feature::EXPORT_ALL)
                || is_top_level && item.features.has(Feature::EXPORT_TOP_LEVEL)
        }
    };
    if !is_exported && item.file != visible.file {
        let message = format!("`{name}` is local to its file");
        report.add(*at, &message, "declare it with `export`").note(
            item.file,
            item.at,
            "it is declared here",
        );
    }
    Some(found)
}

fn claim_number(
    pool: &mut Pool,
    id: Id,
    extensions: &mut HashMap<(Id, i32), Id>,
    report: &mut Report,
) {
    let (Some(field), Some(owner)) = (pool.items[id].field(), pool.owner(id)) else {
        return;
    };
    let (number, at, is_extension) = (field.number, field.number_at, field.extendee.is_some());
    if is_extension && pool.range_of(id).is_none() {
        return outside_ranges(pool, owner, field, report);
    }
    let is_requested = pool.files[pool.items[id].file].is_requested;
    let message = if !is_extension && !(1..=MAX_NUMBER).contains(&number) {
        format!("field numbers go from 1 to {MAX_NUMBER}")
    } else {
        let mut first = *pool.numbers.entry((owner, number)).or_insert(id);
        if is_extension {
            first = *extensions.entry((owner, number)).or_insert(id);
        }
        if first != id {
            let other = &pool.items[first];
            let message = format!("the number {number} is already used by `{}`", other.name);
            let fix = if is_extension {
                "choose another number".into()
            } else {
                free_number(pool, owner, report)
            };
            return report.add(at, &message, &fix).note_other(other);
        }
        if !(is_requested && SET_ASIDE.contains(&number)) {
            return;
        }
        "the numbers from 19000 to 19999 are kept for protobuf itself".into()
    };
    let fix = if is_extension {
        "choose another number".into()
    } else {
        free_number(pool, owner, report)
    };
    report.add(at, &message, &fix);
}

fn outside_ranges(pool: &Pool, extendee: Id, field: &Field, report: &mut Report) {
    let ranges = pool.items[extendee]
        .body()
        .map_or(&[][..], |body| &body.extension_ranges);
    let fix = match ranges.last() {
        Some((range, _)) => format!("use a number from {} to {}", range.first, range.last),
        None => "give that message a range, as in `extensions 100 to 199;`".into(),
    };
    let message = format!(
        "`{}` has no extension range with the number {}",
        pool.full_name(extendee),
        field.number
    );
    report.add(field.number_at, &message, &fix);
}
