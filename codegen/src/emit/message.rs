//! The structs of messages and extensions, and the enums of oneofs.

use wireview::reflect::__internal::descriptor::{Cardinality, Extension, Message, short_name};

use super::field::{Member, lifetime};
use super::syntax::{Attribute, Body, Node};
use super::{Scope, deprecation, derives, docs, serde};
use crate::Error;
use crate::options::Target;
use crate::plan::{Decl, Equality, Names, Plan, field_names, upper_camel};

/// In a oneof with more members than this, each names its view. The time that the compiler takes
/// grows with the square of the number of views that the derive must find by itself.
const MAX_UNNAMED_VIEWS: usize = 16;

/// What becomes one field of a message's struct.
enum Slot<'a> {
    Field(Member<'a>),
    Oneof(usize),
}

/// The struct, and its `Default` if that cannot be derived.
pub(super) fn message(scope: &mut Scope<'_>, id: usize) -> Result<Vec<Node>, Error> {
    let plan = scope.plan;
    let source = &plan.pool.messages[id];
    let (slots, schema_names): (Vec<_>, Vec<_>) = slots(scope, id, source).into_iter().unzip();
    let (idents, unknown_fields) = field_names(&schema_names);
    let (mut fields, mut initial_values) = (Vec::new(), Vec::new());
    for (slot, ident) in slots.iter().zip(idents) {
        let (node, initial) = match slot {
            Slot::Field(member) => (member.node(scope, &ident)?, member.initial_value(scope)?),
            Slot::Oneof(oneof) => (oneof_field(scope, id, *oneof, &ident), None),
        };
        fields.push(node);
        initial_values.push((ident, initial));
    }
    if !plan.options.views_only && !plan.options.drop_unknown_fields {
        let ty = scope.import("wireview", "UnknownFields");
        fields.push(Node {
            docs: vec!["The fields that the schema does not declare.".into()],
            attributes: vec![Attribute::List("wire", vec!["unknown".into()])],
            body: Body::Field(format!("pub {unknown_fields}"), ty),
        });
        initial_values.push((unknown_fields, None));
    }

    let mut wire = vec![format!("name = {:?}", source.item.name)];
    wire.extend((source.reserved.iter()).map(|name| format!("reserved = {name:?}")));
    wire.extend(serde::option(scope));
    let groups = plan.layout.extended_by.get(&id).into_iter().flatten();
    for &group in groups.filter(|&&group| !generated_extensions(plan, group).is_empty()) {
        wire.push(format!(
            "extended_by = {}",
            scope.path(Decl::Extensions(group))
        ));
    }

    let (decl, borrows) = (Decl::Message(id), plan.shapes.borrows(id));
    let has_default = plan.shapes.has_default(id);
    let is_redacted =
        |slot: &Slot<'_>| matches!(slot, Slot::Field(member) if member.is_redacted(scope));
    let redacts = source.item.name == "google.protobuf.Any"
        || plan.has_secrets[id]
        || slots.iter().any(is_redacted);
    let derivable = initial_values.iter().all(|(_, value)| value.is_none());
    let mut nodes = vec![derived(
        scope,
        Derived {
            decl,
            full_name: &source.item.name,
            docs: docs::of(&source.item),
            wire,
            default: has_default && derivable,
            equality: plan.equalities.of_message(id),
            redacts,
            borrows,
            members: fields,
        },
    )];
    if has_default && !derivable {
        let mut node = default_impl(scope, decl, borrows, initial_values);
        node.attributes
            .extend(deprecation::allowance_for_defaults(plan.pool, source));
        nodes.push(node);
    }
    nodes.extend(serde::options(scope, id));
    Ok(nodes)
}

