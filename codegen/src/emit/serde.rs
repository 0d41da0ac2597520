//! The options with which serde's traits convert the messages of one run.
//!
//! An `Any` may hold any of those messages, and they have the extensions that were generated with
//! them. One function makes these options. It belongs to a message, so that it needs no name in a module.

use super::Scope;
use super::message::generated_extensions;
use super::syntax::{Body, Node};
use crate::plan::Decl;

/// The option of `#[wire]` that each message gets.
pub(super) fn option(scope: &Scope<'_>) -> Option<String> {
    let owner = scope.plan.serde_owner;
    let function = owner.map(|id| format!(" = {}::__json_options", scope.path(Decl::Message(id))));
    (scope.plan.options.serde).then(|| format!("serde{}", function.unwrap_or_default()))
}

/// The function, if the message `id` is the one to have it.
pub(super) fn options(scope: &Scope<'_>, id: usize) -> Option<Node> {
    let plan = scope.plan;
    plan.serde_owner.filter(|owner| *owner == id)?;
    let messages = plan.generated_messages();
    let types = messages.map(|id| ("with_type", Decl::Message(id)));
    let groups = (0..plan.layout.extension_groups.len()).filter(|&group| {
        let first = generated_extensions(plan, group).into_iter().next();
        first.is_some_and(|extension| !plan.is_option(extension))
    });
    let extensions = groups.map(|group| ("with_extensions", Decl::Extensions(group)));

    let options = "::wireview::json::Options";
    let mut lines = vec![format!("let mut options = {options}::new();")];
    lines
        .extend((types.chain(extensions)).map(|(method, decl)| {
            format!("options = options.{method}::<{}>();", scope.path(decl))
        }));
    lines.push("options".into());
    let body = [
        Body::Text("extern crate std;".into()),
        Body::Text(format!(
            "static OPTIONS: std::sync::OnceLock<{options}> = std::sync::OnceLock::new();"
        )),
        Body::Items(
            format!("fn make() -> {options}"),
            vec![Body::Text(lines.join("\n")).into()],
        ),
        Body::Text("OPTIONS.get_or_init(make)".into()),
    ];
    let head = format!("#[doc(hidden)]\npub fn __json_options() -> &'static {options}");
    let function = Body::Items(head, body.map(Into::into).into());
    let ident = &plan.layout.place(Decl::Message(id)).ident;
    let lifetime = if plan.shapes.borrows(id) { "<'_>" } else { "" };
    Some(Body::Items(format!("impl {ident}{lifetime}"), vec![function.into()]).into())
}
