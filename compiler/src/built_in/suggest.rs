//! Guesses at what the author of a mistake meant.

use super::model::{Id, MAX_NUMBER, Pool, Range, SET_ASIDE};
use super::report::Report;

/// Advice that names the lowest number that a new field of `message` could take.
pub fn free_number(pool: &Pool, message: Id, report: &Report) -> String {
    let Some(body) = pool.items[message].body().filter(|_| !report.is_full()) else {
        return String::new();
    };
    let range = |first, last| (Range { first, last, at: 0 }, message);
    let mut taken = body.extension_ranges.clone();
    taken.push(range(*SET_ASIDE.start(), *SET_ASIDE.end()));
    body.reserved
        .iter()
        .for_each(|reserved| taken.push((*reserved, message)));
    pool.fields(message)
        .for_each(|(_, field)| taken.push(range(field.number, field.number)));
    Range::sort(&mut taken);
    let mut free = 1;
    for (range, _) in taken {
        if range.first <= free {
            free = free.max(range.last.saturating_add(1));
        }
    }
    match free <= MAX_NUMBER {
        true => format!("the number {free} is free"),
        false => "no number is free, so narrow a range".into(),
    }
}

/// Advice for one who wrote `word` and meant a value of `enumeration`.
pub fn value_of_enum(pool: &Pool, enumeration: Id, word: &str) -> String {
    const MOST_LISTED: usize = 8;
    let (mut nearest, mut names) = (Nearest::to(word), Vec::new());
    for (value, _) in pool.enum_values(enumeration) {
        nearest.offer(&value.name);
        names.push(value.name.as_str());
    }
    if names.len() > MOST_LISTED {
        names.truncate(MOST_LISTED);
        names.push("and so on");
    }
    nearest
        .question()
        .unwrap_or_else(|| format!("write one of {}, without quotes", names.join(", ")))
}

/// Keeps, of the names that it is offered, the one most likely to have been meant.
pub struct Nearest<'a> {
    wanted: &'a str,
    best: Option<(usize, &'a str)>,
}

impl<'a> Nearest<'a> {
    pub fn to(wanted: &'a str) -> Self {
        Self { wanted, best: None }
    }

    pub fn offer(&mut self, name: &'a str) {
        let most = self.wanted.len().div_ceil(3).min(4);
        if name.len().abs_diff(self.wanted.len()) <= most
            && name.len() <= 100
            && name != self.wanted
        {
            let edits = strsim::osa_distance(
                &name.to_ascii_lowercase(),
                &self.wanted.to_ascii_lowercase(),
            );
            let candidate = (edits, name);
            if candidate.0 <= most
                && candidate.0 < name.len()
                && self.best.is_none_or(|best| candidate < best)
            {
                self.best = Some(candidate);
            }
        }
    }

    /// A question that offers the best name, if any is near.
    pub fn question(&self) -> Option<String> {
        self.best.map(|(_, name)| format!("did you mean `{name}`?"))
    }
}
