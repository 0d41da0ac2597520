//! The rules that need types, options or features.

mod declaration;
mod enumeration;
mod features;
mod field;
mod file;
mod json;
mod message;
mod reserved;
mod size;
mod style;

use super::model::{FileId, Id, Item, Kind, Pool};
use super::report::Report;

/// The item that is being checked.
struct Check<'a> {
    pool: &'a Pool,
    id: Id,
    item: &'a Item,
    report: &'a mut Report,
}

pub fn file(pool: &Pool, file: FileId, report: &mut Report) {
    for id in pool.files[file].items.clone() {
        let item = &pool.items[id];
        let mut check = Check {
            pool,
            id,
            item,
            report,
        };
        match &item.kind {
            Kind::File => check.file(),
            Kind::Message(body) => check.message(body),
            Kind::Field(field) => check.field(field),
            Kind::Enum(body) => check.enumeration(body),
            Kind::EnumValue { .. } => check.support(),
            Kind::Service => check.service(),
            Kind::Package | Kind::Oneof | Kind::ExtensionRange(_) | Kind::Method(_) => {}
        }
        check.style();
        check.size();
    }
}

impl Check<'_> {
    /// Reports a mistake at the standard option whose name starts with `names`.
    fn at_option(&mut self, names: &[&str], message: &str, fix: &str) {
        self.report.add(self.item.option_at(names), message, fix);
    }

    /// Whether the file of `id` has `optimize_for = LITE_RUNTIME`.
    fn is_lite(&self, id: Id) -> bool {
        let root = self.pool.files[self.pool.items[id].file].root();
        self.pool.items[root].options.number(9) == Some(3)
    }
}
