//! Extension declarations: an extension range may list the extensions that are to be in it.

use std::collections::HashSet;

use super::Check;
use crate::built_in::model::{Body, Field, Item, Type, Value, Values};

const DECLARATION: u32 = 2;
const VERIFICATION: u32 = 3;
/// The values of `verification`.
const VERIFIED: u64 = 0;
const UNVERIFIED: u64 = 1;

struct Declaration<'a> {
    number: i32,
    full_name: Option<&'a [u8]>,
    type_name: Option<&'a [u8]>,
    is_reserved: bool,
    is_repeated: bool,
}

fn declarations(range: &Item) -> impl Iterator<Item = Declaration<'_>> {
    let all = range
        .options
        .all(DECLARATION)
        .iter()
        .filter_map(Value::message);
    all.map(|values: &Values| Declaration {
        number: values.number(1).unwrap_or(0) as i32,
        full_name: values.bytes(2),
        type_name: values.bytes(3),
        is_reserved: values.flag(5),
        is_repeated: values.flag(6),
    })
}

impl Check<'_> {
    /// Checks the declarations in the ranges of a message.
    pub(super) fn declarations(&mut self, body: &Body) {
        let mut names = HashSet::new();
        for &(range, id) in &body.extension_ranges {
            let item = &self.pool.items[id];
            let mut places = item
                .written_options
                .iter()
                .filter(|option| option.sets("declaration"));
            let mut numbers = HashSet::new();
            for declaration in declarations(item) {
                let (problem, fix) = match (declaration.full_name, declaration.type_name) {
                    _ if item.options.number(VERIFICATION) == Some(UNVERIFIED) => (
                        "is in a range that is `UNVERIFIED`",
                        "remove `verification`",
                    ),
                    _ if !(range.first..=range.last).contains(&declaration.number) => (
                        "is outside its range",
                        "correct its number; ranges with declarations need a statement each",
                    ),
                    _ if !numbers.insert(declaration.number) => {
                        ("comes twice", "remove one of them")
                    }
                    (Some(name), Some(_)) if !names.insert(name) => {
                        ("has the name of another", "rename one of them")
                    }
                    (Some(name), Some(ty))
                        if !is_full_name(name) || !(is_full_name(ty) || is_scalar(ty)) =>
                    {
                        (
                            "has a name or a type that is not a full name",
                            "write it with its package and a dot in front",
                        )
                    }
                    (None, None) if !declaration.is_reserved => (
                        "has no `full_name` and no `type`",
                        "set both, or `reserved: true`",
                    ),
                    (Some(_), None) | (None, Some(_)) => {
                        ("has only one of `full_name` and `type`", "set both")
                    }
                    _ => {
                        places.next();
                        continue;
                    }
                };
                let at = places.next().map_or(range.at, |option| option.at());
                self.report.add(
                    at,
                    &format!("the declaration of {} {problem}", declaration.number),
                    fix,
                );
            }
        }
    }

    /// Checks an extension against what its range declares.
    pub(super) fn agrees_with_declaration(&mut self, field: &Field) {
        let pool = self.pool;
        let Some(range) = pool.range_of(self.id).map(|id| &pool.items[id]) else {
            return;
        };
        let full_name = |id| format!(".{}", pool.full_name(id));
        let (name, ty) = (
            full_name(self.id),
            field
                .type_name
                .target
                .map_or(field.type_name.name.clone(), full_name),
        );
        let differs = |declared: Option<&[u8]>, actual: &str| {
            declared.is_some_and(|declared| declared != actual.as_bytes())
        };
        let is_verified = declarations(range).next().is_some()
            || range.options.number(VERIFICATION) == Some(VERIFIED);
        let problem =
            match declarations(range).find(|declaration| declaration.number == field.number) {
                None if is_verified => "is not declared in its range",
                Some(declaration) if declaration.is_reserved => "is reserved in its range",
                Some(declaration) if differs(declaration.full_name, &name) => {
                    "is declared with another name"
                }
                Some(declaration) if differs(declaration.type_name, &ty) => {
                    "is declared with another type"
                }
                Some(declaration) if declaration.is_repeated != field.is_repeated() => {
                    "is declared with another label"
                }
                _ => return,
            };
        let (number, repeated) = (
            field.number,
            if field.is_repeated() {
                " repeated: true"
            } else {
                ""
            },
        );
        let fix = format!(
            r#"this one needs `declaration = {{ number: {number} full_name: "{name}" type: "{ty}"{repeated} }}`"#
        );
        let problem = self.report.add(
            field.number_at,
            &format!("the extension number {number} {problem}"),
            &fix,
        );
        problem.note(range.file, range.at, "the range is here");
    }
}

fn is_scalar(name: &[u8]) -> bool {
    name == b"enum" || Type::of_keyword(name).is_some_and(|ty| ty != Type::Group)
}

fn is_full_name(name: &[u8]) -> bool {
    let is_word = |word: &[u8]| {
        !word.is_empty()
            && word
                .iter()
                .all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
    };
    name.strip_prefix(b".")
        .is_some_and(|name| name.split(|&byte| byte == b'.').all(is_word))
}
