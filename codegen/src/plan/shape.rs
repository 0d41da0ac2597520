//! What the references between messages mean for their Rust types.
//!
//! No walk here recurses: a schema may chain any number of messages.

use wireview::reflect::__internal::descriptor::{Cardinality, Field, Pool, Type};

pub(crate) struct Shapes {
    /// Equal for messages that hold each other through singular fields.
    cycle: Vec<usize>,
    borrows: Vec<bool>,
    has_default: Vec<bool>,
}

impl Shapes {
    pub fn new(pool: &Pool, views_only: bool) -> Self {
        let count = pool.messages.len();
        let (mut holds, mut held_by) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for (id, message) in pool.messages.iter().enumerate() {
            for field in &message.fields {
                if let Some(target) = held(field) {
                    holds[id].push(target);
                    held_by[target].push((id, field.cardinality == Cardinality::Required));
                }
            }
        }
        let mut shapes = Self {
            cycle: cycles(&holds, &held_by),
            borrows: vec![false; count],
            has_default: vec![false; count],
        };
        if views_only {
            shapes.find_borrowers(pool, &held_by);
        }
        shapes.find_defaults(pool, &held_by, views_only);
        shapes
    }

    /// Whether `field` of the message `owner` needs a `Box` or a reference to end a cycle.
    pub fn is_indirect(&self, owner: usize, field: &Field) -> bool {
        held(field).is_some_and(|target| self.cycle[target] == self.cycle[owner])
    }

    /// Whether the struct of `message` has a lifetime.
    pub fn borrows(&self, message: usize) -> bool {
        self.borrows[message]
    }

    /// Whether the borrowed form of `field` has a lifetime.
    pub fn field_borrows(&self, owner: Option<usize>, field: &Field) -> bool {
        match (field.ty, held(field)) {
            (_, Some(target)) => {
                self.borrows[target] || owner.is_some_and(|owner| self.is_indirect(owner, field))
            }
            (Type::Scalar(_) | Type::Enum(_), _) => {
                matches!(field.cardinality, Cardinality::Repeated { .. })
            }
            _ => true,
        }
    }

    /// Whether `message` can implement `Default`. It cannot if its required fields never end, or
    /// if one of them is a reference.
    pub fn has_default(&self, message: usize) -> bool {
        self.has_default[message]
    }

    fn find_borrowers(&mut self, pool: &Pool, held_by: &[Vec<(usize, bool)>]) {
        let borrows_itself = |&id: &usize| {
            let mut fields = pool.messages[id].fields.iter();
            fields.any(|field| self.field_borrows(Some(id), field))
        };
        let mut pending: Vec<_> = (0..held_by.len()).filter(borrows_itself).collect();
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut self.borrows[id], true) {
                pending.extend(held_by[id].iter().map(|&(owner, _)| owner));
            }
        }
    }

    fn find_defaults(&mut self, pool: &Pool, held_by: &[Vec<(usize, bool)>], views_only: bool) {
        let required =
            |field: &&Field| field.cardinality == Cardinality::Required && held(field).is_some();
        let mut waiting: Vec<_> = (pool.messages.iter())
            .map(|message| message.fields.iter().filter(required).count())
            .collect();
        let mut ready: Vec<_> = (0..waiting.len()).filter(|&id| waiting[id] == 0).collect();
        while let Some(id) = ready.pop() {
            self.has_default[id] = true;
            for &(owner, required) in &held_by[id] {
                if required && !(views_only && self.cycle[owner] == self.cycle[id]) {
                    waiting[owner] -= 1;
                    ready.extend((waiting[owner] == 0).then_some(owner));
                }
            }
        }
    }
}

/// The message that `field` would hold inline.
fn held(field: &Field) -> Option<usize> {
    match (field.ty, field.cardinality) {
        (_, Cardinality::Repeated { .. } | Cardinality::Map) => None,
        (Type::Message(id) | Type::Group(id), _) => Some(id),
        _ => None,
    }
}

/// Labels the strongly connected components, by Kosaraju's two walks: one forwards that notes the
/// order in which nodes finish, and one backwards from the last to finish.
fn cycles(holds: &[Vec<usize>], held_by: &[Vec<(usize, bool)>]) -> Vec<usize> {
    let mut finished = Vec::new();
    let mut seen = vec![false; holds.len()];
    let mut stack: Vec<_> = (0..holds.len()).map(|node| (node, false)).collect();
    while let Some((node, leaving)) = stack.pop() {
        if leaving {
            finished.push(node);
        } else if !std::mem::replace(&mut seen[node], true) {
            stack.push((node, true));
            stack.extend(holds[node].iter().map(|&next| (next, false)));
        }
    }
    let mut labels = vec![usize::MAX; holds.len()];
    for &root in finished.iter().rev() {
        let mut stack = vec![root];
        while let Some(node) = stack.pop() {
            if labels[node] == usize::MAX {
                labels[node] = root;
                stack.extend(held_by[node].iter().map(|&(owner, _)| owner));
            }
        }
    }
    labels
}
