//! The names that the fields of a message have in JSON must differ.

use std::collections::HashMap;

use wireview::reflect::__internal::descriptor::json_name;

use super::Check;
use crate::built_in::model::{Feature, Id, Item};

const ALLOWS_CONFLICTS: u32 = 11;

impl Check<'_> {
    pub(super) fn json_names(&mut self) {
        if self.item.options.flag(ALLOWS_CONFLICTS) {
            return;
        }
        // The names that fields get by default must differ even where `json_name` replaces them.
        if self.item.features.has(Feature::STRICT_JSON) {
            self.json_clashes(false);
        }
        if self
            .pool
            .fields(self.id)
            .any(|(_, field)| field.json_name.is_some())
        {
            self.json_clashes(true);
        }
    }

    /// The option `(pb.enumvalue.json).string` must leave no doubt which number a string stands for.
    pub(super) fn json_names_of_values(&mut self) {
        fn custom(value: &Item) -> Option<&[u8]> {
            value.options.message(998)?.bytes(1)
        }
        let values = || self.pool.enum_values(self.id);
        if values().all(|(value, _)| custom(value).is_none()) {
            return;
        }
        let mut owners: HashMap<_, _> = values()
            .map(|(value, number)| (value.name.as_bytes(), (value, number)))
            .collect();
        let mut primaries = HashMap::new();
        for (value, number) in values() {
            let primary = *primaries.entry(number).or_insert(value);
            if custom(primary) != custom(value) {
                let fix = "give all the names of one number the same string";
                self.report
                    .add(value.at, "this alias has another string in JSON", fix)
                    .note_other(primary);
            }
            let Some(name) = custom(value) else { continue };
            let (text, owner) = (
                String::from_utf8_lossy(name),
                *owners.entry(name).or_insert((value, number)),
            );
            let problem = match text.trim_ascii().parse::<i32>() {
                _ if name.contains(&0) => "has a NUL character".into(),
                _ if owner.1 != number => format!("stands for `{}` too", owner.0.name),
                Ok(other) if other != number => format!("reads as the number {other}"),
                _ => continue,
            };
            let message = format!("the string of `{}` in JSON {problem}", value.name);
            self.report.add(value.at, &message, "choose another string");
        }
    }

    fn json_clashes(&mut self, with_custom_names: bool) {
        let is_strict = self.item.features.has(Feature::STRICT_JSON);
        let mut seen: HashMap<Vec<u8>, (Id, bool)> = HashMap::new();
        for (id, field) in self.pool.fields(self.id) {
            let item = &self.pool.items[id];
            let default = json_name(&item.name).into_bytes();
            let custom = field
                .json_name
                .as_ref()
                .filter(|custom| with_custom_names && custom.bytes != default);
            let name = custom.map_or(default, |custom| custom.bytes.clone());
            if let (Some(custom), [b'[', .., b']']) = (custom, &name[..]) {
                self.report.add(
                    custom.at,
                    "a JSON name in brackets stands for an extension",
                    "drop the brackets",
                );
                continue;
            }
            let Some(&(other, is_other_custom)) = seen.get(&name) else {
                seen.insert(name, (id, custom.is_some()));
                continue;
            };
            if is_strict || custom.is_some() && is_other_custom {
                let (other, name) = (&self.pool.items[other], String::from_utf8_lossy(&name));
                let message = format!(
                    "`{}` and `{}` are both `{name}` in JSON",
                    other.name, item.name
                );
                let fix = if with_custom_names {
                    "give one of them another `json_name`"
                } else {
                    "rename one of them"
                };
                self.report.add(item.at, &message, fix).note_other(other);
            }
        }
    }
}
