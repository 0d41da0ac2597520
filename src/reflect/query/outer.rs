//! Paths that start at the top-level message, and so reach the messages around a record.
//!
//! The top-level message is at *level* 0, and each step of `each` leads one level down. Such a path is
//! followed from the deepest message that it shares with the record, once, when the run enters that message.

use alloc::{string::String, sync::Arc, vec::Vec};
use core::fmt;

use super::filter::{Filter, Test};
use super::reader::{Reader, only_slot};
use crate::Result;
use crate::index::Slot;
use crate::reflect::holder::Holder;
use crate::reflect::path::{self, Children, Pick, Scanner, Step};
use crate::reflect::{self, Error, Field, MessageType, Unread, Visitor};
use crate::schema::Label;
use crate::table::{Node, Value};

/// Where the paths of a filter or a selection start.
#[derive(Clone, Copy)]
pub(super) struct Origin<'q, 's> {
    pub(super) root: MessageType<'s>,
    /// From the root to the records.
    pub(super) steps: &'q [Step<'s>],
    pub(super) record_type: MessageType<'s>,
}

impl<'s> Origin<'_, 's> {
    /// Reads a path. Gives the level that it is followed from, and its steps from there.
    pub(super) fn path(self, scanner: &mut Scanner<'_>) -> Result<(usize, Vec<Step<'s>>), Error> {
        if !scanner.eat(".") {
            return Ok((self.steps.len(), path::parse(self.record_type, scanner)?));
        }
        let mut steps = path::parse(self.root, scanner)?;
        let is_shared = |(step, each): &(&Step<'_>, &Step<'_>)| {
            step.field == each.field && (step.pick == Pick::Whole || step.pick == each.pick)
        };
        let through = steps[..steps.len() - 1].iter();
        let level = through.zip(self.steps).take_while(is_shared).count();
        steps.drain(..level);
        Ok((level, steps))
    }
}

/// All that a query asks of the messages around its records.
#[derive(Clone, Default)]
pub(super) struct Outer<'s> {
    /// Each with its level. [`Filter::Outer`] has the position of one.
    pub(super) tests: Vec<(usize, Test<'s>)>,
    pub(super) paths: Vec<Arc<NamedPath<'s>>>,
}

/// A selected path whose values stand beside the record's fields, under a name.
pub(super) struct NamedPath<'s> {
    pub(super) name: String,
    pub(super) level: usize,
    pub(super) steps: Vec<Step<'s>>,
    /// How many paths were selected before it.
    pub(super) rank: usize,
}

impl<'s> NamedPath<'s> {
    /// The field that describes its values, and how many there are.
    pub(super) fn shape(&self) -> (Field<'s>, reflect::Label) {
        let last = &self.steps[self.steps.len() - 1];
        match &self.steps[..] {
            _ if last.is_whole_map() => (last.field, reflect::Label::Map),
            all if all.iter().any(Step::leads_to_many) => {
                (last.value_field(), reflect::Label::Repeated)
            }
            [only] if only.entry.label == Label::Implicit => (only.field, reflect::Label::Implicit),
            _ => (last.value_field(), reflect::Label::Optional),
        }
    }
}

/// What a [`NamedPath`] has led to.
pub(super) struct Reached<'s, 'a> {
    pub(super) path: Arc<NamedPath<'s>>,
    root: MessageType<'s>,
    pub(super) values: Vec<Value<'s, 'a>>,
    /// In place of values, a whole map: the message that has it, and its slot.
    pub(super) map: Option<(Node<'s, 'a>, Slot)>,
}

