//! The feature `enforce_naming_style`, which is on from edition 2024.

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

use super::Check;
use crate::built_in::model::{Feature, Kind};

/// The name of a style, its test, and what turns a name into it.
type Style = (&'static str, fn(&str) -> bool, fn(&str) -> String);

const WAY_OUT: &str = "set `features.enforce_naming_style = STYLE_LEGACY`";

impl Check<'_> {
    pub(super) fn style(&mut self) {
        let (item, name) = (self.item, self.item.name.as_str());
        if item.features.has(Feature::ANY_STYLE) || name.is_empty() {
            return;
        }
        let (style, fits, mended): Style = match item.kind {
            Kind::File => ("lower_snake_case", is_lower_snake, |name| {
                name.to_ascii_lowercase()
            }),
            Kind::Field(_) | Kind::Oneof => {
                ("lower_snake_case", is_lower_snake, str::to_snake_case)
            }
            Kind::EnumValue { .. } => (
                "UPPER_SNAKE_CASE",
                is_upper_snake,
                str::to_shouty_snake_case,
            ),
            _ => ("TitleCase", is_title, str::to_upper_camel_case),
        };
        if !fits(name) {
            let fix = match mended(name) {
                mended if fits(&mended) => format!("write `{mended}`, or {WAY_OUT}"),
                _ => format!("start with a letter and put a letter after each `_`, or {WAY_OUT}"),
            };
            self.report
                .add(item.at, &format!("`{name}` is not in {style}"), &fix);
        }
        if item.features.has(Feature::STYLE_2026)
            && matches!(item.kind, Kind::Field(_) | Kind::Oneof)
            && self.collides()
        {
            let message = format!("`{name}` can collide with a name in generated code");
            self.report.add(
                item.at,
                &message,
                "rename it, or set `features.enforce_naming_style = STYLE2024`",
            );
        }
    }

    /// Whether generators give the name of this field or oneof to an accessor, as in `has_id`.
    fn collides(&self) -> bool {
        let (pool, name) = (self.pool, self.item.name.as_str());
        let message = pool.owner(self.id).unwrap_or(self.item.parent);
        let is_taken = |stem: Option<&str>| {
            let other = stem
                .and_then(|stem| pool.member(message, stem))
                .map(|id| &pool.items[id]);
            other.is_some_and(|other| {
                matches!(other.kind, Kind::Oneof)
                    || other.field().is_some_and(|field| field.extendee.is_none())
            })
        };
        name == "descriptor"
            || is_taken(name.strip_suffix("_value"))
            || ["has_", "get_", "set_", "clear_"]
                .iter()
                .any(|prefix| is_taken(name.strip_prefix(prefix)))
    }
}

fn is_title(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_uppercase()) && !name.contains('_')
}

fn is_lower_snake(name: &str) -> bool {
    is_snake(name) && !name.bytes().any(|byte| byte.is_ascii_uppercase())
}

fn is_upper_snake(name: &str) -> bool {
    is_snake(name) && !name.bytes().any(|byte| byte.is_ascii_lowercase())
}

fn is_snake(name: &str) -> bool {
    name.split('_')
        .all(|word| word.starts_with(|c: char| c.is_ascii_alphabetic()))
}
