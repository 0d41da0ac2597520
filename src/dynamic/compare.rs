//! Finding where two valid messages of one type hold different values.
//!
//! Equality stops at the first difference, and a diff hears of them all.

use core::cmp::Ordering;

use super::Key;
use super::contents::Essence;
use super::lookup::Window;
use super::node::Node;
use super::value::Value;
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
    let (mut windows, mut next) = ([Window::START; 2], 0);
    while let Some(field) = holders[0].message_type.fields().get(next) {
        let position = next;
        let slots = [
            windows[0].slot(holders[0], position)?,
            windows[1].slot(holders[1], position)?,
        ];
        next = windows[0].after(position).min(windows[1].after(position));
        if let [None, None] = slots {
            continue;
        }
        let or_empty = slots.map(|slot| slot.unwrap_or(Slot::EMPTY));
        match field.label {
            Label::Map => level.maps(position, or_empty)?,
            Label::Repeated if field.ty.is_number() => level.numbers(position, or_empty)?,
            Label::Repeated => level.payloads(position, or_empty)?,
            Label::Implicit => level.singular(position, or_empty.map(Some))?,
            Label::Optional if holders[0].message_type.table.is_implicit_enum(field.number) => {
                level.singular(position, or_empty.map(Some))?;
            }
            Label::Optional | Label::Required => level.singular(position, slots)?,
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
    fn numbers(&mut self, position: usize, slots: [Slot; 2]) -> Result<(), Halt> {
        let (holders, field) = (
            self.holders,
            &self.holders[0].message_type.fields()[position],
        );
        let run = |side: usize| {
            Some(
                slots[side]
                    .list()
                    .only_run()?
                    .of(holders[side].source.buffer),
            )
        };
        if run(0).is_some() && run(0) == run(1) {
            return Ok(());
        }
        let list = |side: usize| holders[side].elements(field, slots[side]).enumerate();
        join(&mut list(0), &mut list(1), |nth, values| {
            self.pair(Step::Element(position, nth), values, |_, value| value)
        })
    }

    #[inline(never)]
    fn payloads(&mut self, position: usize, slots: [Slot; 2]) -> Result<(), Halt> {
        let (holders, field) = (
            self.holders,
            &self.holders[0].message_type.fields()[position],
        );
        let list = |side: usize| holders[side].payloads(field, slots[side]).enumerate();
        join(&mut list(0), &mut list(1), |nth, payloads| {
            self.pair(Step::Element(position, nth), payloads, |node, raw| {
                node.value(field, raw.into())
            })
        })
    }

    #[inline(never)]
    fn maps(&mut self, position: usize, slots: [Slot; 2]) -> Result<(), Halt> {
        let (holders, field) = (
            self.holders,
            &self.holders[0].message_type.fields()[position],
        );
        let map = |side: usize| holders[side].sorted_entries(position, slots[side]);
        join(&mut map(0), &mut map(1), |key, entries| {
            self.pair(Step::Entry(position, key), entries, |node, entry| {
                node.entry_value(field, entry)
            })
        })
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
