//! Writes the plan out as Rust.

mod deprecation;
mod derives;
mod descriptors;
mod docs;
mod enumeration;
mod field;
mod files;
mod literal;
mod message;
mod scope;
mod serde;
#[cfg(feature = "tonic-0_14")]
mod service;
mod syntax;

pub(crate) use files::{File, HEADER, files, one_file};
use scope::Scope;
use syntax::{Attribute, Body, Node};

use crate::Error;
use crate::plan::{Decl, Plan, ROOT};

/// A schema need not document everything, nor a program use all of it, and names are qualified
/// wherever the schema could shadow them.
const ALLOWED_EVERYWHERE: [&str; 3] = ["dead_code", "missing_docs", "unused_qualifications"];
/// Lints about names, sizes and values that the schema dictates.
const ALLOWED_AROUND_ENUMS: [&str; 5] = [
    "clippy::approx_constant",
    "clippy::enum_variant_names",
    "clippy::large_enum_variant",
    "clippy::module_inception",
    "clippy::upper_case_acronyms",
];

/// Where the packages inside a module go.
#[derive(Clone, Copy, PartialEq)]
enum Packages {
    Inline,
    /// To files of their own.
    Apart,
}

fn contents(plan: &Plan<'_>, module: usize, packages: Packages) -> Result<Vec<Node>, Error> {
    let mut scope = Scope::new(plan, module);
    let mut items = Vec::new();
    for &decl in &plan.layout.modules[module].decls {
        if packages == Packages::Apart && plan.layout.package_of(decl).is_some() {
            continue;
        }
        let mut nodes = declaration(&mut scope, decl)?;
        let is_service = matches!(decl, Decl::Client(_) | Decl::Server(_));
        if let Some(node) = nodes.first_mut().filter(|_| module == ROOT && !is_service) {
            allow_lints(node, decl);
        }
        items.extend(nodes);
    }
    if module == ROOT {
        items.extend(descriptors::constant(plan)?);
    }
    Ok(scope.uses().into_iter().chain(items).collect())
}

/// An included file cannot have inner attributes, so each outermost item carries them.
fn allow_lints(node: &mut Node, decl: Decl) {
    let mut lints = Vec::from(ALLOWED_EVERYWHERE.map(String::from));
    if matches!(decl, Decl::Enum(_) | Decl::Module(_)) {
        lints.extend(ALLOWED_AROUND_ENUMS.map(String::from));
    }
    node.attributes.insert(0, Attribute::List("allow", lints));
}

/// The items for `decl`: none if it is not generated.
fn declaration(scope: &mut Scope<'_>, decl: Decl) -> Result<Vec<Node>, Error> {
    let plan = scope.plan;
    let (pool, selection) = (plan.pool, &plan.selection);
    let has_message = |id: usize| {
        let message = &pool.messages[id];
        selection.includes(message.file, &message.item.name)
    };
    Ok(match decl {
        Decl::Message(id) if has_message(id) => message::message(scope, id)?,
        Decl::Oneof(id, oneof) if has_message(id) => vec![message::oneof(scope, id, oneof)?],
        Decl::Enum(id) if selection.includes(pool.enums[id].file, &pool.enums[id].item.name) => {
            vec![enumeration::enumeration(scope, id)]
        }
        Decl::Extensions(group) => Vec::from_iter(message::extensions(scope, group)?),
        Decl::Module(id) => {
            Vec::from_iter(module_node(plan, id, contents(plan, id, Packages::Inline)?))
        }
        #[cfg(feature = "tonic-0_14")]
        Decl::Client(id) | Decl::Server(id) => Vec::from_iter(service::module(scope, decl, id)?),
        _ => Vec::new(),
    })
}

/// The module `id` around `items`, unless there are none.
fn module_node(plan: &Plan<'_>, id: usize, items: Vec<Node>) -> Option<Node> {
    let module = &plan.layout.modules[id];
    let doc = match module.message {
        Some(_) => format!("The types declared inside `{}`.", module.full_name),
        None => format!("The package `{}`.", module.full_name),
    };
    let head = format!("pub mod {}", plan.layout.place(Decl::Module(id)).ident);
    (!items.is_empty()).then(|| Node {
        docs: vec![doc],
        attributes: Vec::new(),
        body: Body::Items(head, items),
    })
}
