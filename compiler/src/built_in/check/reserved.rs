//! Ranges of numbers and reserved names, in messages and in enums.

use std::collections::HashMap;

use super::Check;
use crate::built_in::model::{Body, Kind, Range};
use crate::built_in::suggest::free_number;

const MAX_NAME: usize = 65_535;

impl Check<'_> {
    pub(super) fn reserved(&mut self, body: &Body) {
        let mut ranges = body.extension_ranges.clone();
        ranges.extend(body.reserved.iter().map(|range| (*range, self.id)));
        Range::sort(&mut ranges);
        let mut furthest: Option<Range> = None;
        for &(range, _) in &ranges {
            match furthest {
                _ if range.first > range.last => {
                    _ = self.report.add(
                        range.at,
                        "this range ends before it starts",
                        "put the lower number first",
                    )
                }
                Some(other) if range.first <= other.last => {
                    let message = format!("two ranges hold the number {}", range.first);
                    let problem =
                        self.report
                            .add(range.at.max(other.at), &message, "narrow one of them");
                    problem.note(
                        self.item.file,
                        range.at.min(other.at),
                        "the other one is here",
                    );
                }
                _ => {}
            }
            furthest = furthest
                .filter(|other| other.last > range.last)
                .or(Some(range));
        }

        let mut names: HashMap<&[u8], usize> = HashMap::new();
        for name in &body.reserved_names {
            if name.bytes.len() > MAX_NAME {
                self.report.add(
                    name.at,
                    &format!("this name has more than {MAX_NAME} bytes"),
                    "shorten it",
                );
            } else if let Some(other) = names.insert(&name.bytes, name.at) {
                let problem =
                    self.report
                        .add(name.at, "this name is reserved twice", "remove one of them");
                problem.note(self.item.file, other, "the other one is here");
            }
        }

        for (_, child) in self.pool.children(self.id) {
            let (number, number_at) = match &child.kind {
                Kind::Field(field) if field.extendee.is_none() => (field.number, field.number_at),
                Kind::EnumValue { number, number_at } => (*number, *number_at),
                _ => continue,
            };
            if let Some(&reserved) = names.get(child.name.as_bytes()) {
                let message = format!("the name `{}` is reserved", child.name);
                self.report
                    .add(child.at, &message, "choose another name")
                    .note(child.file, reserved, "it is reserved here");
            }
            if let Some((range, holder)) = Range::find(&ranges, number) {
                let purpose = if holder == self.id {
                    "reserved"
                } else {
                    "kept for extensions"
                };
                let fix = match self.item.is_message() {
                    true => free_number(self.pool, self.id, self.report),
                    false => "choose another number".into(),
                };
                let message = format!("the number {number} of `{}` is {purpose}", child.name);
                self.report.add(number_at, &message, &fix).note(
                    child.file,
                    range.at,
                    "this range holds it",
                );
            }
        }
    }
}
