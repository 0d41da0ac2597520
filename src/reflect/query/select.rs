//! Writing a message with only some of its fields.

use alloc::vec::Vec;

use crate::Result;
use crate::encode::writer::Writer;
#[cfg(feature = "json")]
use crate::json::Selected;
use crate::reflect::Error;
use crate::reflect::path::{Children, Pick, Scanner, Step};
use crate::table::Index;
use crate::table::Node;
use crate::table::rewrite::{self, Entries, Inner};

/// What to keep of a message, in number order. With no parts it is all of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Selection<'s> {
    pub(super) parts: Vec<(Step<'s>, Self)>,
    /// How many paths were selected before the first that leads here.
    pub(super) rank: usize,
}

impl<'s> Selection<'s> {
    #[inline]
    pub(super) fn keeps_all(&self) -> bool {
        self.parts.is_empty()
    }

    pub(super) fn add(
        &mut self,
        steps: &[Step<'s>],
        rank: usize,
        scanner: &Scanner<'_>,
    ) -> Result<(), Error> {
        let [step, further @ ..] = steps else {
            self.parts.clear();
            return Ok(());
        };
        let pick = match &step.pick {
            Pick::Every => Pick::Whole,
            other => other.clone(),
        };
        let (position, picks_some) = (step.field.position, pick != Pick::Whole);
        let is_rival = |(other, _): &(Step<'_>, _)| {
            other.field.position == position && (other.pick != Pick::Whole) != picks_some
        };
        if let Some(at) = self.parts.iter().position(is_rival) {
            // The whole field holds whatever else is asked of it.
            match picks_some {
                true if self.parts[at].1.keeps_all() => return Ok(()),
                false if further.is_empty() => self.parts.retain(|part| !is_rival(part)),
                _ => {
                    let field = step.field;
                    let problem = alloc::format!(
                        "select from all the values of {field:?} or from some, not both"
                    );
                    return Err(scanner.mistake(step.position, problem));
                }
            }
        }
        let order = |(other, _): &(Step<'_>, _)| {
            (other.field.position, &other.pick).cmp(&(position, &pick))
        };
        let at = match self.parts.binary_search_by(order) {
            Ok(at) if self.parts[at].1.keeps_all() => return Ok(()),
            Ok(at) => at,
            Err(at) => {
                let parts = Vec::new();
                self.parts
                    .insert(at, (Step { pick, ..*step }, Self { parts, rank }));
                at
            }
        };
        self.parts[at].1.add(further, rank, scanner)
    }

    /// The numbers of the fields that it keeps, unless it keeps all.
    #[cfg(feature = "json")]
    pub(super) fn numbers(&self) -> Option<Selected> {
        /// Where several elements or keys of one field are picked, what is kept of them all.
        fn common(one: Option<Selected>, other: Option<Selected>) -> Option<Selected> {
            match (one, other) {
                (Some(one), Some(mut other)) => {
                    let shared =
                        |(number, inner)| Some((number, common(inner, other.0.remove(&number)?)));
                    Some(Selected(one.0.into_iter().filter_map(shared).collect()))
                }
                (one, other) => one.or(other),
            }
        }
        let mut fields = alloc::collections::BTreeMap::new();
        for (step, inner) in &self.parts {
            let earlier = fields.remove(&step.entry.number).flatten();
            fields.insert(step.entry.number, common(earlier, inner.numbers()));
        }
        (!self.keeps_all()).then_some(Selected(fields))
    }

    /// The fields that it keeps of `node`, whose index this is.
    #[inline(never)]
    pub(super) fn collect(&self, node: Node<'_, '_>, index: &Index) -> Result<Vec<u8>> {
        Writer::collect(node.source.depth(), |writer| {
            self.write(&node, index, writer)
        })
    }

    fn write(&self, node: &Node<'_, '_>, index: &Index, out: &mut Writer<'_, '_>) -> Result<()> {
        for (step, part) in &self.parts {
            let Some(held) = index
                .slot(step.field.position)
                .map(|slot| node.held(step.field.position, slot))
            else {
                continue;
            };
            let select = |node: &Node<'_, '_>, out: &mut Writer<'_, '_>| {
                part.write(node, &Index::of(node)?, out)
            };
            let inner: Inner<'_> = if part.keeps_all() {
                None
            } else {
                Some(&select)
            };
            match step.pick {
                Pick::Whole => held.write(Entries::ByKey, inner, out)?,
                Pick::Nth(wanted) if step.entry.ty.is_number() => {
                    let mut positions = 0..;
                    held.each_value(|number| match positions.next() == Some(wanted) {
                        true => out.value(held.target(), number),
                        false => Ok(()),
                    })?;
                }
                _ => {
                    if let Some(one) = Children::new(*node, step, held.slot)?.next_element() {
                        rewrite::value(held.target(), one?, inner, out)?;
                    }
                }
            }
        }
        Ok(())
    }
}
