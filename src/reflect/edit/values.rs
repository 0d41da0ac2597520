//! All that one field holds while it is being edited.
//!
//! The values lie end to end in one buffer, and take no more room there than on the wire. Only one that
//! a path picks by its index or its key is taken out, and is *loose* from then on. A path through all
//! of them takes out one at a time, and stores it again at once.

use alloc::collections::BTreeMap;
use alloc::{boxed::Box, vec::Vec};
use core::{iter, mem};

use super::draft::Draft;
use super::room::{NODE, Room};
use crate::Result;
use crate::encode::writer::{Target, Writer, bits_of};
use crate::reflect::path::{MapKey, Pick};
use crate::schema::{Label, Type};
use crate::table::{self, Value};
use crate::wire::varint;

/// One value that is not stored.
#[derive(Clone, Debug)]
pub(super) enum Item {
    /// A number as it is on the wire.
    Bits(u64),
    Bytes(Vec<u8>),
    Message(Box<Draft>),
}

/// The same, wherever it lies.
#[derive(Clone, Copy)]
enum Held<'v> {
    Bits(u64),
    /// A string, bytes, or an encoded message.
    Bytes(&'v [u8]),
    Draft(&'v Draft),
}

/// The key of a value in a map, or its index in a list. A singular field is a list of one at most.
type Key<'v> = MapKey<&'v [u8]>;

#[derive(Clone, Debug, Default)]
pub(super) struct Values {
    /// A number is a varint, and anything else is its length and its bytes. In a map each value comes
    /// after its key, and keys ascend.
    stored: Vec<u8>,
    len: usize,
    /// Where each of those starts. It is empty until one is picked.
    starts: Vec<u32>,
    /// What counts in the place of a stored value, or beside those of a map. `None` is a removed key.
    loose: BTreeMap<MapKey, Option<Item>>,
}

impl Item {
    /// A copy of a value of the type `ty`, which must be valid.
    pub(super) fn of(ty: Type, value: Value<'_, '_>) -> Self {
        match value {
            Value::Str(text) => Self::Bytes(text.into()),
            Value::Bytes(bytes) => Self::Bytes(bytes.into()),
            Value::Message(node) => Self::Message(Box::new(Draft::of(node))),
            number => Self::Bits(bits_of(ty, number)),
        }
    }

    /// About how much memory it takes.
    pub(super) fn weight(&self) -> usize {
        match self {
            Self::Bits(_) => 0,
            Self::Bytes(bytes) => bytes.len(),
            Self::Message(draft) => draft.weight(),
        }
    }

    fn held(&self) -> Held<'_> {
        match self {
            Self::Bits(bits) => Held::Bits(*bits),
            Self::Bytes(bytes) => Held::Bytes(bytes),
            Self::Message(draft) => Held::Draft(draft),
        }
    }
}

impl Held<'_> {
    fn to_item(self, target: Target<'_>) -> Item {
        match self {
            Self::Bits(bits) => Item::Bits(bits),
            Self::Bytes(bytes) if target.field.ty.is_message() => {
                Item::Message(Box::new(Draft::from(bytes)))
            }
            Self::Bytes(bytes) => Item::Bytes(bytes.into()),
            Self::Draft(draft) => Item::Message(Box::new(draft.clone())),
        }
    }

    fn write(self, target: Target<'_>, writer: &mut Writer<'_, '_>) -> Result<()> {
        match self {
            Self::Bits(bits) => Ok(writer.number(target, bits)?),
            Self::Bytes(bytes) if target.field.ty.is_message() => {
                Ok(writer.message(target, |writer| writer.encoded(bytes))?)
            }
            Self::Bytes(bytes) => Ok(writer.bytes(target, bytes)?),
            Self::Draft(draft) => {
                writer.message(target, |writer| draft.write(target.inner(), writer))
            }
        }
    }
}

/// The field that describes the values of `target`. Of a map it is the entry's `value`.
pub(super) fn value_of(target: Target<'_>) -> Target<'_> {
    match target.field.label {
        Label::Map => Target::at(target.inner(), 1),
        _ => target,
    }
}

/// Takes a value of the type `ty` off the front of `stored`.
fn read<'v>(stored: &mut &'v [u8], ty: Type) -> Held<'v> {
    let (bits, len) = varint::decode(stored).expect("values are stored whole");
    let (bytes, rest) = stored[len..].split_at(if ty.is_number() { 0 } else { bits as usize });
    *stored = rest;
    if ty.is_number() {
        Held::Bits(bits)
    } else {
        Held::Bytes(bytes)
    }
}

/// Takes the `nth` value off the front of `stored`, with its key if it is one of a map.
fn read_keyed<'v>(stored: &mut &'v [u8], target: Target<'_>, nth: usize) -> (Key<'v>, Held<'v>) {
    let key = match target.field.label {
        Label::Map => {
            let ty = target.inner().fields()[0].ty;
            match read(stored, ty) {
                Held::Bytes(text) => MapKey::Text(text),
                Held::Bits(bits) => MapKey::of(Value::from_lane(ty, ty.packing().lane(bits))),
                Held::Draft(_) => unreachable!("no draft is stored"),
            }
        }
        _ => MapKey::Number(nth as i128),
    };
    (key, read(stored, value_of(target).field.ty))
}

