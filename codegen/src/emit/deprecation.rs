//! rustc's warning for a deprecated field or value: where a program uses one, and never in generated code.

use wireview::reflect::__internal::descriptor::{Message, Pool, Type};

use super::syntax::{Attribute, Node};

const MARK: &str = "#[deprecated]";

/// The attribute of a field or a variant, unless one of the user's `extra` attributes is that already.
pub(super) fn mark(is_deprecated: bool, extra: &[String]) -> Option<Attribute> {
    let is_marked = extra
        .iter()
        .any(|text| text.replace(' ', "").contains("#[deprecated"));
    (is_deprecated && !is_marked).then(|| Attribute::Verbatim(MARK.into()))
}

/// What keeps the derives of an item with these members quiet.
pub(super) fn allowance(members: &[Node]) -> Option<Attribute> {
    let mut attributes = members.iter().flat_map(|member| &member.attributes);
    allow(
        attributes.any(|attribute| matches!(attribute, Attribute::Verbatim(text) if text == MARK)),
    )
}

/// The same for a `Default` that is written out, which names each field and some values of enums.
pub(super) fn allowance_for_defaults(pool: &Pool, message: &Message) -> Option<Attribute> {
    allow(message.fields.iter().any(|field| {
        field.item.deprecated
            || matches!(field.ty, Type::Enum(id) if pool.enums[id].values.iter().any(|value| value.item.deprecated))
    }))
}

fn allow(is_needed: bool) -> Option<Attribute> {
    is_needed.then(|| Attribute::List("allow", vec!["deprecated".into()]))
}
