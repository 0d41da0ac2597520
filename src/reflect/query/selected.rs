//! From the text of a selection to what a query keeps, and a description of that.

use alloc::{format, string::String, vec::Vec};

use super::Query;
use super::outer::NamedPath;
use super::select::Selection;
use crate::reflect::path::{Pick, Scanner, Step};
use crate::reflect::{Error, Field, Label};

/// One thing that a [`Query`] selects: a field, or a path that starts with a dot or has a name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Selected<'s> {
    /// The field's name. That of a path is what follows `AS`, or else the path without its dot.
    pub name: String,
    /// The field, or the one that describes the values of the path.
    pub field: Field<'s>,
    /// The field's label. A path through a list is a list too, and one that may lead to nothing is optional.
    pub label: Label,
    /// For a path, its position among the [`NamedValues`](super::NamedValues) of a record.
    pub named_index: Option<usize>,
    /// Whether it is one element of a list, or one key of a map. A field comes once for each of those.
    pub picks: bool,
    /// What is selected of the field's messages, or of a map's values. With no parts they are whole.
    pub parts: Vec<Self>,
}

impl<'s> Query<'s> {
    /// What it selects, in the order in which that was first named. It is empty if records stay whole.
    ///
    /// ```
    #[doc = include_str!("../example.md")]
    /// let query = wireview::reflect::Query::new(user_type).each("scores")?.select("value, .id AS user")?;
    /// let names: Vec<_> = query.selected().into_iter().map(|selected| selected.name).collect();
    /// assert_eq!(names, ["value", "user"]);
    /// # Ok::<(), wireview::reflect::Error>(())
    /// ```
    pub fn selected(&self) -> Vec<Selected<'s>> {
        let mut all = ranked(&self.selection);
        all.extend(self.outer.paths.iter().enumerate().map(|(nth, path)| {
            let (field, label) = path.shape();
            let selected = Selected {
                name: path.name.clone(),
                field,
                label,
                named_index: Some(nth),
                picks: false,
                parts: Vec::new(),
            };
            (path.rank, selected)
        }));
        in_order(all)
    }

    /// Adds the paths in `text`, which commas separate.
    pub(super) fn add_paths(&mut self, text: &str) -> Result<(), Error> {
        let mut scanner = Scanner::new("selection", text);
        let mut has_more = scanner.skip_spaces();
        while has_more {
            scanner.skip_spaces();
            let start = scanner;
            self.add_path(&mut scanner)?;
            self.refuse_namesakes(&start)?;
            self.selected_paths += 1;
            has_more = scanner.skip_spaces();
            if has_more {
                scanner.expect(",")?;
            }
        }
        Ok(())
    }

    fn add_path(&mut self, scanner: &mut Scanner<'_>) -> Result<(), Error> {
        let (rank, start, text) = (self.selected_paths, scanner.position, scanner.rest());
        if scanner.eat("*") {
            let mut all = self
                .record_type
                .fields()
                .map(|field| Step::whole(field, start));
            return all.try_for_each(|step| self.selection.add(&[step], rank, scanner));
        }
        let (level, steps) = self.origin().path(scanner)?;
        let written = text[..scanner.position - start].strip_prefix('.');
        let Some(name) = alias(scanner)?.or(written.map(Into::into)) else {
            return self.selection.add(&steps, rank, scanner);
        };
        if let [through @ .., last] = &steps[..] {
            if last.is_whole_map() && through.iter().any(Step::leads_to_many) {
                let problem = "the path leads to many maps: pick a key, or end it at their list";
                return Err(scanner.mistake(last.position, problem));
            }
        }
        let path = NamedPath {
            name,
            level,
            steps,
            rank,
        };
        self.outer.paths.push(path.into());
        Ok(())
    }

    /// Fails if the path that was added at `start` has the name of another.
    fn refuse_namesakes(&self, start: &Scanner<'_>) -> Result<(), Error> {
        let paths = &self.outer.paths;
        let is_taken = |name: &str| {
            let field = self.record_type.field(name);
            let mut own = self.selection.parts.iter();
            field.is_some_and(|field| own.any(|(step, _)| step.field == field))
        };
        let last = paths.split_last();
        let twice = last.filter(|(last, others)| others.iter().any(|path| path.name == last.name));
        match (twice.map(|(last, _)| last)).or(paths.iter().find(|path| is_taken(&path.name))) {
            Some(path) => Err(start.mistake(
                start.position,
                format!(
                    "two values would be named {:?}; rename one, as in `.id AS order_id`",
                    path.name
                ),
            )),
            None => Ok(()),
        }
    }
}

/// The name after `AS`, if that follows.
fn alias(scanner: &mut Scanner<'_>) -> Result<Option<String>, Error> {
    let mut ahead = *scanner;
    if !(ahead.skip_spaces() && ahead.name().eq_ignore_ascii_case("as")) {
        return Ok(None);
    }
    ahead.skip_spaces();
    *scanner = ahead;
    let is_bare = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
    let name = scanner.literal(is_bare)?;
    match name.text() {
        "" => Err(ahead.expected("a name")),
        name => Ok(Some(name.into())),
    }
}

fn ranked<'s>(selection: &Selection<'s>) -> Vec<(usize, Selected<'s>)> {
    let describe = |(step, inner): &(Step<'s>, Selection<'s>)| {
        let selected = Selected {
            name: step.field.name().into(),
            field: step.field,
            label: step.field.label(),
            named_index: None,
            picks: step.pick != Pick::Whole,
            parts: in_order(ranked(inner)),
        };
        (inner.rank, selected)
    };
    selection.parts.iter().map(describe).collect()
}

fn in_order(mut ranked: Vec<(usize, Selected<'_>)>) -> Vec<Selected<'_>> {
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, selected)| selected).collect()
}
