//! Writing a map, and refusing a key that comes twice.

use alloc::string::String;
use core::cmp::Ordering;

use super::input::Input;
use super::parser::{Aim, Parser};
use super::scalar;
use crate::convert::rank_of_bytes;
use crate::dynamic::Key;
use crate::encode::writer::{Target, Writer};
use crate::json::error::{Error, Result};
use crate::json::plan::Plan;
use crate::quoted::Quoted;
use crate::schema::Type;
use crate::schema::integer::integer_bits;

/// A key that an open map has had.
#[derive(Clone, Copy)]
pub(super) struct SeenKey {
    /// Sorts as the key does. Only strings that differ can have the same.
    rank: u64,
    /// Where a string lies among the bytes of all keys.
    start: u32,
    len: u32,
}

/// Where a map's keys start on the stacks, and whether each has been above the one before.
pub(super) struct OpenMap {
    base: usize,
    bytes_base: usize,
    is_rising: bool,
    /// A Bloom filter of the keys, and whether it has had a key twice. If not, they need no sorting.
    filter: [u64; 8],
    may_repeat: bool,
}

/// Adding this moves the lowest `i64` to zero.
const HALF: u64 = 1 << 63;

impl OpenMap {
    /// Enters a key in the filter, by its first eight bytes and its last eight.
    #[inline(always)]
    fn enter(&mut self, key: SeenKey, all: &[u8]) {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let end = key
            .text(all)
            .last_chunk()
            .map_or(0, |&end| u64::from_le_bytes(end));
        let hash = (key.rank ^ end.rotate_left(17)).wrapping_mul(ODD);
        let hash = (hash ^ (hash >> 32)).wrapping_mul(ODD);
        let word = &mut self.filter[(hash >> 61) as usize];
        let bits = (1 << ((hash >> 55) & 63)) | (1 << ((hash >> 49) & 63));
        self.may_repeat |= *word & bits == bits;
        *word |= bits;
    }
}

impl SeenKey {
    #[inline]
    fn text(self, all: &[u8]) -> &[u8] {
        &all[self.start as usize..][..self.len as usize]
    }

    #[inline]
    fn cmp(self, other: Self, all: &[u8]) -> Ordering {
        (self.rank.cmp(&other.rank)).then_with(|| self.text(all).cmp(other.text(all)))
    }

    /// Makes the key, of this type, the first step of an error's path.
    #[cold]
    fn locate(self, error: Error, ty: Type, all: &[u8]) -> Error {
        let text = String::from_utf8_lossy(self.text(all));
        error.at(match ty {
            Type::String | Type::Text => Key::Str(&text),
            Type::Bool => Key::Bool(self.rank != 0),
            Type::Uint64 | Type::Fixed64 => Key::Unsigned(self.rank),
            _ => Key::Signed((self.rank ^ HALF) as i64),
        })
    }
}

