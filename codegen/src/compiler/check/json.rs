//! The names that the fields of a message have in JSON must differ.

use std::collections::HashMap;

use wireview::descriptor::json_name;

use super::Check;
use crate::compiler::model::{Feature, Id};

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
