//! The user's extra attributes, without the derives that a type has already.
//!
//! `#[derive(Eq, Hash)]` on everything also lands on enums, which have both, and Rust refuses a
//! trait that is derived twice. An attribute that repeats nothing is kept letter for letter.

use std::collections::BTreeSet;

use super::syntax::Attribute;

/// `ours` names the traits that the generator implements for the type.
pub(super) fn without_repeats<'a>(
    ours: impl IntoIterator<Item = &'a str>,
    mut attributes: Vec<String>,
) -> Vec<Attribute> {
    let mut derived: BTreeSet<_> = ours.into_iter().map(canonical).collect();
    // A derive under `cfg_attr` gives way to one without a condition, even to a later one.
    for conditional in [false, true] {
        for text in &mut attributes {
            *text = in_each_attribute(text, |meta| match conditional {
                false => filter_derive(meta, |name| derived.insert(canonical(name))),
                true => filter_conditional(meta, &derived),
            });
        }
    }
    attributes.retain(|text| text.trim() != "#[derive()]");
    attributes.into_iter().map(Attribute::Verbatim).collect()
}

/// One spelling for `Hash`, `std::hash::Hash` and `::core::hash::Hash`.
fn canonical(path: &str) -> String {
    let path = path.replace(char::is_whitespace, "");
    let path = path.trim_start_matches("::");
    match (path.split_once("::"), path.rsplit_once("::")) {
        (Some(("std" | "core" | "wireview", _)), Some((_, name))) => name.into(),
        _ => path.into(),
    }
}

/// Replaces the `meta` of each `#[meta]` in `text`.
fn in_each_attribute(text: &str, mut change: impl FnMut(&str) -> String) -> String {
    let parts = split_outside_brackets(text, '#').map(|part| {
        match (
            part.trim_start().strip_prefix('['),
            part.find('['),
            part.rfind(']'),
        ) {
            (Some(_), Some(open), Some(close)) => {
                let meta = change(&part[open + 1..close]);
                format!("{}{meta}{}", &part[..=open], &part[close..])
            }
            _ => part.into(),
        }
    });
    parts.collect::<Vec<_>>().join("#")
}

/// If `meta` is `derive(..)`, leaves out the names that `keep` refuses.
fn filter_derive(meta: &str, mut keep: impl FnMut(&str) -> bool) -> String {
    let Some(list) = arguments(meta, "derive") else {
        return meta.into();
    };
    let names = list
        .split(',')
        .map(str::trim)
        .filter(|name| !name.is_empty());
    let (kept, dropped): (Vec<_>, Vec<_>) = names.partition(|name| keep(name));
    match dropped.is_empty() {
        true => meta.into(),
        false => meta.replacen(&format!("({list})"), &format!("({})", kept.join(", ")), 1),
    }
}

/// If `meta` is `cfg_attr(..)`, leaves `derived` out of the derives in it.
fn filter_conditional(meta: &str, derived: &BTreeSet<String>) -> String {
    let Some(list) = arguments(meta, "cfg_attr") else {
        return meta.into();
    };
    let parts = split_outside_brackets(list, ',').map(|part| {
        let part = filter_derive(part, |name| !derived.contains(&canonical(name)));
        filter_conditional(&part, derived)
    });
    meta.replacen(list, &parts.collect::<Vec<_>>().join(","), 1)
}

/// What stands in the brackets, if `meta` is `name(..)`.
fn arguments<'a>(meta: &'a str, name: &str) -> Option<&'a str> {
    let rest = meta.trim().strip_prefix(name)?.trim_start();
    rest.strip_prefix('(')?.strip_suffix(')')
}

/// Splits at each `separator` that is in no brackets and no string.
fn split_outside_brackets(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut depth, mut in_string, mut is_escaped) = (0_usize, false, false);
    text.split(move |c| {
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '"' => in_string = !in_string,
            '(' | '[' | '{' if !in_string => depth += 1,
            ')' | ']' | '}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == separator && depth == 0 && !in_string
    })
}
