//! The share of a schema that one of several runs of the plugin generates.
//!
//! buf runs a plugin once for each folder. A run sees that folder's files and their imports, and
//! nothing else, not even the rest of its own packages. With `include_imports`, each file from
//! outside the user's folders is added to the first run that imports it, so that a package such as
//! `google.api` is dealt out among the runs. The files of all runs meet only in
//! `wireview::include_packages!`.

use std::collections::{BTreeMap, BTreeSet};

use wireview::reflect::__internal::descriptor::{Pool, TypeId, short_name};

use super::Selection;
use super::case::upper_camel;
use crate::Error;

pub(crate) struct Share<'a> {
    /// The folder that this run is for, with its final `/`, unless the run is for several. No
    /// other run is for the same folder, so files that are put there replace none of theirs.
    pub folder: Option<&'a str>,
}

impl<'a> Share<'a> {
    /// Only the run's own folder can have files that nothing imports.
    pub fn new(pool: &'a Pool) -> Self {
        let imported: BTreeSet<_> = pool.files.iter().flat_map(|file| &file.imports).collect();
        let tops = (pool.files.iter()).filter(|file| !imported.contains(&file.name));
        let mut folders: BTreeSet<_> = tops.map(|file| folder_of(&file.name)).collect();
        Self {
            folder: folders.pop_first().filter(|_| folders.is_empty()),
        }
    }

    /// Whether the file `name` lies outside this run's folder, so that other runs may generate the
    /// files beside it.
    fn is_foreign(&self, name: &str) -> bool {
        self.folder.is_some_and(|folder| folder != folder_of(name))
    }
}

fn folder_of(name: &str) -> &str {
    &name[..name.rfind('/').map_or(0, |at| at + 1)]
}

/// The structs for `group`, the extensions that one package declares for one message. Each comes
/// with a prefix for its name.
///
/// There is one with no prefix, unless other runs may have extensions that would take the same name.
/// Then each file gets its own: `annotations.proto` has `AnnotationsMethodOptionsExtensions`.
pub(super) fn split_extensions(
    pool: &Pool,
    share: Option<&Share<'_>>,
    group: Vec<usize>,
) -> Vec<(String, Vec<usize>)> {
    let file = |&id: &usize| pool.files[pool.extensions[id].file].name.as_str();
    if !share.is_some_and(|share| group.iter().any(|id| share.is_foreign(file(id)))) {
        return vec![(String::new(), group)];
    }
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for id in group {
        by_file.entry(file(&id)).or_default().push(id);
    }
    let prefix = |name: &str| {
        let stem = name[folder_of(name).len()..].trim_end_matches(".proto");
        stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_") + "_"
    };
    (by_file.into_iter().map(|(name, ids)| (prefix(name), ids))).collect()
}

/// Refuses types of different files that want the same Rust name. A run that imports only one of
/// those files would not know that its type was renamed, and would refer to the other.
pub(super) fn refuse_clashes(pool: &Pool, selection: &Selection<'_>) -> Result<(), Error> {
    let mut claims = BTreeMap::new();
    for (name, &id) in &pool.types {
        let (file, parent) = match id {
            TypeId::Message(id) => (pool.messages[id].file, pool.messages[id].parent),
            TypeId::Enum(id) => (pool.enums[id].file, pool.enums[id].parent),
        };
        if parent.is_some() {
            continue;
        }
        let wanted = (&pool.files[file].package, upper_camel(short_name(name)));
        let (other_file, other) = *claims.entry(wanted).or_insert((file, name));
        let is_ours = selection.includes(file, name) || selection.includes(other_file, other);
        if other_file != file && is_ours {
            return Err(Error::new(format_args!(
                "`{other}` in {} and `{name}` in {} want the same Rust name, and only a run that \
                 sees the whole schema can settle that: add the option `file=mod.rs`, and with \
                 buf `strategy: all`",
                pool.files[other_file].name, pool.files[file].name
            )));
        }
    }
    Ok(())
}