pub(super) fn oneof(scope: &mut Scope<'_>, id: usize, index: usize) -> Result<Node, Error> {
    let message = &scope.plan.pool.messages[id];
    let source = &message.oneofs[index];
    let mut members = oneof_members(scope, id, index);
    let is_large = members.len() > MAX_UNNAMED_VIEWS;
    for member in &mut members {
        member.names_view = is_large;
    }
    let schema_names: Vec<_> = members
        .iter()
        .map(|member| &*member.field.item.name)
        .collect();
    let idents = Names::default().claim_all(&schema_names, upper_camel);
    let variants = members.iter().zip(&idents);
    let item = Derived {
        decl: Decl::Oneof(id, index),
        full_name: &format!("{}.{}", message.item.name, source.item.name),
        docs: docs::of(&source.item),
        wire: Vec::new(),
        default: false,
        equality: (scope.plan.equalities).of_fields(members.iter().map(|member| member.field)),
        redacts: members.iter().any(|member| member.is_redacted(scope)),
        borrows: members.iter().any(|member| member.borrows(scope)),
        members: (variants.map(|(member, ident)| member.node(scope, ident)))
            .collect::<Result<_, _>>()?,
    };
    Ok(derived(scope, item))
}

/// The struct of one group of extensions, unless none of them is generated.
pub(super) fn extensions(scope: &mut Scope<'_>, group: usize) -> Result<Option<Node>, Error> {
    let plan = scope.plan;
    let sources = generated_extensions(plan, group);
    let Some(first) = sources.first() else {
        return Ok(None);
    };
    let extendee = &plan.pool.messages[first.extendee].item.name;
    let mut wire = vec![format!("extends = {extendee:?}")];
    if plan.pool.messages[first.extendee].message_set {
        wire.push("message_set".into());
    }
    let members = sources
        .iter()
        .map(|source| Member::new(scope, None, &source.field));
    let members: Vec<_> = members.collect();
    let schema_names = members
        .iter()
        .map(|member| short_name(&member.field.item.name));
    let (idents, _) = field_names(&schema_names.collect::<Vec<_>>());
    let fields = members.iter().zip(&idents);
    let item = Derived {
        decl: Decl::Extensions(group),
        full_name: &plan.layout.modules[scope.module].full_name,
        docs: vec![format!("Extensions of `{extendee}`.")],
        wire,
        default: true,
        equality: (plan.equalities).of_fields(members.iter().map(|member| member.field)),
        redacts: members.iter().any(|member| member.is_redacted(scope)),
        borrows: members.iter().any(|member| member.borrows(scope)),
        members: (fields.map(|(member, ident)| member.node(scope, ident)))
            .collect::<Result<_, _>>()?,
    };
    Ok(Some(derived(scope, item)))
}

pub(super) fn generated_extensions<'a>(plan: &Plan<'a>, group: usize) -> Vec<&'a Extension> {
    (plan.layout.extension_groups[group].iter())
        .map(|&id| &plan.pool.extensions[id])
        .filter(|source| {
            plan.selection
                .includes(source.file, &source.field.item.name)
        })
        .collect()
}

/// The fields of the struct with their names in the schema. A oneof stands where its first member does.
fn slots<'a>(scope: &Scope<'_>, id: usize, message: &'a Message) -> Vec<(Slot<'a>, &'a str)> {
    let slots = message
        .fields
        .iter()
        .enumerate()
        .filter_map(|(index, field)| {
            let Cardinality::Oneof(at) = field.cardinality else {
                return Some((
                    Slot::Field(Member::new(scope, Some(id), field)),
                    &*field.item.name,
                ));
            };
            let oneof = &message.oneofs[at];
            (oneof.fields[0] == index).then_some((Slot::Oneof(at), &*oneof.item.name))
        });
    slots.collect()
}

fn oneof_members<'a>(scope: &Scope<'a>, id: usize, index: usize) -> Vec<Member<'a>> {
    let message = &scope.plan.pool.messages[id];
    let fields = message.oneofs[index].fields.iter();
    fields
        .map(|&at| Member::new(scope, Some(id), &message.fields[at]))
        .collect()
}

fn oneof_field(scope: &Scope<'_>, id: usize, index: usize, ident: &str) -> Node {
    let message = &scope.plan.pool.messages[id];
    let item = &message.oneofs[index].item;
    let borrows = oneof_members(scope, id, index)
        .iter()
        .any(|member| member.borrows(scope));
    let option = scope.prelude("core::option", "Option");
    let ty = format!(
        "{option}<{}{}>",
        scope.path(Decl::Oneof(id, index)),
        lifetime(borrows)
    );
    let mut attributes = vec![Attribute::List("wire", vec!["oneof".into()])];
    let full_name = format!("{}.{}", message.item.name, item.name);
    let extra = scope.plan.options.attributes(Target::Field, &full_name);
    attributes.extend(extra.into_iter().map(Attribute::Verbatim));
    Node {
        docs: docs::of(item),
        attributes,
        body: Body::Field(format!("pub {ident}"), ty),
    }
}