impl Parser<'_> {
    #[inline(never)]
    pub(super) fn map(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        aim: &Aim<'_>,
    ) -> Result<()> {
        input.open_object()?;
        self.entries(input, writer, aim.target)
    }

    /// Writes the members of the open object as entries.
    pub(super) fn entries(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        map: Target<'_>,
    ) -> Result<()> {
        let entry = map.inner();
        let [key_field, _] = entry.fields() else {
            return Err(Error::data(format_args!(
                "expected a key and a value in {}",
                entry.name()
            )));
        };
        let (ty, value) = (key_field.ty, Aim::at(entry, Plan::of(entry), 1));
        let mut keys = self.open_map();
        while let Some(text) = input.key(self.stacks.keys.len() == keys.base)? {
            let (key, bits) = self.note_key(&mut keys, ty, text)?;
            let written = input.value(|input| {
                // Whether an enum's value is ignored must be known before its entry starts.
                let mut enum_bits = None;
                if value.target.field.ty.is_enum() {
                    enum_bits = self.bits(input.token()?, &value)?;
                    if enum_bits.is_none() {
                        return Ok(());
                    }
                }
                writer.message(map, |writer| {
                    match bits {
                        Some(bits) => writer.number(Target::at(entry, 0), bits)?,
                        None => {
                            writer.bytes(Target::at(entry, 0), key.text(&self.stacks.key_bytes))?
                        }
                    }
                    match enum_bits {
                        Some(bits) => Ok(writer.number(value.target, bits)?),
                        None => self.value(input, writer, value).map(drop),
                    }
                })?;
                self.check_memory(writer, self.size_of_keys())
            });
            written.map_err(|error| key.locate(error, ty, &self.stacks.key_bytes))?;
        }
        self.close_map(keys, ty)
    }

    #[inline]
    pub(super) fn open_map(&self) -> OpenMap {
        OpenMap {
            base: self.stacks.keys.len(),
            bytes_base: self.stacks.key_bytes.len(),
            is_rising: true,
            filter: [0; 8],
            may_repeat: false,
        }
    }

    /// How many bytes the keys of the open maps take.
    #[inline]
    pub(super) fn size_of_keys(&self) -> usize {
        self.stacks.keys.len() * size_of::<SeenKey>() + self.stacks.key_bytes.len()
    }

    /// Takes a map's keys off the stack. Fails if one has come twice.
    pub(super) fn close_map(&mut self, map: OpenMap, ty: Type) -> Result<()> {
        let OpenMap {
            base,
            bytes_base,
            is_rising,
            may_repeat,
            ..
        } = map;
        self.is_in_order &= is_rising;
        if may_repeat && !is_rising {
            let (keys, all) = (&mut self.stacks.keys[base..], &self.stacks.key_bytes[..]);
            keys.sort_unstable_by(|a, b| a.cmp(*b, all));
            if let Some(pair) = keys
                .windows(2)
                .find(|pair| pair[0].cmp(pair[1], all).is_eq())
            {
                return Err(pair[0].locate(Error::data("expected this key only once"), ty, all));
            }
        }
        self.stacks.keys.truncate(base);
        self.stacks.key_bytes.truncate(bytes_base);
        Ok(())
    }

    /// Puts a key on the stack. Gives it, and its wire bits unless it is a string.
    #[inline(always)]
    pub(super) fn note_key(
        &mut self,
        map: &mut OpenMap,
        ty: Type,
        text: &str,
    ) -> Result<(SeenKey, Option<u64>)> {
        let (mut key, mut bits) = (
            SeenKey {
                rank: 0,
                start: 0,
                len: 0,
            },
            None,
        );
        if let Type::String | Type::Text = ty {
            let all = &mut self.stacks.key_bytes;
            let end = u32::try_from(all.len() + text.len())
                .map_err(|_| Error::data(crate::ErrorKind::TooLarge))?;
            all.extend_from_slice(text.as_bytes());
            (key.rank, key.len) = (rank_of_bytes(text.as_bytes()), text.len() as u32);
            key.start = end - key.len;
        } else {
            let (rank, number) = number_key(ty, text).ok_or_else(|| {
                let (expected, found) = (scalar::describe(ty), Quoted(text));
                Error::data(format_args!("expected {expected} as a key, found {found}"))
            })?;
            (key.rank, bits) = (rank, Some(number));
        }
        let last = self.stacks.keys[map.base..].last();
        map.is_rising =
            map.is_rising && last.is_none_or(|last| last.cmp(key, &self.stacks.key_bytes).is_lt());
        map.enter(key, &self.stacks.key_bytes);
        self.stacks.keys.push(key);
        Ok((key, bits))
    }
}

/// The rank and the wire bits of a key that is no string.
fn number_key(ty: Type, text: &str) -> Option<(u64, u64)> {
    if ty == Type::Bool {
        return text
            .parse()
            .ok()
            .map(|truth: bool| (truth.into(), truth.into()));
    }
    // Google's libraries take a plus sign in a key, though not in a value.
    let number =
        (text.parse::<i64>().ok().map(i128::from)).or_else(|| scalar::quoted_integer(text))?;
    let shift = if matches!(ty, Type::Uint64 | Type::Fixed64) {
        0
    } else {
        HALF
    };
    Some((number as u64 ^ shift, integer_bits(ty, number)?))
}
