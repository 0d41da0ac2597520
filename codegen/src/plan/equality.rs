//! Which messages can derive `Eq` and `Hash`.

use wireview::reflect::__internal::descriptor::{Cardinality, Field, Pool, Scalar, Type};

use super::Selection;
use crate::options::{Options, selected};

/// How much a type can derive. Each level includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Equality {
    /// It holds a float, or an extern type, of which nothing is known.
    Partial,
    /// It holds a `HashMap`, which has no hash.
    Eq,
    Hash,
}

/// The level of each message and enum of the pool.
pub(crate) struct Equalities {
    messages: Vec<Equality>,
    enums: Vec<Equality>,
}

impl Equalities {
    pub fn new(pool: &Pool, selection: &Selection<'_>, options: &Options) -> Self {
        let at_most = |name: &str| match selection.is_foreign(name) {
            true => Equality::Partial,
            false => Equality::Hash,
        };
        let mut this = Self {
            messages: vec![Equality::Hash; pool.messages.len()],
            enums: pool
                .enums
                .iter()
                .map(|one| at_most(&one.item.name))
                .collect(),
        };
        let (mut held_by, mut pending) = (vec![Vec::new(); pool.messages.len()], Vec::new());
        for (id, message) in pool.messages.iter().enumerate() {
            pending.push((id, at_most(&message.item.name)));
            for field in &message.fields {
                pending.push((id, this.of_field(field)));
                if let Type::Message(held) | Type::Group(held) = field.ty {
                    held_by[held].push(id);
                }
                if field.cardinality == Cardinality::Map
                    && !(options.views_only || options.no_std)
                    && !selected(
                        &options.btree_maps,
                        &format!("{}.{}", message.item.name, field.item.name),
                    )
                {
                    pending.push((id, Equality::Eq));
                }
            }
        }
        while let Some((id, level)) = pending.pop() {
            if level < this.messages[id] {
                this.messages[id] = level;
                pending.extend(held_by[id].iter().map(|&owner| (owner, level)));
            }
        }
        this
    }

    pub fn of_message(&self, id: usize) -> Equality {
        self.messages[id]
    }

    /// The level of a oneof or a struct of extensions. Neither can have a map of its own.
    pub fn of_fields<'f>(&self, fields: impl Iterator<Item = &'f Field>) -> Equality {
        fields
            .map(|field| self.of_field(field))
            .min()
            .unwrap_or(Equality::Hash)
    }

    fn of_field(&self, field: &Field) -> Equality {
        match field.ty {
            Type::Scalar(Scalar::Float | Scalar::Double) => Equality::Partial,
            Type::Message(id) | Type::Group(id) => self.messages[id],
            Type::Enum(id) => self.enums[id],
            _ => Equality::Hash,
        }
    }
}
