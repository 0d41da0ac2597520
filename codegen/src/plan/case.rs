//! From protobuf names to Rust names, and the one rule for those that clash.

use std::collections::{BTreeMap, BTreeSet};

use heck::{ToSnakeCase, ToUpperCamelCase};
use wireview::reflect::__internal::descriptor::{Enum, short_name};

/// Keywords that can be raw identifiers.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref \
    return static struct trait true try type typeof unsafe unsized use virtual where while yield";

/// The name of a field, method or module.
pub(crate) fn snake(name: &str) -> String {
    identifier(name.to_snake_case(), "unnamed")
}

/// The name of a type or variant.
pub(crate) fn upper_camel(name: &str) -> String {
    identifier(name.to_upper_camel_case(), "Unnamed")
}

/// An identifier without its `r#`.
pub(crate) fn unraw(ident: &str) -> &str {
    ident.strip_prefix("r#").unwrap_or(ident)
}

fn identifier(name: String, if_empty: &str) -> String {
    match name.as_str() {
        "" => if_empty.into(),
        "self" | "Self" | "super" | "crate" | "extern" => name + "_",
        _ if name.starts_with(|c: char| c.is_ascii_digit()) => format!("_{name}"),
        _ if KEYWORDS.split(' ').any(|keyword| keyword == name) => format!("r#{name}"),
        _ => name,
    }
}

/// The names taken in one Rust scope.
///
/// Names that clash differ only in their trailing underscores. So for each stem this keeps which
/// counts of them are taken, and finding a free name takes one step for each underscore it gets.
#[derive(Default)]
pub(crate) struct Names(BTreeMap<String, Vec<bool>>);

/// `ident` without its `r#` and its trailing underscores, and the count of those.
fn stem(ident: &str) -> (&str, usize) {
    let stem = unraw(ident).trim_end_matches('_');
    (stem, unraw(ident).len() - stem.len())
}

impl Names {
    /// Takes `wanted`, with as many trailing underscores as make it free.
    pub fn claim(&mut self, wanted: String) -> String {
        let (stem, own) = stem(&wanted);
        let taken = self.0.entry(stem.into()).or_default();
        let more = taken.iter().skip(own).take_while(|taken| **taken).count();
        taken.resize(taken.len().max(own + more + 1), false);
        taken[own + more] = true;
        match more {
            0 => wanted,
            _ => format!("{}{}", unraw(&wanted), "_".repeat(more)),
        }
    }

    /// Takes a name for each of `schema_names`. Those that `convert` leaves as they are choose
    /// first, then the rest in alphabetical order, so that moving a declaration renames nothing.
    pub fn claim_all(
        &mut self,
        schema_names: &[&str],
        convert: impl Fn(&str) -> String,
    ) -> Vec<String> {
        let mut idents: Vec<_> = schema_names.iter().map(|name| convert(name)).collect();
        let mut order: Vec<_> = (0..idents.len()).collect();
        order.sort_by_key(|&at| (unraw(&idents[at]) != schema_names[at], schema_names[at]));
        for at in order {
            idents[at] = self.claim(idents[at].clone());
        }
        idents
    }

    pub fn contains(&self, ident: &str) -> bool {
        let (stem, underscores) = stem(ident);
        self.0.get(stem).and_then(|taken| taken.get(underscores)) == Some(&true)
    }
}

/// The Rust names of a struct's fields, and of one more for the unknown fields.
pub(crate) fn field_names(schema_names: &[&str]) -> (Vec<String>, String) {
    let mut names = Names::default();
    let fields = names.claim_all(schema_names, snake);
    (fields, names.claim("unknown_fields".into()))
}

/// The Rust name of each number of an enum. It comes from the first value with that number.
pub(crate) fn variant_names(enumeration: &Enum) -> BTreeMap<i32, String> {
    let mut seen = BTreeSet::new();
    let (numbers, schema_names): (Vec<_>, Vec<_>) = (enumeration.values.iter())
        .filter(|value| seen.insert(value.number))
        .map(|value| (value.number, value.item.name.as_str()))
        .unzip();
    let prefix = short_name(&enumeration.item.name).to_upper_camel_case();
    let idents = Names::default().claim_all(&schema_names, |name| {
        let name = name.to_upper_camel_case();
        let rest = name.strip_prefix(&prefix);
        let rest = rest.filter(|rest| rest.starts_with(|c: char| c.is_ascii_uppercase()));
        identifier(rest.unwrap_or(&name).into(), "Unnamed")
    });
    numbers.into_iter().zip(idents).collect()
}
