//! Every decision that needs the whole schema: what to generate, where, under which name, and
//! which fields need indirection.

mod case;
mod layout;
mod selection;
mod shape;

use std::collections::BTreeMap;

use wireview::descriptor::Pool;

#[cfg(feature = "tonic-0_14")]
pub(crate) use case::snake;
pub(crate) use case::{Names, field_names, unraw, upper_camel};
pub(crate) use layout::{Decl, Layout, ROOT};
pub(crate) use selection::Selection;
pub(crate) use shape::Shapes;

use crate::{Error, options::Options};

pub(crate) struct Plan<'a> {
    pub pool: &'a Pool,
    pub options: &'a Options,
    pub selection: Selection<'a>,
    pub layout: Layout,
    pub shapes: Shapes,
    /// For each enum of the pool, the Rust name of each number.
    pub variants: Vec<BTreeMap<i32, String>>,
}

impl<'a> Plan<'a> {
    /// `requested` names the files that the user asked for; none means all.
    pub fn new(pool: &'a Pool, requested: &[String], options: &'a Options) -> Result<Self, Error> {
        Ok(Self {
            pool,
            options,
            selection: Selection::new(pool, requested, options)?,
            layout: Layout::new(pool),
            shapes: Shapes::new(pool, options.views_only),
            variants: pool.enums.iter().map(case::variant_names).collect(),
        })
    }
}
