//! Lists and maps.

use core::fmt;
use core::iter::FusedIterator;

use super::holder::{Holder, not_utf8, value};
use super::{Error, MessageType, Value};
use crate::index::{Occurrences, Runs, Slot};
use crate::schema::{Field, Type};
use crate::table::{Elements, Node};
use crate::wire::{self, LEN, Raw, utf8};

/// The values of a repeated field, not yet read.
///
/// ```
#[doc = include_str!("example.md")]
/// let user = user_type.parse(b"\x12\x03new\x12\x03vip")?;
/// let Some(Value::List(tags)) = user.get("tags")? else { unreachable!() };
/// assert_eq!(tags.len(), 2);
/// assert!(matches!(tags.iter().last().unwrap()?, Value::String("vip")));
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct List<'s, 'a> {
    pub(super) holder: Holder<'s, 'a>,
    pub(super) field: &'s Field<'s>,
    pub(super) slot: Slot,
}

impl<'s, 'a> List<'s, 'a> {
    /// The values in wire order. Each costs, and may fail, as in [`Message::get`](super::Message::get);
    /// a packed run is checked before its first value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn iter(&self) -> impl Iterator<Item = Result<Value<'s, 'a>, Error>> + Clone + use<'s, 'a> {
        self.into_iter()
    }

    /// How many items [`iter`](Self::iter) gives, errors included.
    ///
    /// It takes constant time for strings, bytes and messages. Packed numbers are counted without
    /// being decoded, except those of a closed enum.
    pub fn len(&self) -> usize {
        let (ty, source, list) = (self.field.ty, self.holder.node.source, self.slot.list());
        let tag = wire::tag(self.field.number, ty.wire_type());
        if !ty.is_number() {
            list.occurrences() as usize
        } else if ty != Type::ClosedEnum && Runs::check(source, list, tag).is_ok() {
            Runs::new(source, list, tag).count_elements()
        } else {
            self.holder.node.elements(self.field, self.slot).count()
        }
    }

    /// Whether there are no items. It costs no more than [`len`](Self::len).
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// The iterator of a [`List`].
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is consumed"]
pub struct ListIter<'s, 'a> {
    root: MessageType<'s>,
    elements: Elements<'s, 'a>,
    proved: utf8::Stretch<'a>,
}

impl<'s, 'a> IntoIterator for &List<'s, 'a> {
    type Item = Result<Value<'s, 'a>, Error>;
    type IntoIter = ListIter<'s, 'a>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn into_iter(self) -> ListIter<'s, 'a> {
        ListIter {
            root: self.holder.root,
            elements: self.holder.node.elements(self.field, self.slot),
            proved: utf8::Stretch::new(self.holder.node.source.buffer),
        }
    }
}

impl<'s, 'a> Iterator for ListIter<'s, 'a> {
    type Item = Result<Value<'s, 'a>, Error>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        let Self {
            root,
            elements,
            proved,
        } = self;
        // With an item made in each arm, each can lead straight to its arm in the caller's `match`.
        macro_rules! number {
            ($ty:ident) => {
                if let Some(lane) = elements.pop(Type::$ty.packing()) {
                    return Some(Ok(Value::of_lane(Type::$ty, lane)));
                }
            };
        }
        match elements.ty() {
            Type::Int32 | Type::Sint32 | Type::Sfixed32 => number!(Int32),
            Type::Int64 | Type::Sint64 | Type::Sfixed64 => number!(Int64),
            Type::Uint32 | Type::Fixed32 => number!(Uint32),
            Type::Uint64 | Type::Fixed64 => number!(Uint64),
            Type::Float => number!(Float),
            Type::Double => number!(Double),
            Type::Message | Type::Group => {
                let slot = elements.next_payload()?.into();
                return Some(value(
                    *root,
                    &elements.node,
                    elements.field,
                    Type::Message,
                    slot,
                ));
            }
            ty @ (Type::String | Type::Text) => {
                let span = elements.next_payload()?.span();
                return Some(match proved.check(span) {
                    Some(text) => Ok(Value::String(text)),
                    None if ty == Type::Text => {
                        Ok(Value::Bytes(span.of(elements.node.source.buffer)))
                    }
                    None => Err(not_utf8(*root, elements.node.source.buffer, span)),
                });
            }
            Type::Bytes => {
                return Some(Ok(Value::Bytes(
                    elements
                        .next_payload()?
                        .span()
                        .of(elements.node.source.buffer),
                )));
            }
            Type::Bool | Type::OpenEnum | Type::ClosedEnum => {}
        }
        Some(match elements.next_lane()? {
            Ok(lane) => Ok(Value::of_lane(elements.ty(), lane.raw().bits())),
            Err(error) => Err(Error::data(*root, elements.node.source.buffer, error)),
        })
    }
}

