//! Rules for enums.

use std::collections::HashMap;

use super::Check;
use crate::built_in::model::{Body, Edition, Feature, Id, Kind};
use crate::built_in::options::Support;

const ALLOW_ALIAS: u32 = 2;
const ALLOWS_CONFLICTS: u32 = 6;

impl Check<'_> {
    pub(super) fn enumeration(&mut self, body: &Body) {
        self.reserved(body);
        self.export(body);
        self.json_names_of_values();
        let options = &self.item.options;
        let allows_conflicts =
            options.flag(ALLOWS_CONFLICTS) && self.pool.edition(self.id) == Edition::Proto2;
        let (mut numbers, mut names) = (HashMap::<i32, Id>::new(), HashMap::<String, Id>::new());
        let mut has_alias = false;
        for (id, value) in self.pool.children(self.id) {
            let Kind::EnumValue { number, number_at } = value.kind else {
                continue;
            };
            if numbers.is_empty() && number != 0 && !self.item.features.has(Feature::CLOSED) {
                let fix = "start with a value such as `UNSPECIFIED = 0`, which is the default";
                self.report
                    .add(number_at, "the first value of an open enum must be 0", fix);
            }
            let first = *numbers.entry(number).or_insert(id);
            has_alias |= first != id;
            if first != id && !options.flag(ALLOW_ALIAS) {
                let other = &self.pool.items[first];
                let message = format!("the number {number} is already used by `{}`", other.name);
                let fix = "choose another number, or add `option allow_alias = true;`";
                self.report.add(number_at, &message, fix).note_other(other);
            }
            let other = &self.pool.items[*names
                .entry(essence(&self.item.name, &value.name))
                .or_insert(id)];
            if other.enum_number() != Some(number) && !allows_conflicts {
                let message = format!(
                    "`{}` and `{}` differ only in case or in the enum's name before them",
                    other.name, value.name
                );
                self.report
                    .add(value.at, &message, "rename one of them")
                    .note_other(other);
            }
        }
        if numbers.is_empty() {
            self.report.add(
                self.item.at,
                "this enum has no value",
                "add one, as in `UNSPECIFIED = 0;`",
            );
        }
        match options.number(ALLOW_ALIAS) {
            Some(0) => self.at_option(
                &["allow_alias"],
                "`allow_alias = false` has no effect",
                "remove the option",
            ),
            Some(_) if !has_alias => self.at_option(
                &["allow_alias"],
                "no two values share a number",
                "remove the option",
            ),
            _ => {}
        }
    }

    /// Checks the option `feature_support` of a field or an enum value.
    pub(super) fn support(&mut self) {
        let Some(support) = Support::of(self.item) else {
            return;
        };
        let mut found = support.contradiction().map(|problem| (self.item, problem));
        if let Some(enumeration) = self.item.field().and_then(|field| field.enumeration()) {
            let mut values = self.pool.enum_values(enumeration);
            found = found.or_else(|| {
                values.find_map(|(value, _)| {
                    Some((value, Support::of(value)?.contradiction_in(support)?))
                })
            });
        }
        if let Some((item, problem)) = found {
            let fix = "give editions in the order introduced, deprecated, removed, and the last two with their messages";
            self.at_option(
                &["feature_support"],
                &format!("`{}` {problem}", item.name),
                fix,
            );
        }
    }
}

/// What some generators make of a value's name: `COLOR_DARK_RED` in `Color` becomes `DarkRed`.
fn essence(enumeration: &str, value: &str) -> String {
    let mut rest = Some(value);
    for letter in enumeration.chars().filter(|&letter| letter != '_') {
        let is_letter = |c: char| c.eq_ignore_ascii_case(&letter);
        rest = rest.and_then(|rest| rest.trim_start_matches('_').strip_prefix(is_letter));
    }
    let rest = rest
        .map(|rest| rest.trim_start_matches('_'))
        .filter(|rest| !rest.is_empty());
    wireview::reflect::__internal::descriptor::json_name(&format!(
        "_{}",
        rest.unwrap_or(value).to_ascii_lowercase()
    ))
}
