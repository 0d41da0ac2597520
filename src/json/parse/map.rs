//! Writing a map, in key order.

use alloc::vec::Vec;

use super::json::Json;
use super::parser::{Entry, Parser};
use super::scalar;
use crate::convert::Quoted;
use crate::convert::{Key, integer_bits};
use crate::convert::{Target, Writer};
use crate::json::error::{Error, Result};
use crate::schema::{MessageRef, Type};

impl<'s, 't> Parser<'s, 't> {
    #[inline(never)]
    pub(super) fn map(
        &mut self,
        writer: &mut Writer<'_, '_>,
        target: Target<'s>,
        json: Json<'t>,
    ) -> Result<()> {
        let entry = target.message_type.message_of(target.field);
        let [key_field, field] = entry.fields() else {
            return Err(no_entry(entry));
        };
        let value = Target {
            message_type: entry,
            field,
        };
        let mut entries = self.spare_entries.pop().unwrap_or_default();
        sort(key_field.ty, json, &mut entries)?;
        for &(_, position) in &entries {
            let (text, json) = json.member_at(position);
            if self.is_ignored(value, json) {
                continue;
            }
            let (key, bits) = key(key_field.ty, text)?;
            writer
                .message(target, |writer| {
                    match key {
                        Key::Str(text) => writer.bytes(Target::at(entry, 0), text.as_bytes())?,
                        _ => writer.number(Target::at(entry, 0), bits)?,
                    }
                    self.value(writer, value, json)
                })
                .map_err(|error| error.at(key))?;
        }
        self.spare_entries.push(entries);
        Ok(())
    }
}

/// Replaces `entries` by those of `map`, in key order. Fails if a key is unfit or repeated.
fn sort(key_type: Type, map: Json<'_>, entries: &mut Vec<Entry>) -> Result<()> {
    let positions = map.member_positions()?;
    let count = positions.clone().count();
    entries.clear();
    if entries.capacity() < count {
        // Growing would hold the old room beside the new, and take up to twice what is needed.
        *entries = Vec::new();
        entries.reserve_exact(count);
    }
    let text = |position| map.key_at(position);
    let is_text = matches!(key_type, Type::String | Type::Text);
    let shared = if is_text {
        shared_start(positions.clone().map(text))
    } else {
        0
    };
    for position in positions {
        let (key, _) = key(key_type, text(position))?;
        entries.push((rank(key_type, key, shared), position));
    }
    let order = |a: &Entry, b: &Entry| match a.0 == b.0 && is_text {
        true => text(a.1).cmp(text(b.1)),
        false => a.0.cmp(&b.0),
    };
    entries.sort_unstable_by(order);
    match entries
        .windows(2)
        .find(|pair| order(&pair[0], &pair[1]).is_eq())
    {
        Some(pair) => {
            Err(Error::data("expected this key only once").at(key(key_type, text(pair[0].1))?.0))
        }
        None => Ok(()),
    }
}

/// How many bytes at their start all the `keys` have in common.
fn shared_start<'t>(mut keys: impl Iterator<Item = &'t str>) -> usize {
    let first = keys.next().unwrap_or_default();
    keys.fold(first.len(), |len, key| {
        let pairs = first.bytes().zip(key.bytes()).take(len);
        pairs.take_while(|(a, b)| a == b).count()
    })
}

/// A number that sorts as the keys of this type do. For a string it is the eight bytes after those
/// that are `shared`, so only there can different keys have the same.
fn rank(ty: Type, key: Key<'_>, shared: usize) -> u64 {
    // Adding this moves the lowest `i64` to zero.
    const HALF: u64 = 1 << 63;
    match key {
        Key::Bool(truth) => truth.into(),
        Key::Signed(number) => HALF.wrapping_add_signed(number),
        Key::Unsigned(number) if matches!(ty, Type::Uint64 | Type::Fixed64) => number,
        Key::Unsigned(number) => HALF + number,
        Key::Str(text) => rank(ty, Key::Bytes(text.as_bytes()), shared),
        Key::Bytes(bytes) => {
            let rest = &bytes[shared..];
            let (mut start, len) = ([0; 8], rest.len().min(8));
            start[..len].copy_from_slice(&rest[..len]);
            u64::from_be_bytes(start)
        }
    }
}

/// The key of a map, and its wire bits unless it is a string.
fn key(ty: Type, text: &str) -> Result<(Key<'_>, u64)> {
    let parsed = match ty {
        Type::String | Type::Text => Some((Key::Str(text), 0)),
        Type::Bool => text
            .parse()
            .ok()
            .map(|truth| (Key::Bool(truth), truth.into())),
        _ => scalar::quoted_integer(text).and_then(|number| {
            let key = u64::try_from(number).map_or(Key::Signed(number as i64), Key::Unsigned);
            Some((key, integer_bits(ty, number)?))
        }),
    };
    parsed.ok_or_else(|| {
        let (expected, found) = (scalar::describe(ty), Quoted(text));
        Error::data(format_args!("expected {expected} as a key, found {found}"))
    })
}

#[cold]
fn no_entry(entry: MessageRef<'_>) -> Error {
    Error::data(format_args!(
        "expected a key and a value in {}",
        entry.name()
    ))
}
