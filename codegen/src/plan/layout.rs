//! The tree of modules, and the Rust name of everything in it.
//!
//! Types that are not generated are laid out too, so that a name does not depend on which files
//! were asked for, and an extern package gets the names that its own crate gave it.

use std::collections::BTreeMap;

use wireview::reflect::__internal::descriptor::{Pool, short_name};

use super::case::{Names, snake, unraw, upper_camel};
use super::share::{self, Share};

/// The module that the generated file is included in.
pub(crate) const ROOT: usize = 0;

/// Something that has a name in a module. The numbers index the pool, or this layout.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Decl {
    Message(usize),
    Enum(usize),
    /// A message, and one of its oneofs.
    Oneof(usize, usize),
    /// An index into [`Layout::extension_groups`].
    Extensions(usize),
    /// The module of a service's client.
    Client(usize),
    /// The module of a service's server.
    Server(usize),
    Module(usize),
}

#[derive(Default)]
pub(crate) struct Module {
    /// The protobuf name of the package or message that it stands for.
    pub full_name: String,
    /// That message.
    pub message: Option<usize>,
    /// What it holds, in the order in which to write it.
    pub decls: Vec<Decl>,
    pub names: Names,
}

#[derive(Default)]
pub(crate) struct Place {
    pub module: usize,
    pub ident: String,
    /// The name of its view, if it has one.
    pub view: Option<String>,
    /// And that of its visitor.
    pub visitor: Option<String>,
    /// For a oneof, that of what a validated view gives.
    pub validated: Option<String>,
}

#[derive(Default)]
pub(crate) struct Layout {
    pub modules: Vec<Module>,
    /// The extensions that one scope declares for one message, as indices into the pool.
    pub extension_groups: Vec<Vec<usize>>,
    /// For each message that has extensions, its groups of them.
    pub extended_by: BTreeMap<usize, Vec<usize>>,
    /// For each of those groups, what its name starts with.
    group_prefixes: Vec<String>,
    places: BTreeMap<Decl, Place>,
    packages: BTreeMap<String, usize>,
    /// The module of each message that has one.
    nested: BTreeMap<usize, usize>,
}

impl Layout {
    pub fn new(pool: &Pool, share: Option<&Share<'_>>) -> Self {
        let mut layout = Self::default();
        layout.modules.push(Module::default());
        for (id, message) in pool.messages.iter().enumerate() {
            if !message.map_entry {
                let module = layout.scope(pool, message.file, message.parent);
                layout.add(module, Decl::Message(id));
            }
            for oneof in 0..message.oneofs.len() {
                let module = layout.scope(pool, message.file, Some(id));
                layout.add(module, Decl::Oneof(id, oneof));
            }
        }
        for (id, enumeration) in pool.enums.iter().enumerate() {
            let module = layout.scope(pool, enumeration.file, enumeration.parent);
            layout.add(module, Decl::Enum(id));
        }
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (id, extension) in pool.extensions.iter().enumerate() {
            let module = layout.scope(pool, extension.file, extension.parent);
            let extendee = &pool.messages[extension.extendee].item.name;
            groups.entry((module, extendee)).or_default().push(id);
        }
        let groups = groups.into_iter().flat_map(|((module, _), group)| {
            let is_package = layout.modules[module].message.is_none();
            let parts = share::split_extensions(pool, share.filter(|_| is_package), group);
            parts
                .into_iter()
                .map(move |(prefix, group)| (module, prefix, group))
        });
        for (module, prefix, group) in groups.collect::<Vec<_>>() {
            let (id, extendee) = (
                layout.extension_groups.len(),
                pool.extensions[group[0]].extendee,
            );
            layout.add(module, Decl::Extensions(id));
            layout.extended_by.entry(extendee).or_default().push(id);
            layout.extension_groups.push(group);
            layout.group_prefixes.push(prefix);
        }
        for (id, service) in pool.services.iter().enumerate() {
            let module = layout.scope(pool, service.file, None);
            layout.add(module, Decl::Client(id));
            layout.add(module, Decl::Server(id));
        }
        for module in 0..layout.modules.len() {
            layout.name_all(pool, module);
            layout.order(module);
        }
        layout
    }

    pub fn place(&self, decl: Decl) -> &Place {
        &self.places[&decl]
    }

    /// The module that `decl` is, if it stands for a package.
    pub fn package_of(&self, decl: Decl) -> Option<usize> {
        match decl {
            Decl::Module(id) if self.modules[id].message.is_none() => Some(id),
            _ => None,
        }
    }

    /// The modules from below the root down to `module`.
    pub fn ancestry(&self, mut module: usize) -> Vec<usize> {
        let mut modules = Vec::new();
        while module != ROOT {
            modules.insert(0, module);
            module = self.place(Decl::Module(module)).module;
        }
        modules
    }

