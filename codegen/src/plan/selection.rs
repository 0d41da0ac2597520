//! Which declarations are generated here, and which come from elsewhere.

use std::collections::{BTreeMap, BTreeSet};

use wireview::reflect::__internal::descriptor::{Field, Pool, Type, short_name};

use crate::Error;
use crate::options::{Options, is_within};
use wireview_compiler::__internal::is_googles;

/// What `wireview::well_known` has.
const WELL_KNOWN: &str = "Any BoolValue BytesValue DoubleValue Duration Empty FieldMask FloatValue \
    Int32Value Int64Value ListValue NullValue StringValue Struct Timestamp UInt32Value UInt64Value \
    Value";

pub(crate) struct Selection<'a> {
    options: &'a Options,
    /// The files that the user asked for.
    pub named: BTreeSet<usize>,
    /// Those, and the imports that are generated with them.
    files: BTreeSet<usize>,
    /// If set, only the declarations of these full names are generated.
    pub needed: Option<BTreeSet<&'a str>>,
}

/// Where a declaration that is not generated is found.
pub(crate) struct Extern {
    pub rust_path: String,
    /// How many parts of the declaration's full name `rust_path` stands for.
    pub depth: usize,
}

impl<'a> Selection<'a> {
    /// Selects the files with the names `requested`; none means all.
    pub fn new(pool: &Pool, requested: &[String], options: &'a Options) -> Result<Self, Error> {
        let by_name = files_by_name(pool);
        let mut named = BTreeSet::new();
        for name in requested {
            named.insert(*by_name.get(name).ok_or_else(|| {
                Error::new(format_args!("the descriptor set has no file named {name}"))
            })?);
        }
        if requested.is_empty() {
            let imported: BTreeSet<_> = pool.files.iter().flat_map(|file| &file.imports).collect();
            let wanted = |name: &String| !(imported.contains(name) && is_googles(name));
            named.extend((0..pool.files.len()).filter(|&id| wanted(&pool.files[id].name)));
        }
        Ok(Self {
            options,
            files: named.clone(),
            named,
            needed: None,
        })
    }

    /// Adds what the files import, except those of Google's files whose types are not used.
    pub fn add_imports(&mut self, pool: &Pool) {
        let (by_name, used) = (files_by_name(pool), self.files_used(pool));
        let mut pending = Vec::from_iter(std::mem::take(&mut self.files));
        while let Some(file) = pending.pop() {
            if self.files.insert(file) {
                let imports = pool.files[file]
                    .imports
                    .iter()
                    .filter(|name| !is_googles(name));
                pending.extend(imports.filter_map(|name| by_name.get(name)));
                pending.extend(&used[file]);
            }
        }
    }

    /// Whether the declaration `full_name` of `file` is generated.
    pub fn includes(&self, file: usize, full_name: &str) -> bool {
        self.files.contains(&file)
            && (self.needed.as_ref()).is_none_or(|needed| needed.contains(full_name))
            && self.find_extern(full_name).is_none()
    }

    /// Whether the user has pointed the declaration at a type of their own.
    pub fn is_foreign(&self, full_name: &str) -> bool {
        (self.options.externs.iter()).any(|(scope, _)| is_within(full_name, scope))
    }

    pub fn has_services(&self) -> bool {
        self.options.tonic_clients || self.options.tonic_servers
    }

    pub fn find_extern(&self, full_name: &str) -> Option<Extern> {
        let depth = |name: &str| name.split_terminator('.').count();
        let externs = self.options.externs.iter();
        let matching = externs.filter(|(scope, _)| is_within(full_name, scope));
        if let Some((scope, rust_path)) = matching.max_by_key(|(scope, _)| scope.len()) {
            return Some(Extern {
                rust_path: rust_path.clone(),
                depth: depth(scope),
            });
        }
        let mapped = !self.options.own_well_known_types && !self.options.views_only;
        let name = full_name
            .strip_prefix("google.protobuf.")?
            .split('.')
            .next()?;
        (mapped && WELL_KNOWN.split(' ').any(|known| known == name)).then(|| Extern {
            rust_path: format!("::wireview::well_known::{}", short_name(full_name)),
            depth: depth(full_name),
        })
    }

    /// For each file, the files whose types its generated code would name.
    fn files_used(&self, pool: &Pool) -> Vec<BTreeSet<usize>> {
        let mut used = vec![BTreeSet::new(); pool.files.len()];
        let mut note = |file: usize, user: &str, ty: Type| {
            let (home, item) = match ty {
                Type::Enum(id) => (pool.enums[id].file, &pool.enums[id].item),
                Type::Message(id) | Type::Group(id) => {
                    (pool.messages[id].file, &pool.messages[id].item)
                }
                _ => return,
            };
            if self.find_extern(user).is_none() && self.find_extern(&item.name).is_none() {
                used[file].insert(home);
            }
        };
        for message in &pool.messages {
            for Field { ty, .. } in &message.fields {
                note(message.file, &message.item.name, *ty);
            }
        }
        for extension in &pool.extensions {
            note(
                extension.file,
                &extension.field.item.name,
                extension.field.ty,
            );
        }
        if self.has_services() {
            for service in &pool.services {
                for id in service
                    .methods
                    .iter()
                    .flat_map(|rpc| [rpc.input, rpc.output])
                {
                    note(service.file, &service.item.name, Type::Message(id));
                }
            }
        }
        used
    }
}

fn files_by_name(pool: &Pool) -> BTreeMap<&String, usize> {
    pool.files.iter().map(|file| &file.name).zip(0..).collect()
}
