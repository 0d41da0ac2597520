//! Every decision that needs the whole schema: what to generate, where, under which name, and
//! which fields need indirection.

mod case;
mod equality;
mod layout;
mod needed;
mod secrets;
mod selection;
mod shape;
mod share;

use std::collections::BTreeMap;

use wireview::reflect::__internal::descriptor::{Extension, Pool};

#[cfg(feature = "tonic-0_14")]
pub(crate) use case::snake;
pub(crate) use case::{Names, field_names, unraw, upper_camel};
pub(crate) use equality::{Equalities, Equality};
pub(crate) use layout::{Decl, Layout, ROOT};
pub(crate) use selection::Selection;
pub(crate) use shape::Shapes;
pub(crate) use share::Share;

use crate::{Error, input::Input, options::Options};

pub(crate) struct Plan<'a> {
    pub pool: &'a Pool,
    /// What the pool was made from.
    pub descriptor_set: &'a [u8],
    /// Set if other runs generate the rest of the schema.
    pub share: Option<Share<'a>>,
    pub options: &'a Options,
    pub selection: Selection<'a>,
    pub layout: Layout,
    pub shapes: Shapes,
    pub equalities: Equalities,
    /// For each message of the pool, whether `Debug` must hide its unknown fields.
    pub has_secrets: Vec<bool>,
    /// For each enum of the pool, the Rust name of each number.
    pub variants: Vec<BTreeMap<i32, String>>,
    /// The message that has the options for serde's traits, unless the default ones serve.
    pub serde_owner: Option<usize>,
}

impl<'a> Plan<'a> {
    pub fn new(
        pool: &'a Pool,
        input: &'a Input,
        options: &'a Options,
        is_share: bool,
    ) -> Result<Self, Error> {
        let share = is_share.then(|| Share::new(pool));
        let mut selection = Selection::new(pool, &input.requested, options)?;
        if is_share {
            share::refuse_clashes(pool, &selection)?;
        } else {
            selection.add_imports(pool);
            if options.prune_imports {
                selection.needed = Some(needed::names(pool, &selection));
            }
        }
        let mut plan = Self {
            pool,
            descriptor_set: &input.set,
            options,
            equalities: Equalities::new(pool, &selection, options),
            selection,
            layout: Layout::new(pool, share.as_ref()),
            share,
            shapes: Shapes::new(pool, options.views_only),
            has_secrets: secrets::among_unknown_fields(pool),
            variants: pool.enums.iter().map(case::variant_names).collect(),
            serde_owner: None,
        };
        let has_any = pool.types.contains_key("google.protobuf.Any");
        let has_extensions = pool
            .extensions
            .iter()
            .any(|extension| !plan.is_option(extension));
        if options.serde && (has_any || has_extensions) {
            let first = plan.generated_messages().next();
            plan.serde_owner = first;
        }
        Ok(plan)
    }

    /// The messages that get a struct.
    pub fn generated_messages(&self) -> impl Iterator<Item = usize> {
        let messages = self.pool.messages.iter().enumerate();
        messages.filter_map(|(id, message)| {
            (!message.map_entry && self.selection.includes(message.file, &message.item.name))
                .then_some(id)
        })
    }

    /// Whether the extension is a custom option, which is no part of a program's data.
    pub fn is_option(&self, extension: &Extension) -> bool {
        (self.pool.messages[extension.extendee].item.name).starts_with("google.protobuf.")
    }
}