impl Values {
    /// A copy of the field that is held, which must be valid.
    pub(super) fn of(held: &table::Held<'_, '_, '_>) -> Result<Self> {
        let (target, mut values, room) = (held.target(), Self::default(), &mut Room(usize::MAX));
        let mut push = |key: Option<Key<'_>>, value: Value<'_, '_>| {
            let joined;
            let held = match value {
                Value::Str(text) => Held::Bytes(text.as_bytes()),
                Value::Bytes(bytes) => Held::Bytes(bytes),
                Value::Message(node) => Held::Bytes(match node.source.span() {
                    Some(span) => span.of(node.source.buffer),
                    // Fragments merge by being joined.
                    None => {
                        joined = Vec::from_iter(node.fragment_bytes().flatten().copied());
                        &joined
                    }
                }),
                number => Held::Bits(bits_of(value_of(target).field.ty, number)),
            };
            values.store(target, key, held, room)
        };
        held.each_value(|one| match one {
            Value::Message(entry) if held.field.label == Label::Map => {
                (entry.entry()?).map_or(Ok(()), |(key, value)| push(Some(MapKey::of(key)), value))
            }
            other => push(None, other),
        })?;
        Ok(values)
    }

    /// How many values a list has.
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// About how much memory it takes.
    pub(super) fn weight(&self) -> usize {
        let loose = self
            .loose
            .values()
            .map(|item| NODE + item.as_ref().map_or(0, Item::weight));
        self.stored.len() + size_of_val(&self.starts[..]) + loose.sum::<usize>()
    }

    /// Adds a value after all that are stored. That of a map comes with its key.
    fn store(
        &mut self,
        target: Target<'_>,
        key: Option<Key<'_>>,
        held: Held<'_>,
        room: &mut Room,
    ) -> Result<()> {
        if !self.starts.is_empty() {
            self.starts.push(self.stored.len() as u32);
            room.0 = room.0.saturating_sub(size_of::<u32>());
        }
        let key = key
            .filter(|_| target.field.label == Label::Map)
            .map(|key| match key {
                MapKey::Text(text) => Held::Bytes(text),
                MapKey::Number(number) => {
                    Held::Bits(MapKey::bits(number, target.inner().fields()[0].ty))
                }
            });
        for part in key.into_iter().chain([held]) {
            let written;
            let (head, bytes) = match part {
                Held::Bits(bits) => (bits, &[][..]),
                Held::Bytes(bytes) => (bytes.len() as u64, bytes),
                Held::Draft(draft) => {
                    // `finish` checks the depth.
                    written = Writer::collect(u16::MAX, |writer| {
                        draft.write(value_of(target).inner(), writer)
                    })?;
                    (written.len() as u64, &written[..])
                }
            };
            let (head, len) = varint::encode(head);
            room.extend(&mut self.stored, &head[..len])?;
            room.extend(&mut self.stored, bytes)?;
        }
        self.len += 1;
        Ok(())
    }

    /// Adds an element to the end of a list.
    pub(super) fn push(&mut self, target: Target<'_>, item: &Item, room: &mut Room) -> Result<()> {
        self.store(target, None, item.held(), room)
    }

    /// Adds the elements of another list.
    pub(super) fn append(
        &mut self,
        target: Target<'_>,
        more: &Self,
        room: &mut Room,
    ) -> Result<()> {
        // Nothing is added unless all of it fits.
        { *room }.take(more.weight() + size_of::<u32>() * more.len)?;
        more.iter(target)
            .try_for_each(|(_, held)| self.store(target, None, held, room))
    }

    /// The values that count, in order.
    fn iter<'v>(&'v self, target: Target<'v>) -> impl Iterator<Item = (Key<'v>, Held<'v>)> {
        let mut rest = &self.stored[..];
        let mut stored = (0..self.len)
            .map(move |nth| read_keyed(&mut rest, target, nth))
            .peekable();
        let mut loose = self
            .loose
            .iter()
            .map(|(key, item)| (key.borrowed(), item))
            .peekable();
        let merged = iter::from_fn(move || {
            let next = stored.peek().map(|next| next.0);
            let Some((key, item)) = loose.next_if(|loose| next.is_none_or(|next| loose.0 <= next))
            else {
                return stored.next().map(Some);
            };
            stored.next_if(|next| next.0 == key);
            Some(item.as_ref().map(|item| (key, item.held())))
        });
        merged.flatten()
    }

    /// The values after `change` has had each of them. These stay as they are, also if it fails.
    pub(super) fn map<E: From<crate::Error>>(
        &self,
        target: Target<'_>,
        room: &mut Room,
        mut change: impl FnMut(&mut Item, &mut Room) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut changed = Self::default();
        for (key, held) in self.iter(target) {
            // The item is gone again at once, and so is what it takes.
            let (mut item, mut scratch) = (held.to_item(value_of(target)), *room);
            change(&mut item, &mut scratch)?;
            changed.store(target, Some(key), item.held(), room)?;
        }
        Ok(changed)
    }

    /// The position of the stored value that has this key or index.
    fn find(&mut self, target: Target<'_>, key: &MapKey, room: &mut Room) -> Result<Option<usize>> {
        if self.starts.len() < self.len {
            room.take(size_of::<u32>() * self.len)?;
            let mut rest = &self.stored[..];
            self.starts.extend((0..self.len).map(|nth| {
                let start = self.stored.len() - rest.len();
                read_keyed(&mut rest, target, nth);
                start as u32
            }));
        }
        let key_at = |&start: &u32| read_keyed(&mut &self.stored[start as usize..], target, 0).0;
        Ok(match (target.field.label, key) {
            (Label::Map, _) => self
                .starts
                .binary_search_by_key(&key.borrowed(), key_at)
                .ok(),
            (_, &MapKey::Number(nth)) => Some(nth as usize).filter(|&nth| nth < self.len),
            _ => None,
        })
    }

    /// Where the stored value at `nth` lies, with its key.
    fn extent(&self, nth: usize) -> core::ops::Range<usize> {
        let end = self
            .starts
            .get(nth + 1)
            .map_or(self.stored.len(), |&end| end as usize);
        self.starts[nth] as usize..end
    }

    /// Removes the last `count` stored bytes of the value at `nth`.
    fn shorten(&mut self, nth: usize, count: usize, room: &mut Room) {
        let end = self.extent(nth).end;
        self.stored.drain(end - count..end);
        self.starts[nth + 1..]
            .iter_mut()
            .for_each(|start| *start -= count as u32);
        if self.stored.len() < self.stored.capacity() / 2 {
            self.stored.shrink_to_fit();
        }
        room.give_back(count);
    }

    /// The one value that `pick` names, to be changed.
    pub(super) fn get(
        &mut self,
        target: Target<'_>,
        pick: &Pick,
        room: &mut Room,
    ) -> Result<Option<&mut Item>> {
        let key = key_of(pick);
        if !self.loose.contains_key(&key) {
            let Some(nth) = self.find(target, &key, room)? else {
                return Ok(None);
            };
            let (_, held) = read_keyed(&mut &self.stored[self.extent(nth)], target, nth);
            let item = held.to_item(value_of(target));
            let len = item.weight();
            // A value that is most of the buffer does not stay in it. Otherwise each level of a long
            // path could hold another copy of nearly the whole message.
            if len > self.stored.len() / 2 {
                let head = varint::encode(len as u64).1;
                let start = self.extent(nth).end - len - head;
                self.stored[start] = 0;
                self.shorten(nth, len + head - 1, room);
                room.0 = room.0.saturating_sub(len);
            } else {
                room.take(len)?;
            }
            room.0 = room.0.saturating_sub(NODE);
            self.loose.insert(key.clone(), Some(item));
        }
        Ok(self.loose.get_mut(&key).and_then(Option::as_mut))
    }

    /// Sets a singular field, an element that is there, or a key. `None` removes a key.
    pub(super) fn put(
        &mut self,
        target: Target<'_>,
        pick: &Pick,
        item: Option<Item>,
        room: &mut Room,
    ) -> Result<()> {
        room.take(NODE + item.as_ref().map_or(0, Item::weight))?;
        if *pick == Pick::Whole {
            room.give_back(mem::take(self).weight());
            self.store(target, None, Held::Bits(0), &mut Room(usize::MAX))?;
        }
        if let Some(old) = self.loose.insert(key_of(pick), item) {
            room.give_back(NODE + old.as_ref().map_or(0, Item::weight));
        }
        Ok(())
    }

    /// Removes an element that is there. Later ones move up.
    pub(super) fn remove(&mut self, target: Target<'_>, nth: usize, room: &mut Room) -> Result<()> {
        let key = MapKey::Number(nth as i128);
        self.find(target, &key, room)?;
        self.shorten(nth, self.extent(nth).len(), room);
        self.starts.remove(nth);
        self.len -= 1;
        for (key, item) in self.loose.split_off(&key) {
            match key {
                MapKey::Number(later) if later > nth as i128 => {
                    drop(self.loose.insert(MapKey::Number(later - 1), item))
                }
                _ => room.give_back(NODE + item.as_ref().map_or(0, Item::weight)),
            }
        }
        Ok(())
    }

    pub(super) fn write(&self, target: Target<'_>, writer: &mut Writer<'_, '_>) -> Result<()> {
        self.iter(target)
            .try_for_each(|(key, held)| match target.field.label {
                Label::Map => writer.message(target, |writer| {
                    key.write(Target::at(target.inner(), 0), writer)?;
                    held.write(value_of(target), writer)
                }),
                _ => held.write(target, writer),
            })
    }
}

fn key_of(pick: &Pick) -> MapKey {
    match pick {
        Pick::Key(key) => key.clone(),
        &Pick::Nth(nth) => MapKey::Number(nth as i128),
        Pick::Whole | Pick::Every => MapKey::Number(0),
    }
}
