//! Protobuf enums.

use std::collections::{BTreeMap, BTreeSet};

use super::syntax::{Attribute, Body, Node};
use super::{Scope, deprecation, derives, docs, literal};
use crate::options::Target;
use crate::plan::Decl;

const STANDARD_DERIVES: &str = "Debug, Default, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord";

pub(super) fn enumeration(scope: &mut Scope<'_>, id: usize) -> Node {
    let plan = scope.plan;
    let source = &plan.pool.enums[id];
    let mut names = BTreeMap::<_, Vec<_>>::new();
    // A variant is deprecated only if all its names are.
    let mut current = BTreeSet::new();
    for value in &source.values {
        current.extend((!value.item.deprecated).then_some(value.number));
        let names = names.entry(value.number).or_default();
        let key = if names.is_empty() { "name" } else { "alias" };
        names.push(format!("{key} = {:?}", value.item.name));
        if let Some(json_name) = value.json_name.as_ref().filter(|_| key == "name") {
            names.push(format!("json_name = {}", literal::string(json_name)));
        }
    }
    let variants = source
        .values
        .iter()
        .enumerate()
        .filter_map(|(index, value)| {
            // The first value with a number takes the names of its aliases.
            let names = names.remove(&value.number)?;
            let ident = &plan.variants[id][&value.number];
            let mut attributes = Vec::new();
            if index == 0 {
                attributes.push(Attribute::Verbatim("#[default]".into()));
            }
            attributes.push(Attribute::List("wire", names));
            let full_name = format!("{}.{}", source.item.name, value.item.name);
            let extra = plan.options.attributes(Target::Field, &full_name);
            attributes.extend(deprecation::mark(!current.contains(&value.number), &extra));
            attributes.extend(extra.into_iter().map(Attribute::Verbatim));
            Some(Node {
                docs: docs::of(&value.item),
                attributes,
                body: Body::Text(format!("{ident} = {},", value.number)),
            })
        });
    let variants = Vec::from_iter(variants);
    let derives = vec![scope.import("wireview", "Enum"), STANDARD_DERIVES.into()];
    let mut attributes = vec![
        Attribute::List("derive", derives),
        Attribute::List("wire", vec![format!("name = {:?}", source.item.name)]),
        Attribute::List("repr", vec!["i32".into()]),
    ];
    attributes.extend(deprecation::allowance(&variants));
    attributes.extend(derives::without_repeats(
        STANDARD_DERIVES.split(", ").chain(["Enum"]),
        plan.options.attributes(Target::Enum, &source.item.name),
    ));
    let head = format!("pub enum {}", plan.layout.place(Decl::Enum(id)).ident);
    Node {
        docs: docs::of(&source.item),
        attributes,
        body: Body::Block(head, variants),
    }
}
