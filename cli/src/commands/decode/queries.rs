//! `--each`, `--where` and `--select`, compiled for each type of message that they meet.

use std::collections::HashMap;
use std::sync::OnceLock;

use wireview::json;
use wireview::reflect::{self, MessageType, Query};
use wireview_input::failure::{Failure, Result};
use wireview_input::schema::Chosen;

use crate::args::Decode;

/// A query, and how to print its records as JSON.
type Compiled<'s> = (Query<'s>, json::Options);

pub enum Queries<'s> {
    /// For the type that the arguments name.
    One(Box<Compiled<'s>>),
    /// Envelopes may name any type of the schema.
    ByName(
        &'s Decode,
        json::Options,
        HashMap<&'s str, OnceLock<Result<Compiled<'s>>>>,
    ),
}

impl<'s> Queries<'s> {
    pub fn new(args: &'s Decode, is_terminal: bool, chosen: Option<&'s Chosen>) -> Result<Self> {
        let is_one = !args.data.format.form().is_stream()
            && args.question.each.is_none()
            && args.more.is_empty();
        let indent = if args.pretty || (is_terminal && is_one) {
            2
        } else {
            0
        };
        let json = (args
            .json
            .options()
            .with_limits(args.data.limits.of_parser()))
        .with_indent(indent);
        if let Some(ty) = chosen.and_then(Chosen::named_type) {
            return Ok(Self::One(Box::new(compile(args, &json, ty)?)));
        }
        let types = chosen
            .into_iter()
            .flat_map(|chosen| chosen.schema().messages());
        Ok(Self::ByName(
            args,
            json,
            types.map(|ty| (ty.name(), OnceLock::new())).collect(),
        ))
    }

    pub fn get(&self, ty: MessageType<'s>) -> Result<&Compiled<'s>> {
        match self {
            Self::One(query) => Ok(query),
            Self::ByName(args, json, queries) => {
                let compiled = queries[ty.name()].get_or_init(|| compile(args, json, ty));
                compiled.as_ref().map_err(Failure::clone)
            }
        }
    }
}

fn compile<'s>(args: &Decode, json: &json::Options, ty: MessageType<'s>) -> Result<Compiled<'s>> {
    let (question, mut query) = (&args.question, Query::new(ty));
    if let Some(path) = &question.each {
        query = query.each(path).map_err(|error| mistake(&error, path))?;
    }
    if let Some(needle) = &args.contains {
        query = query.containing(needle);
    }
    for filter in &question.filters {
        query = query
            .filter(filter)
            .map_err(|error| mistake(&error, filter))?;
    }
    for paths in &question.select {
        query = query
            .select(paths)
            .map_err(|error| mistake(&error, paths))?;
    }
    if args.text && has_named_paths(&query) {
        let problem = "text format has no place for a path that starts with a dot or has a name";
        return Err(Failure::setup(problem).hint("leave out --text"));
    }
    let json = json.clone().with_selection(&query);
    Ok((query, json))
}

pub fn has_named_paths(query: &Query<'_>) -> bool {
    query.selected().iter().any(|one| one.named_index.is_some())
}

/// Shows `text` with a mark under the mistake.
fn mistake(error: &reflect::Error, text: &str) -> Failure {
    let failure = Failure::setup(error);
    match error.position().and_then(|position| text.get(..position)) {
        Some(before) => failure.with_details([
            format!("  {text}"),
            format!("  {:1$}^", "", before.chars().count()),
        ]),
        None => failure,
    }
}
