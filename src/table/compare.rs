//! Finding where two valid messages of one type hold different values.
//!
//! Equality stops at the first difference, and a diff hears of them all.

use core::cmp::Ordering;

use super::fields::Held;
use super::key::Key;
use super::node::Node;
use super::value::{Essence, Value};
use crate::index::Slot;
use crate::schema::Label;
use crate::{Error, Result};

/// One step from a message to a value in it. Declared fields are named by their position.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "reflect"), allow(dead_code))]
pub(crate) enum Step<'a> {
    Field(usize),
    Element(usize, usize),
    Entry(usize, Key<'a>),
    /// A tag, and how many unknown fields with that tag come before.
    Unknown(u32, usize),
}

/// The way from the roots to a pair of values.
#[cfg_attr(not(feature = "reflect"), allow(dead_code))]
pub(crate) struct Place<'p, 's, 'a> {
    /// The place of `holders`, unless they are the roots.
    pub(crate) above: Option<&'p Self>,
    pub(crate) holders: [Node<'s, 'a>; 2],
    pub(crate) step: Step<'a>,
}

/// The reason why a comparison has ended early.
#[cfg_attr(not(feature = "reflect"), allow(dead_code))]
pub(crate) enum Halt {
    Enough,
    Fault(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

/// What two messages hold at one place. One may have nothing there.
pub(crate) type Pair<'s, 'a> = [Option<Value<'s, 'a>>; 2];

/// Hears of each difference.
pub(crate) trait Observer<'s, 'a> {
    fn differ(&mut self, place: &Place<'_, 's, 'a>, values: Pair<'s, 'a>) -> Result<(), Halt>;
}

/// Whether two messages of one type are equal. `are_valid` says which of them pass `validate`.
/// Two that do not are compared as bytes.
pub(crate) fn equal(nodes: [Node<'_, '_>; 2], are_valid: impl FnOnce() -> [bool; 2]) -> bool {
    struct FirstIsEnough;

    impl<'s, 'a> Observer<'s, 'a> for FirstIsEnough {
        fn differ(&mut self, _: &Place<'_, 's, 'a>, _: Pair<'s, 'a>) -> Result<(), Halt> {
            Err(Halt::Enough)
        }
    }

    let [left, right] = nodes;
    // Under another depth limit, the same bytes may be valid on one side only.
    if left.source.depth() == right.source.depth() && have_same_bytes(nodes) {
        return true;
    }
    match are_valid() {
        [true, true] => compare(nodes, None, &mut FirstIsEnough).is_ok(),
        [false, false] => left.fragment_bytes().eq(right.fragment_bytes()),
        _ => false,
    }
}

fn have_same_bytes(nodes: [Node<'_, '_>; 2]) -> bool {
    let [left, right] = nodes.map(|node| Some(node.source.span()?.of(node.source.buffer)));
    left.is_some() && left == right
}

/// Tells `observer` of each difference: declared fields in number order, and then unknown ones.
pub(crate) fn compare<'s, 'a>(
    holders: [Node<'s, 'a>; 2],
    above: Option<&Place<'_, 's, 'a>>,
    observer: &mut dyn Observer<'s, 'a>,
) -> Result<(), Halt> {
    if have_same_bytes(holders) {
        return Ok(());
    }
    let mut level = Level {
        holders,
        above,
        observer,
    };
    let mut fields = holders.each_ref().map(Node::fields);
    let mut heads = [fields[0].next_set()?, fields[1].next_set()?];
    while let Some(position) = heads.iter().flatten().map(|held| held.position).min() {
        let found = [0, 1].map(|side| heads[side].filter(|held| held.position == position));
        let sides =
            [0, 1].map(|side| found[side].unwrap_or(holders[side].held(position, Slot::EMPTY)));
        match sides[0].field.label {
            Label::Map => level.maps(&sides)?,
            Label::Repeated if sides[0].field.ty.is_number() => level.numbers(&sides)?,
            Label::Repeated => level.payloads(&sides)?,
            _ if sides[0].lacks_presence() => {
                level.singular(position, sides.map(|held| Some(held.slot)))?
            }
            _ => level.singular(position, found.map(|held| Some(held?.slot)))?,
        }
        for side in [0, 1].into_iter().filter(|&side| found[side].is_some()) {
            heads[side] = fields[side].next_set()?;
        }
    }
    if holders.iter().any(|node| node.has_unknown_fields()) {
        level.unknown_fields()?;
    }
    Ok(())
}

/// The comparison of one pair of messages. Each kind of field has a function that is not inlined, so
/// that a level of the recursion takes only the stack that its own kind needs.
struct Level<'l, 's, 'a> {
    holders: [Node<'s, 'a>; 2],
    above: Option<&'l Place<'l, 's, 'a>>,
    observer: &'l mut dyn Observer<'s, 'a>,
}

impl<'s, 'a> Level<'_, 's, 'a> {
    #[inline(never)]
    fn singular(&mut self, position: usize, slots: [Option<Slot>; 2]) -> Result<(), Halt> {
        let field = &self.holders[0].message_type.fields()[position];
        self.pair(Step::Field(position), slots, |node, slot| {
            node.value(field, slot)
        })
    }

    #[inline(never)]
    fn numbers(&mut self, sides: &[Held<'_, 's, 'a>; 2]) -> Result<(), Halt> {
        let [left, right] =
            sides.map(|held| Some(held.slot.list().only_run()?.of(held.node.source.buffer)));
        if left.is_some() && left == right {
            return Ok(());
        }
        let list = |held: &Held<'_, 's, 'a>| held.node.elements(held.field, held.slot).enumerate();
        join(&mut list(&sides[0]), &mut list(&sides[1]), |nth, values| {
            self.pair(Step::Element(sides[0].position, nth), values, |_, value| {
                value
            })
        })
    }

    #[inline(never)]
    fn payloads(&mut self, [left, right]: &[Held<'_, 's, 'a>; 2]) -> Result<(), Halt> {
        join(
            &mut left.payloads().enumerate(),
            &mut right.payloads().enumerate(),
            |nth, payloads| {
                self.pair(Step::Element(left.position, nth), payloads, |node, raw| {
                    node.value(left.field, raw.into())
                })
            },
        )
    }

    #[inline(never)]
    fn maps(&mut self, [left, right]: &[Held<'_, 's, 'a>; 2]) -> Result<(), Halt> {
        join(
            &mut left.sorted_entries(),
            &mut right.sorted_entries(),
            |key, entries| {
                self.pair(Step::Entry(left.position, key), entries, |node, entry| {
                    let pair = node.nested(left.field, entry.into())?.entry()?;
                    Ok(pair.map_or(Value::Enum(0), |(_, value)| value))
                })
            },
        )
    }

    #[inline(never)]
    fn unknown_fields(&mut self) -> Result<(), Halt> {
        let holders = self.holders;
        let fields = |side: usize| holders[side].sorted_unknown_fields();
        join(&mut fields(0), &mut fields(1), |(tag, nth), values| {
            self.pair(Step::Unknown(tag, nth), values, |node, raw| {
                node.unknown_value(tag, raw)
            })
        })
    }

    /// Compares the values that `read` makes of what each side has found at `step`.
    fn pair<T>(
        &mut self,
        step: Step<'a>,
        [left, right]: [Option<T>; 2],
        read: impl Fn(Node<'s, 'a>, T) -> Result<Value<'s, 'a>>,
    ) -> Result<(), Halt> {
        let values = [
            left.map(|found| read(self.holders[0], found)).transpose()?,
            right
                .map(|found| read(self.holders[1], found))
                .transpose()?,
        ];
        let place = || Place {
            above: self.above,
            holders: self.holders,
            step,
        };
        match values.map(|value| value.map(Value::essence)) {
            [Some(Essence::Bits(left)), Some(Essence::Bits(right))] if left == right => Ok(()),
            [Some(Essence::Bytes(left)), Some(Essence::Bytes(right))] if left == right => Ok(()),
            [Some(Essence::Message(left)), Some(Essence::Message(right))] => {
                compare([left, right], Some(&place()), self.observer)
            }
            _ => self.observer.differ(&place(), values),
        }
    }
}

/// Calls `visit` for each key of two sequences in which keys ascend, with what each has for it.
fn join<K: Copy + Ord, T, I: Iterator<Item = (K, T)>>(
    left: &mut I,
    right: &mut I,
    mut visit: impl FnMut(K, [Option<T>; 2]) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut heads = [left.next(), right.next()];
    loop {
        let (key, order) = match &heads {
            [None, None] => return Ok(()),
            [Some((key, _)), None] => (*key, Ordering::Less),
            [None, Some((key, _))] => (*key, Ordering::Greater),
            [Some((one, _)), Some((other, _))] => (*one.min(other), one.cmp(other)),
        };
        let mut found = [None, None];
        if order.is_le() {
            found[0] = core::mem::replace(&mut heads[0], left.next()).map(|head| head.1);
        }
        if order.is_ge() {
            found[1] = core::mem::replace(&mut heads[1], right.next()).map(|head| head.1);
        }
        visit(key, found)?;
    }
}
