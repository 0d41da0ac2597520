//! `--each`, `--where` and `--select`, compiled for each type of message that they meet.

use std::collections::HashMap;
use std::sync::OnceLock;

use wireview::reflect::{self, MessageType, Query};

use crate::args::Question;
use crate::failure::{Failure, Result};
use crate::schema::Chosen;

pub enum Queries<'s> {
    /// For the type that the arguments name.
    One(Query<'s>),
    /// Envelopes may name any type of the schema.
    ByName(&'s Question, HashMap<&'s str, OnceLock<Result<Query<'s>>>>),
}

impl<'s> Queries<'s> {
    pub fn new(question: &'s Question, chosen: Option<&'s Chosen>) -> Result<Self> {
        if let Some(ty) = chosen.and_then(Chosen::named_type) {
            return compile(question, ty).map(Self::One);
        }
        let types = chosen
            .into_iter()
            .flat_map(|chosen| chosen.schema().messages());
        Ok(Self::ByName(
            question,
            types.map(|ty| (ty.name(), OnceLock::new())).collect(),
        ))
    }

    pub fn get(&self, ty: MessageType<'s>) -> Result<&Query<'s>> {
        match self {
            Self::One(query) => Ok(query),
            Self::ByName(question, queries) => {
                let compiled = queries[ty.name()].get_or_init(|| compile(question, ty));
                compiled.as_ref().map_err(Failure::clone)
            }
        }
    }
}

fn compile<'s>(question: &Question, ty: MessageType<'s>) -> Result<Query<'s>> {
    let mut query = Query::new(ty);
    if let Some(path) = &question.each {
        query = query.each(path).map_err(|error| mistake(&error, path))?;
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
    Ok(query)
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
