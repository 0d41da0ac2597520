//! Finds the fields that the name of an option leads through.

use super::{Interpreter, MAX_DEPTH};
use crate::built_in::link::Wanted;
use crate::built_in::model::{Id, MAX_NUMBER, NamePart, WrittenOption};
use crate::built_in::suggest::Nearest;

impl Interpreter<'_> {
    /// One field for each part of the name of `option`, which `item` has. The first is a field of
    /// `message`.
    pub(super) fn fields_of_name(
        &mut self,
        item: Id,
        mut message: Id,
        option: &WrittenOption,
    ) -> Option<Vec<Id>> {
        let pool = self.pool;
        if option.name.len() > MAX_DEPTH + 1 {
            self.too_deep(option);
            return None;
        }
        let mut fields = Vec::new();
        for (position, part) in option.name.iter().enumerate() {
            let id = match part.is_extension {
                true => self.extension(item, message, part)?,
                false => self.own_field(item, message, part, position == 0)?,
            };
            let field = pool.items[id].field()?;
            let (problem, fix) =
                if option.sets("features") && pool.items[id].file == self.visible.file {
                    (
                        "is a feature of this same file",
                        "declare it in a file of its own, and import that",
                    )
                } else if !(1..=MAX_NUMBER).contains(&field.number) {
                    (
                        "has a number that no option can have",
                        "give it the number of an ordinary field",
                    )
                } else if position + 1 == option.name.len() {
                    fields.push(id);
                    break;
                } else if field.is_repeated() && field.ty.is_message() {
                    (
                        "is repeated, so its fields cannot be set one by one",
                        "give it a whole value, as in `= { name: 1 }`",
                    )
                } else if field.ty.is_message() {
                    fields.push(id);
                    message = field.message()?;
                    continue;
                } else {
                    (
                        "is not a message, so it has no fields",
                        "end the option's name here",
                    )
                };
            self.report
                .add(part.at, &format!("`{}` {problem}", part.name), fix);
            return None;
        }
        Some(fields)
    }

    fn extension(&mut self, item: Id, message: Id, part: &NamePart) -> Option<Id> {
        let (pool, scope) = (self.pool, self.pool.items[item].scope);
        let found = self.visible.require(
            pool,
            scope,
            &part.name,
            part.at,
            Wanted::Extension,
            self.report,
        )?;
        let owner = pool.owner(found)?;
        if owner == message {
            return Some(found);
        }
        let (owner, message) = (pool.full_name(owner), pool.full_name(message));
        let problem = format!("`{}` belongs to `{owner}`, not to `{message}`", part.name);
        let fix = "move the option to the kind of declaration that it is for, or give its full name after a dot";
        self.report.add(part.at, &problem, fix).note(
            pool.items[found].file,
            pool.items[found].at,
            "it is declared here",
        );
        None
    }

    fn own_field(&mut self, item: Id, message: Id, part: &NamePart, is_first: bool) -> Option<Id> {
        let (pool, name) = (self.pool, &part.name);
        let is_own = |&id: &Id| {
            pool.items[id]
                .field()
                .is_some_and(|field| field.extendee.is_none())
        };
        let found = pool.member(message, name).filter(is_own);
        if found.is_some() && !(is_first && name == "uninterpreted_option") {
            return found;
        }
        let mut nearest = Nearest::to(name);
        pool.fields(message)
            .for_each(|(id, _)| nearest.offer(&pool.items[id].name));
        let extension = self
            .visible
            .find(pool, pool.items[item].scope, name, Wanted::Extension)
            .ok();
        let fix = match extension.and_then(|id| pool.owner(id)) == Some(message) {
            true => format!("write `({name})`, as it is an extension"),
            false => nearest.question().unwrap_or_else(|| {
                "check its spelling; the name of an extension stands in parentheses".into()
            }),
        };
        let problem = match is_first {
            true => format!(
                "{} has no standard option `{name}`",
                pool.items[item].kind.noun()
            ),
            false => format!("`{}` has no field `{name}`", pool.full_name(message)),
        };
        self.report.add(part.at, &problem, &fix);
        None
    }
}