impl<'s, 'a> Reached<'s, 'a> {
    fn follow(&mut self, steps: &[Step<'s>], node: &Node<'s, 'a>) -> Result<()> {
        let [step, further @ ..] = steps else {
            return Ok(());
        };
        let field = step.entry;
        let Some(slot) = only_slot(node, step.field.position)? else {
            if field.label == Label::Implicit && further.is_empty() {
                self.values.push(node.value(field, Slot::EMPTY)?);
            }
            return Ok(());
        };
        if step.is_whole_map() && further.is_empty() {
            self.map = Some((*node, slot));
        } else if field.label == Label::Repeated && field.ty.is_number() {
            for (nth, number) in node.elements(field, slot).enumerate() {
                let number = number?;
                self.values.extend(step.pick.takes(nth).then_some(number));
            }
        } else {
            for value in Children::new(*node, step, slot)? {
                match value? {
                    Value::Message(inner) if !further.is_empty() => self.follow(further, &inner)?,
                    value => self.values.push(value),
                }
            }
        }
        Ok(())
    }
}

/// For one record, the values of the selected paths that start with a dot or have a name.
#[derive(Clone, Default)]
pub struct NamedValues<'s, 'a>(Option<Arc<Vec<Option<Arc<Reached<'s, 'a>>>>>>);

impl<'s, 'a> NamedValues<'s, 'a> {
    /// Calls `visitor` with the values of one of those paths, as if the record had them in the field
    /// [`Selected::field`](reflect::Selected::field). `nth` is its [`named_index`](reflect::Selected::named_index).
    ///
    /// It fails if a method does, or if a map is malformed.
    pub fn visit<V: Visitor<'s, 'a> + ?Sized>(
        &self,
        nth: usize,
        visitor: &mut V,
    ) -> Result<(), V::Error> {
        let Some(reached) = self.0.as_ref().and_then(|all| all.get(nth)?.as_ref()) else {
            return Ok(());
        };
        let (field, root) = (reached.path.shape().0, reached.root);
        let unread = |node| Unread::of(Holder { root, node });
        if let Some((node, slot)) = reached.map {
            return unread(node).visit_field(field.position, slot, visitor);
        }
        reached.values.iter().try_for_each(|&value| match value {
            Value::Message(node) => visitor.message(field, unread(node)),
            scalar => reflect::Value::of_scalar(scalar, field.entry().ty)
                .map_or(Ok(()), |scalar| visitor.value(field, scalar)),
        })
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Reached<'s, 'a>> {
        let all = self.0.iter().flat_map(|all| all.iter());
        all.filter_map(Option::as_deref)
    }
}

/// Shows only the names, since the values may be secrets.
impl fmt::Debug for NamedValues<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.iter().map(|reached| &reached.path.name);
        f.debug_set().entries(names).finish()
    }
}

/// What a run knows of the messages that it is in.
#[derive(Clone, Default)]
pub(super) struct Known<'s, 'a> {
    /// The outcome of each of [`Outer::tests`].
    pub(super) outcomes: Vec<bool>,
    pub(super) values: NamedValues<'s, 'a>,
}

impl<'s> Outer<'s> {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.tests.is_empty() && self.paths.is_empty()
    }

    /// Makes the tests in `filter` be asked of the message at `level`.
    pub(super) fn lift(&mut self, filter: &mut Filter<'s>, level: usize) {
        match filter {
            Filter::All(parts) | Filter::Any(parts) => {
                parts.iter_mut().for_each(|part| self.lift(part, level));
            }
            Filter::Not(inner) => self.lift(inner, level),
            Filter::Test(test) => {
                self.tests.push((level, test.clone()));
                *filter = Filter::Outer(self.tests.len() - 1);
            }
            Filter::Outer(_) | Filter::Containing(_) => {}
        }
    }

    /// The fields of the top-level message that it reads.
    pub(super) fn top_level_fields(&self) -> impl Iterator<Item = Field<'s>> {
        let tests = self
            .tests
            .iter()
            .map(|(at, test)| (*at, test.first_field()));
        let paths = self
            .paths
            .iter()
            .map(|path| (path.level, path.steps[0].field));
        (tests.chain(paths)).filter_map(|(level, field)| (level == 0).then_some(field))
    }

    /// Answers all that is asked of the message at `level`.
    #[inline(never)]
    pub(super) fn enter<'a>(
        &self,
        level: usize,
        Holder { root, node }: Holder<'s, 'a>,
        known: &mut Known<'s, 'a>,
    ) -> Result<()> {
        let mut reader = Reader::default();
        known.outcomes.resize(self.tests.len(), false);
        for ((at, test), outcome) in self.tests.iter().zip(&mut known.outcomes) {
            if *at == level {
                *outcome = test.matches(&node, &mut reader)?;
            }
        }
        let paths = self.paths.iter().enumerate();
        for (nth, path) in paths.filter(|(_, path)| path.level == level) {
            let mut reached = Reached {
                path: path.clone(),
                root,
                values: Vec::new(),
                map: None,
            };
            reached.follow(&path.steps, &node)?;
            let all = Arc::make_mut(known.values.0.get_or_insert_default());
            all.resize(self.paths.len(), None);
            all[nth] = Some(reached.into());
        }
        Ok(())
    }
}
