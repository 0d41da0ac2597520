//! Rules for a file as a whole: its imports and its options.

use std::collections::{HashMap, HashSet};

use super::Check;
use crate::built_in::model::{Feature, FileId, Id, ImportKind};

const JAVA_STRING_CHECK_UTF8: u32 = 27;
const GENERIC_SERVICES: [u32; 2] = [16, 17];
const DEBUG_REDACT: u32 = 3;

impl Check<'_> {
    pub(super) fn file(&mut self) {
        let file = &self.pool.files[self.item.file];
        let mut seen: HashMap<&[u8], usize> = HashMap::new();
        for import in &file.imports {
            let name = &import.name;
            if let Some(other) = seen.insert(name.as_bytes(), import.at) {
                let problem = self.report.add(
                    import.at,
                    &format!("`{name}` is imported twice"),
                    "remove this import",
                );
                problem.note(self.item.file, other, "the other one is here");
            }
            let Some(imported) = import.file else {
                continue;
            };
            if import.kind != ImportKind::Option {
                if self.is_lite(self.pool.files[imported].root()) && !self.is_lite(self.id) {
                    let message = format!("`{name}` is for the lite runtime, and this file is not");
                    self.report.add(
                        import.at,
                        &message,
                        "give both files `optimize_for = LITE_RUNTIME`, or neither",
                    );
                }
            } else if file.is_requested && self.can_redact(imported) {
                let message = format!(
                    "`{name}` has an option marked `debug_redact`, which programs must be able to see"
                );
                self.report.add(import.at, &message, "use a plain `import`");
            }
        }
        if self.item.features.has(Feature::REQUIRED) {
            let message = "a whole file cannot be `LEGACY_REQUIRED`";
            self.at_option(
                &["features", "field_presence"],
                message,
                "set it on each field that needs it",
            );
        }
        if file.edition.has_features() && self.item.options.flag(JAVA_STRING_CHECK_UTF8) {
            let message = "editions have no option `java_string_check_utf8`";
            self.at_option(
                &["java_string_check_utf8"],
                message,
                "set `features.(pb.java).utf8_validation`",
            );
        }
    }

    /// Whether an extension in `file` can hold an enum that has a value with `debug_redact`.
    fn can_redact(&self, file: FileId) -> bool {
        let pool = self.pool;
        let is_extension = |&id: &Id| {
            pool.items[id]
                .field()
                .is_some_and(|field| field.extendee.is_some())
        };
        let mut pending: Vec<Id> = pool.files[file]
            .items
            .clone()
            .filter(is_extension)
            .collect();
        let mut seen = HashSet::new();
        while let Some(id) = pending.pop() {
            let target = pool.items[id]
                .field()
                .and_then(|field| field.type_name.target);
            let Some(target) = target.filter(|&target| seen.insert(target)) else {
                continue;
            };
            if pool
                .enum_values(target)
                .any(|(value, _)| value.options.flag(DEBUG_REDACT))
            {
                return true;
            }
            pending.extend(pool.fields(target).map(|(id, _)| id));
        }
        false
    }

    pub(super) fn service(&mut self) {
        let options = &self.pool.items[self.item.parent].options;
        if self.is_lite(self.id) && GENERIC_SERVICES.iter().any(|&number| options.flag(number)) {
            let fix = "remove the options `cc_generic_services` and `java_generic_services`";
            self.report.add(
                self.item.at,
                "the lite runtime has no generic services",
                fix,
            );
        }
    }
}