/// A struct or enum that derives `View`.
struct Derived<'a> {
    decl: Decl,
    full_name: &'a str,
    docs: Vec<String>,
    wire: Vec<String>,
    default: bool,
    equality: Equality,
    /// Whether its `Debug` hides something.
    redacts: bool,
    borrows: bool,
    members: Vec<Node>,
}

fn derived(scope: &mut Scope<'_>, mut item: Derived<'_>) -> Node {
    let plan = scope.plan;
    let views_only = plan.options.views_only;
    let ours = ["View"]
        .into_iter()
        .chain(plan.options.visitors.then_some("Visit"))
        .chain(["Encode"])
        .chain((!views_only).then_some("Decode"))
        .chain(item.redacts.then_some("RedactedDebug"));
    let mut derives: Vec<_> = ours.map(|name| scope.import("wireview", name)).collect();
    let standard = [
        ("Debug", !item.redacts),
        ("Default", item.default),
        ("Clone", true),
        ("Copy", views_only),
        ("PartialEq", true),
        ("Eq", item.equality >= Equality::Eq),
        ("Hash", item.equality >= Equality::Hash),
    ];
    derives.extend(
        standard
            .iter()
            .filter(|(_, wanted)| *wanted)
            .map(|(name, _)| name.to_string()),
    );

    let place = plan.layout.place(item.decl);
    let renamed = place
        .view
        .iter()
        .filter(|view| **view != format!("{}View", place.ident));
    item.wire
        .extend(renamed.map(|view| format!("view = {view}")));
    if let (Some(view), Some(validated)) = (&place.view, &place.validated) {
        let is_renamed = *validated != format!("Validated{view}");
        item.wire
            .extend(is_renamed.then(|| format!("validated = {validated}")));
    }
    let is_renamed =
        |name: &&String| plan.options.visitors && **name != format!("{}Visitor", place.ident);
    (item.wire).extend(
        place
            .visitor
            .iter()
            .filter(is_renamed)
            .map(|name| format!("visitor = {name}")),
    );
    if !views_only && !matches!(item.decl, Decl::Oneof(..)) {
        item.wire.push("has_view".into());
    }
    let (keyword, target) = match item.decl {
        Decl::Oneof(..) => ("enum", Target::Oneof),
        _ => ("struct", Target::Message),
    };
    let has_default = matches!(item.decl, Decl::Message(id) if plan.shapes.has_default(id));
    let implemented = derives.iter().map(String::as_str);
    let extra = derives::without_repeats(
        implemented
            .chain(["Debug"])
            .chain(has_default.then_some("Default")),
        plan.options.attributes(target, item.full_name),
    );
    let mut attributes = vec![
        Attribute::List("derive", derives),
        Attribute::List("wire", item.wire),
    ];
    attributes.extend(deprecation::allowance(&item.members));
    attributes.extend(extra);
    let head = format!("pub {keyword} {}{}", place.ident, lifetime(item.borrows));
    Node {
        docs: item.docs,
        attributes,
        body: Body::Block(head, item.members),
    }
}

fn default_impl(
    scope: &Scope<'_>,
    decl: Decl,
    borrows: bool,
    values: Vec<(String, Option<String>)>,
) -> Node {
    let default = scope.prelude("core::default", "Default");
    let fields = values.into_iter().map(|(ident, value)| {
        Body::Field(
            ident,
            value.unwrap_or_else(|| format!("{default}::default()")),
        )
        .into()
    });
    let value = Body::Block("Self".into(), fields.collect());
    let function = Body::Block("fn default() -> Self".into(), vec![value.into()]);
    let ident = &scope.plan.layout.place(decl).ident;
    let head = format!(
        "impl {default} for {ident}{}",
        if borrows { "<'_>" } else { "" }
    );
    Body::Block(head, vec![function.into()]).into()
}
