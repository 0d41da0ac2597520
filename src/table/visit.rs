//! One pass in wire order, which hands each field over as it comes and makes no index.
//!
//! Nothing can be taken back, so the pass knows no merging: it ends where a singular field or a oneof
//! occurs again. It only detects a fault, and does not read the items of a MessageSet.

use alloc::vec::Vec;

use crate::index::SlotId;
use crate::schema::{Field, Label, MessageRef, Type};
use crate::wire::{Cursor, Raw};

/// An occurrence of a declared field.
#[derive(Clone, Copy)]
pub(crate) struct Found<'s> {
    pub(crate) field: &'s Field<'s>,
    pub(crate) position: usize,
    pub(crate) tag: u32,
    /// Where the tag lies.
    #[cfg_attr(not(feature = "json"), allow(dead_code))]
    pub(crate) start: usize,
}

/// Takes the fields of one message. Each method that gives `None` ends the pass.
pub(crate) trait Taker<'s, 'a> {
    /// If not, the occurrence is stepped over.
    fn wants(&mut self, found: Found<'s>) -> bool;

    /// The value of a singular field that is no message. `ty` is its type, as a constant.
    fn scalar(&mut self, found: Found<'s>, ty: Type, value: Raw) -> Option<()>;

    /// Moves the cursor from the end of the tag past a singular message or group.
    fn message(&mut self, found: Found<'s>, cursor: &mut Cursor<'a>) -> Option<()>;

    /// The same for one occurrence of a list or a map, or for several that follow each other.
    fn list(&mut self, found: Found<'s>, cursor: &mut Cursor<'a>) -> Option<()>;

    /// Hears that an unknown field has been stepped over.
    fn unknown(&mut self);
}

/// Why a pass has not succeeded.
#[cfg_attr(not(feature = "reflect"), allow(dead_code))]
pub(crate) enum Halt {
    /// The field at this position occurs again, at this offset.
    Again(usize, usize),
    /// The message is malformed or lacks a required field, or the taker has ended the pass.
    Other,
}

/// Goes through the message at the cursor, and gives the position after it. That of a group ends with
/// `end_tag`, if its end has not been found yet.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn visit<'s, 'a>(
    owner: MessageRef<'s>,
    mut cursor: Cursor<'a>,
    end_tag: Option<u32>,
    taker: &mut impl Taker<'s, 'a>,
) -> Result<usize, Halt> {
    let (mut fields, mut oneofs, mut further) = (Seen(0), Seen(0), Vec::new());
    loop {
        let start = cursor.pos();
        let Some(tag) = cursor.tag() else {
            match end_tag.is_none() && cursor.is_done() {
                true => break,
                false => return Err(Halt::Other),
            }
        };
        let shortcut = owner.table.shortcuts.get(tag >> 3);
        let position = match shortcut.is_for(tag) {
            true => Some(shortcut.position()),
            false if Some(tag) == end_tag => break,
            false => owner.taker(tag),
        };
        let found = position
            .and_then(|position| Some((position, owner.fields().get(position)?)))
            .map(|(position, field)| Found {
                field,
                position,
                tag,
                start,
            })
            .filter(|found| {
                found.field.ty != Type::ClosedEnum
                    || is_declared(owner, found.field, cursor.rest().of(cursor.buffer()))
            });
        let Some(found) = found else {
            taker.unknown();
            cursor.skip(tag).ok_or(Halt::Other)?;
            continue;
        };
        let is_wanted = taker.wants(found);
        let goes_on = if found.field.label.is_list() {
            match is_wanted {
                true => taker.list(found, &mut cursor),
                false => cursor.skip(tag),
            }
        } else {
            let is_new = match found.field.slot {
                SlotId::Oneof(nth) => oneofs.insert(nth as usize, 1, &mut further),
                SlotId::Field { .. } => fields.insert(found.position, 0, &mut further),
            };
            // A member of a oneof that nobody wants still replaces one that was wanted.
            if !is_new && (is_wanted || found.field.slot.is_oneof()) {
                return Err(Halt::Again(found.position, start));
            }
            match is_wanted {
                true => singular(found, &mut cursor, taker),
                false => cursor.skip(tag),
            }
        };
        goes_on.ok_or(Halt::Other)?;
    }
    match owner.table.required_positions & !fields.0 == 0
        || has_required(owner, fields, &mut further)
    {
        true => Ok(cursor.pos()),
        false => Err(Halt::Other),
    }
}

/// One jump decides both how the value is read and what becomes of it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn singular<'s, 'a>(
    found: Found<'s>,
    cursor: &mut Cursor<'a>,
    taker: &mut impl Taker<'s, 'a>,
) -> Option<()> {
    macro_rules! by_type {
        ($($ty:ident)*) => {
            match found.field.ty {
                $(Type::$ty => taker.scalar(found, Type::$ty, take(cursor, Type::$ty.wire_type())?),)*
                Type::Message | Type::Group => taker.message(found, cursor),
            }
        };
    }
    by_type! {
        Int32 Int64 Uint32 Uint64 Sint32 Sint64 Bool OpenEnum ClosedEnum
        Double Fixed64 Sfixed64 Float Fixed32 Sfixed32 String Text Bytes
    }
}

/// The value after `tag`, if it ends within the message.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn take(cursor: &mut Cursor<'_>, tag: u32) -> Option<Raw> {
    cursor.value(tag).filter(|_| cursor.pos() <= cursor.end())
}

/// Steps over the next tag if it is this one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn is_next(cursor: &mut Cursor<'_>, tag: u32) -> bool {
    let start = cursor.pos();
    let is_next = cursor.tag() == Some(tag);
    if !is_next {
        cursor.seek(start);
    }
    is_next
}

/// Whether the number that starts `bytes` counts for a field of a closed enum. A list sees to its own.
#[inline]
fn is_declared(owner: MessageRef<'_>, field: &Field<'_>, bytes: &[u8]) -> bool {
    field.label.is_list()
        || crate::wire::varint::decode(bytes).is_some_and(|(bits, _)| owner.admits(field, bits))
}

#[cold]
#[inline(never)]
fn has_required(owner: MessageRef<'_>, mut fields: Seen, further: &mut Vec<u64>) -> bool {
    let mut all = owner.fields().iter().enumerate();
    owner.required() == 0
        || all.all(|(at, field)| field.label != Label::Required || !fields.insert(at, 0, further))
}

/// Which of the first 63 fields, or of the first 63 oneofs, have occurred. All others share a `Vec`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seen(u64);

impl Seen {
    /// Says whether the `nth` is new. `kind` is 0 for fields and 1 for oneofs.
    #[inline(always)]
    pub(crate) fn insert(&mut self, nth: usize, kind: usize, further: &mut Vec<u64>) -> bool {
        #[inline(never)]
        fn insert_further(nth: usize, further: &mut Vec<u64>) -> bool {
            further.resize(further.len().max(nth / 64 + 1), 0);
            let (word, bit) = (&mut further[nth / 64], 1 << (nth % 64));
            core::mem::replace(word, *word | bit) & bit == 0
        }

        if nth >= 63 {
            return insert_further(2 * nth + kind, further);
        }
        let before = self.0;
        self.0 |= 1 << nth;
        self.0 != before
    }
}
