//! Whether an option may be used where it is, by what its own declaration says.

use super::{Encoded, MAX_DEPTH, Support, Target, merge};
use crate::built_in::model::{Feature, Id, Item, Pool, Setting, Type, Value, Values};
use crate::built_in::report::Report;

/// What errors call the values of `FieldOptions.OptionTargetType`.
const TARGETS: [&str; 10] = [
    "nothing",
    "a file",
    "an extension range",
    "a message",
    "a field",
    "a oneof",
    "an enum",
    "an enum value",
    "a service",
    "a method",
];

pub fn check(pool: &Pool, option: &Encoded, report: &mut Report) {
    let mut values = Values::default();
    if merge::merge(pool, option.message, &option.bytes, &mut values, MAX_DEPTH).is_ok() {
        let item = &pool.items[option.item];
        let mut usage = Usage {
            pool,
            item,
            at: item.written_options[option.position].at(),
            report,
        };
        usage.values(&values, pool.files[item.file].is_requested);
    }
}

struct Usage<'a> {
    pool: &'a Pool,
    /// What has the option.
    item: &'a Item,
    at: usize,
    report: &'a mut Report,
}

impl Usage<'_> {
    /// protoc checks targets only in the files that it is given, and not inside groups.
    fn values(&mut self, values: &Values, checks_targets: bool) {
        let pool = self.pool;
        for setting in &values.settings {
            let declaration = &pool.items[setting.field];
            let Some(field) = declaration.field() else {
                continue;
            };
            self.edition(declaration);
            if checks_targets {
                self.target(declaration);
            }
            for value in &setting.values {
                match (value, field.enumeration()) {
                    (Value::Message(inner), _) => {
                        self.values(inner, checks_targets && !pool.is_delimited(setting.field))
                    }
                    (Value::Number(bits), Some(enumeration)) => {
                        if let Some((value, _)) = pool
                            .enum_values(enumeration)
                            .find(|(_, number)| *number == *bits as i32)
                        {
                            self.edition(value);
                        }
                    }
                    (Value::Bytes(bytes), _) if field.ty == Type::String => {
                        self.text(declaration, bytes)
                    }
                    _ => {}
                }
            }
        }
    }

    fn edition(&mut self, declaration: &Item) {
        let edition = self.pool.files[self.item.file].edition;
        if let Some((problem, fix)) =
            Support::of(declaration).and_then(|support| support.refusal(edition))
        {
            self.report
                .add(self.at, &format!("`{}` {problem}", declaration.name), &fix);
        }
    }

    fn target(&mut self, field: &Item) {
        let targets = || field.options.all(19).iter().filter_map(Value::number);
        if targets().next().is_some()
            && !targets().any(|target| target == Target::of(&self.item.kind).number)
        {
            let allowed: Vec<&str> = targets()
                .filter_map(|target| TARGETS.get(target as usize).copied())
                .collect();
            let message = format!(
                "`{}` cannot be set on {}",
                field.name,
                self.item.kind.noun()
            );
            self.report.add(
                self.at,
                &message,
                &format!("set it on {}", allowed.join(" or ")),
            );
        }
    }

    fn text(&mut self, field: &Item, bytes: &[u8]) {
        let is_checked = field.features.has(Feature::VERIFY_UTF8)
            && self.pool.files[self.item.file].is_requested;
        if is_checked && std::str::from_utf8(bytes).is_err() {
            let message = format!("the value of `{}` is not UTF-8", field.name);
            self.report.add(
                self.at,
                &message,
                "mend the string, or declare the field as `bytes`",
            );
        }
    }
}

/// Checks that the message which `option` sets a part of is whole among all the `values` of its item.
pub fn check_required(pool: &Pool, option: &Encoded, values: &Values, report: &mut Report) {
    let Ok(position) = values.position(option.steps[0]) else {
        return;
    };
    if let Some(missing) = missing_field(pool, &values.settings[position]) {
        let at = pool.items[option.item].written_options[option.position].at();
        let message = format!(
            "this option lacks the required field `{}`",
            pool.full_name(missing)
        );
        report.add(at, &message, "set that field too");
    }
}

fn missing_field(pool: &Pool, setting: &Setting) -> Option<Id> {
    let message = pool.items[setting.field].field()?.message()?;
    setting
        .values
        .iter()
        .filter_map(Value::message)
        .find_map(|values| {
            let mut fields = pool.fields(message);
            let own = fields.find(|(id, field)| {
                pool.is_required(*id) && values.all(field.number as u32).is_empty()
            });
            own.map(|(id, _)| id).or_else(|| {
                values
                    .settings
                    .iter()
                    .find_map(|inner| missing_field(pool, inner))
            })
        })
}