    /// The module for declarations inside the message `parent`, or at the top of `file`.
    fn scope(&mut self, pool: &Pool, file: usize, parent: Option<usize>) -> usize {
        let Some(parent) = parent else {
            return self.package(&pool.files[file].package);
        };
        if let Some(&module) = self.nested.get(&parent) {
            return module;
        }
        let message = &pool.messages[parent];
        let outer = self.scope(pool, file, message.parent);
        let module = self.add_module(outer, &message.item.name, Some(parent));
        self.nested.insert(parent, module);
        module
    }

    fn package(&mut self, name: &str) -> usize {
        if name.is_empty() {
            return ROOT;
        }
        if let Some(&module) = self.packages.get(name) {
            return module;
        }
        let outer = self.package(name.rsplit_once('.').map_or("", |(outer, _)| outer));
        let module = self.add_module(outer, name, None);
        self.packages.insert(name.into(), module);
        module
    }

    fn add_module(&mut self, outer: usize, full_name: &str, message: Option<usize>) -> usize {
        let module = self.modules.len();
        self.modules.push(Module {
            full_name: full_name.into(),
            message,
            ..Module::default()
        });
        self.add(outer, Decl::Module(module));
        module
    }

    fn add(&mut self, module: usize, decl: Decl) {
        self.modules[module].decls.push(decl);
        let place = Place {
            module,
            ..Place::default()
        };
        self.places.insert(decl, place);
    }

    /// Names the contents of `module`, in rounds: what the schema names chooses before what the
    /// generator adds, and views and visitors choose last.
    fn name_all(&mut self, pool: &Pool, module: usize) {
        let mut names = Names::default();
        let decls = self.modules[module].decls.clone();
        let mut rounds: [Vec<(Decl, String)>; 7] = Default::default();
        for &decl in &decls {
            let (round, name, suffix) = match decl {
                Decl::Message(id) => (0, &pool.messages[id].item.name, ""),
                Decl::Enum(id) => (0, &pool.enums[id].item.name, ""),
                Decl::Oneof(id, at) => (1, &pool.messages[id].oneofs[at].item.name, ""),
                Decl::Extensions(group) => {
                    let extendee = pool.extensions[self.extension_groups[group][0]].extendee;
                    (2, &pool.messages[extendee].item.name, "_extensions")
                }
                Decl::Module(id) => match &self.modules[id] {
                    inner if inner.message.is_none() => (3, &inner.full_name, ""),
                    inner => (4, &inner.full_name, ""),
                },
                Decl::Client(id) => (5, &pool.services[id].item.name, "_client"),
                Decl::Server(id) => (6, &pool.services[id].item.name, "_server"),
            };
            let prefix = match decl {
                Decl::Extensions(group) => &self.group_prefixes[group],
                _ => "",
            };
            rounds[round].push((decl, format!("{prefix}{}{suffix}", short_name(name))));
        }
        let mut with_views = Vec::new();
        for (round, mut wanted) in rounds.into_iter().enumerate() {
            let idents = if round == 4 {
                // The modules of messages choose in the order in which the messages did.
                wanted.sort_by_cached_key(|(_, name)| (upper_camel(name) != *name, name.clone()));
                wanted
                    .iter()
                    .map(|(_, name)| names.claim(snake(name)))
                    .collect()
            } else {
                let schema_names: Vec<_> = wanted.iter().map(|(_, name)| name.as_str()).collect();
                names.claim_all(&schema_names, if round < 3 { upper_camel } else { snake })
            };
            for ((decl, _), ident) in wanted.into_iter().zip(idents) {
                if round < 3 && !matches!(decl, Decl::Enum(_)) {
                    with_views.push((ident.clone(), decl));
                }
                self.places.entry(decl).or_default().ident = ident;
            }
        }
        with_views.sort();
        for (ident, decl) in &with_views {
            let (place, stem) = (
                self.places.entry(*decl).or_default(),
                unraw(ident).trim_end_matches('_'),
            );
            place.view = Some(names.claim(format!("{stem}View")));
            place.visitor = Some(names.claim(format!("{stem}Visitor")));
        }
        for (_, decl) in with_views {
            let place = self.places.entry(decl).or_default();
            if let (Decl::Oneof(..), Some(view)) = (decl, &place.view) {
                place.validated = Some(names.claim(format!("Validated{view}")));
            }
        }
        self.modules[module].names = names;
    }

    /// Puts the module of a message right after the message, and packages last.
    fn order(&mut self, module: usize) {
        let mut decls = std::mem::take(&mut self.modules[module].decls);
        decls.sort_by_key(|&decl| match decl {
            Decl::Module(id) => match self.modules[id].message {
                Some(message) => (Decl::Message(message), 1),
                None => (decl, 0),
            },
            _ => (decl, 0),
        });
        self.modules[module].decls = decls;
    }
}