/// The entries of a map field, not yet read.
///
/// ```
#[doc = include_str!("example.md")]
/// let user = user_type.parse(b"\x22\x06\x0a\x02go\x10\x09")?;
/// let Some(Value::Map(scores)) = user.get("scores")? else { unreachable!() };
/// assert_eq!(scores.len(), 1);
/// for entry in scores {
///     assert!(matches!(entry?, (Value::String("go"), Value::I32(9))));
/// }
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Map<'s, 'a>(pub(super) List<'s, 'a>);

impl<'s, 'a> Map<'s, 'a> {
    /// The keys and values in wire order. Of entries with the same key, the last is the one that
    /// counts. Each step costs one pass over an entry, and fails if that is malformed.
    #[inline]
    pub fn iter(
        &self,
    ) -> impl Iterator<Item = Result<(Value<'s, 'a>, Value<'s, 'a>), Error>> + Clone + use<'s, 'a>
    {
        self.into_iter()
    }

    /// How many items [`iter`](Self::iter) gives, duplicate keys and errors included.
    ///
    /// It takes constant time, except that a map of closed enums is read.
    pub fn len(&self) -> usize {
        let entry_type = self.0.holder.node.message_type.message_of(self.0.field);
        match entry_type.fields() {
            [_, value] if value.ty == Type::ClosedEnum => self.iter().count(),
            _ => self.0.len(),
        }
    }

    /// Whether there are no items. It costs no more than [`len`](Self::len).
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// The iterator of a [`Map`].
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is consumed"]
pub struct MapIter<'s, 'a> {
    map: List<'s, 'a>,
    entries: Occurrences<'a>,
    /// The entry that was found last.
    entry: Node<'s, 'a>,
    slots: [Slot; 2],
}

impl<'s, 'a> IntoIterator for &Map<'s, 'a> {
    type Item = Result<(Value<'s, 'a>, Value<'s, 'a>), Error>;
    type IntoIter = MapIter<'s, 'a>;

    #[inline]
    fn into_iter(self) -> MapIter<'s, 'a> {
        let node = self.0.holder.node;
        MapIter {
            map: self.0,
            entries: Occurrences::new(node.source, self.0.slot.list()),
            entry: node,
            slots: [Slot::EMPTY; 2],
        }
    }
}

impl MapIter<'_, '_> {
    /// Indexes an entry, and says whether it is a known field.
    #[inline(never)]
    fn open(&mut self, entry: Raw) -> Result<bool, Error> {
        let holder = &self.map.holder;
        let explain = |error| holder.explain(error);
        self.entry = (holder.node.nested(self.map.field, entry.into())).map_err(explain)?;
        let is_known;
        (self.slots, is_known) = self.entry.entry_slots().map_err(explain)?;
        Ok(is_known)
    }
}

impl<'s, 'a> Iterator for MapIter<'s, 'a> {
    type Item = Result<(Value<'s, 'a>, Value<'s, 'a>), Error>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let entry = self
                .entries
                .next_payload(wire::tag(self.map.field.number, LEN))?;
            match self.open(entry) {
                Ok(true) => break,
                Ok(false) => {}
                Err(error) => return Some(Err(error)),
            }
        }
        let (root, [key, held]) = (self.map.holder.root, self.entry.message_type.fields()) else {
            return None;
        };
        Some(match value(root, &self.entry, key, key.ty, self.slots[0]) {
            Ok(key) => match value(root, &self.entry, held, held.ty, self.slots[1]) {
                Ok(held) => Ok((key, held)),
                Err(error) => Err(error),
            },
            Err(error) => Err(error),
        })
    }
}

macro_rules! collection_traits {
    ($collection:ident, $iter:ident) => {
        impl<'s, 'a> IntoIterator for $collection<'s, 'a> {
            type Item = <$iter<'s, 'a> as Iterator>::Item;
            type IntoIter = $iter<'s, 'a>;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn into_iter(self) -> $iter<'s, 'a> {
                (&self).into_iter()
            }
        }

        impl FusedIterator for $iter<'_, '_> {}

        impl fmt::Debug for $iter<'_, '_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.clone()).finish()
            }
        }

        impl fmt::Debug for $collection<'_, '_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self).finish()
            }
        }
    };
}
collection_traits!(List, ListIter);
collection_traits!(Map, MapIter);
