//! How one module refers to names outside it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use wireview::reflect::__internal::descriptor::TypeId;

use super::syntax::{Body, Node};
use crate::plan::{Decl, Plan, ROOT};

/// The derives know these types by name, so a schema's own type of such a name needs a path.
const BUILT_IN: [&str; 8] = [
    "BTreeMap", "Box", "Bytes", "HashMap", "Open", "Option", "String", "Vec",
];

/// The module being written.
pub(super) struct Scope<'a> {
    pub plan: &'a Plan<'a>,
    pub module: usize,
    imports: BTreeMap<&'static str, BTreeSet<&'static str>>,
    /// A check for each extern type whose Rust name was worked out here.
    extern_checks: RefCell<BTreeSet<String>>,
}

impl<'a> Scope<'a> {
    pub fn new(plan: &'a Plan<'a>, module: usize) -> Self {
        Self {
            plan,
            module,
            imports: BTreeMap::new(),
            extern_checks: RefCell::default(),
        }
    }

    /// Refers to `from::name`: by a `use` where that is safe, or else by its full path.
    pub fn import(&mut self, from: &'static str, name: &'static str) -> String {
        // The root is the user's module, which may import anything itself.
        if self.module == ROOT || self.is_taken(name) {
            return format!("{}::{name}", self.outside(from));
        }
        self.imports.entry(from).or_default().insert(name);
        name.into()
    }

    /// Refers to an item of the prelude, which the schema may have shadowed.
    pub fn prelude(&self, from: &str, name: &str) -> String {
        match self.is_taken(name) {
            true => format!("{}::{name}", self.outside(from)),
            false => name.into(),
        }
    }

    /// Refers to `String`, `Vec` or `Box`, which the prelude lacks without std.
    pub fn heap(&mut self, name: &'static str) -> String {
        let (in_std, in_alloc) = match name {
            "String" => ("std::string", "wireview::alloc::string"),
            "Vec" => ("std::vec", "wireview::alloc::vec"),
            _ => ("std::boxed", "wireview::alloc::boxed"),
        };
        match self.plan.options.no_std {
            true => self.import(in_alloc, name),
            false => self.prelude(in_std, name),
        }
    }

    /// The path of a message or enum, generated or extern.
    pub fn type_path(&self, id: TypeId) -> String {
        let Plan { pool, layout, .. } = self.plan;
        let (decl, item, kind) = match id {
            TypeId::Message(id) => (Decl::Message(id), &pool.messages[id].item, "message"),
            TypeId::Enum(id) => (Decl::Enum(id), &pool.enums[id].item, "enumeration"),
        };
        let Some(found) = self.plan.selection.find_extern(&item.name) else {
            return self.path(decl);
        };
        let modules = layout.ancestry(layout.place(decl).module).into_iter();
        let steps = modules.map(Decl::Module).chain([decl]).skip(found.depth);
        let mut path = vec![found.rust_path.as_str()];
        if BUILT_IN.contains(&layout.place(decl).ident.as_str()) {
            path[0] = path[0].trim_start_matches("::");
        }
        path.extend(steps.map(|step| layout.place(step).ident.as_str()));
        let path = path.join("::");
        if let Some(rest) = item.name.splitn(found.depth + 1, '.').nth(found.depth) {
            let given = &item.name[..item.name.len() - rest.len()];
            let check = format!("::wireview::__check_extern!({kind} {path}, {given:?}, {rest:?});");
            self.extern_checks.borrow_mut().insert(check);
        }
        path
    }

    /// The relative path of a message's view, if the message is generated here.
    pub fn view_path(&self, id: usize) -> Option<String> {
        let (message, layout) = (&self.plan.pool.messages[id], &self.plan.layout);
        if !(self.plan.selection).includes(message.file, &message.item.name) {
            return None;
        }
        let (path, place) = (
            self.path(Decl::Message(id)),
            layout.place(Decl::Message(id)),
        );
        Some(format!(
            "{}{}",
            path.strip_suffix(&place.ident)?,
            place.view.as_ref()?
        ))
    }

    /// The relative path of something generated.
    pub fn path(&self, decl: Decl) -> String {
        let layout = &self.plan.layout;
        let place = layout.place(decl);
        let (here, there) = (layout.ancestry(self.module), layout.ancestry(place.module));
        let shared = here.iter().zip(&there).take_while(|(a, b)| a == b).count();
        let mut path = vec!["super"; here.len() - shared];
        if path.is_empty() && BUILT_IN.contains(&place.ident.as_str()) {
            path.push("self");
        }
        let down = there[shared..].iter().map(|&module| Decl::Module(module));
        path.extend(
            down.chain([decl])
                .map(|step| layout.place(step).ident.as_str()),
        );
        path.join("::")
    }

    /// The `use` declarations that [`import`](Self::import) has promised, and the checks of extern types.
    pub fn uses(&self) -> Option<Node> {
        let lines = self.imports.iter().map(|(from, names)| {
            let (from, list) = (self.outside(from), Vec::from_iter(names.iter().copied()));
            match list[..] {
                [name] => format!("use {from}::{name};"),
                _ => format!("use {from}::{{{}}};", list.join(", ")),
            }
        });
        let mut lines: Vec<_> = lines.collect();
        lines.sort();
        lines.extend(self.extern_checks.take());
        (!lines.is_empty()).then(|| Body::Text(lines.join("\n")).into())
    }

    /// A path that starts at another crate, even if a module here has that crate's name.
    fn outside(&self, path: &str) -> String {
        let shadowed = path
            .split("::")
            .next()
            .is_some_and(|name| self.is_taken(name));
        format!("{}{path}", if shadowed { "::" } else { "" })
    }

    fn is_taken(&self, name: &str) -> bool {
        let module = &self.plan.layout.modules[self.module];
        // Other runs may add any name to a package, and any `use` too.
        module.names.contains(name) || (self.plan.share.is_some() && module.message.is_none())
    }
}
