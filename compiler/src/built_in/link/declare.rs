//! Enters the names that a file declares.

use crate::built_in::model::{FileId, Id, Kind, Pool};
use crate::built_in::report::Report;

/// These limits are protoc's.
const MAX_PACKAGE_BYTES: usize = 511;
const MAX_PACKAGE_PARTS: usize = 101;
const MAX_FULL_NAME: usize = 65_535;

/// Puts each item of `file` in its scope, under the outermost package `top`.
pub fn declare(pool: &mut Pool, file: FileId, top: Id, report: &mut Report) {
    let items = pool.files[file].items.clone();
    let root = items.start;
    pool.items[root].scope = package(pool, root, top, report);
    // The length of the full name of each item's members, without their own names.
    let mut prefixes =
        vec![pool.items[root].name.len() + usize::from(pool.items[root].scope != top)];
    for id in root + 1..items.end {
        let (item, parent) = (&pool.items[id], pool.items[id].parent);
        let is_range = matches!(item.kind, Kind::ExtensionRange(_));
        let scope = match pool.items[parent].kind {
            Kind::Message(_) | Kind::Service if !is_range => parent,
            _ => pool.items[parent].scope,
        };
        let prefix = prefixes[parent - root];
        if prefix + item.name.len() > MAX_FULL_NAME {
            let message = format!("this full name has more than {MAX_FULL_NAME} bytes");
            report.add(item.at, &message, "shorten it");
        }
        prefixes.push(if matches!(item.kind, Kind::Enum(_)) {
            prefix
        } else {
            prefix + item.name.len() + 1
        });
        pool.items[id].scope = scope;
        if !is_range {
            enter(pool, id, report);
        }
    }
}

/// The package of the file `root`, which is made if it is new.
fn package(pool: &mut Pool, root: Id, top: Id, report: &mut Report) -> Id {
    let (name, file, at) = (
        pool.items[root].name.clone(),
        pool.items[root].file,
        pool.items[root].at,
    );
    if name.len() > MAX_PACKAGE_BYTES || name.split('.').count() > MAX_PACKAGE_PARTS {
        let fix = format!("keep it to {MAX_PACKAGE_BYTES} bytes and {MAX_PACKAGE_PARTS} parts");
        report.add(at, "the name of this package is too long", &fix);
    }
    let mut scope = top;
    for part in name.split_terminator('.').take(MAX_PACKAGE_PARTS) {
        scope = match pool.items[scope].members.get(part) {
            Some(&known) if matches!(pool.items[known].kind, Kind::Package) => known,
            _ => {
                let package = pool.add(Kind::Package, part.into(), file, at, None);
                pool.items[package].scope = scope;
                enter(pool, package, report);
                package
            }
        };
    }
    scope
}

fn enter(pool: &mut Pool, id: Id, report: &mut Report) {
    let (name, scope) = (pool.items[id].name.clone(), pool.items[id].scope);
    let first = *pool.items[scope].members.entry(name).or_insert(id);
    if first == id {
        return;
    }
    let (item, other) = (&pool.items[id], &pool.items[first]);
    let fix = if item.enum_number().or(other.enum_number()).is_some() && item.parent != other.parent
    {
        "the values of an enum share the scope that the enum is in, so start each with its enum's name"
    } else if item.is_map_entry() || other.is_map_entry() {
        "a map `foo` declares the message `FooEntry`, so rename one of the two"
    } else if item.file != other.file {
        "rename one of the two, or give their files different packages"
    } else {
        "rename one of the two"
    };
    let message = format!(
        "`{}` is already the name of {}",
        pool.full_name(id),
        other.kind.noun()
    );
    report.add(item.at, &message, fix).note_other(other);
}
