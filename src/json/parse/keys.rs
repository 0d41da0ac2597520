//! The keys of the open maps, to refuse one that comes twice.

use alloc::{string::String, vec::Vec};
use core::cmp::Ordering;

use super::scalar;
use crate::json::error::{Error, Result};
use crate::quoted::Quoted;
use crate::schema::Type;
use crate::schema::integer::integer_bits;
use crate::table::{Key, rank_of_bytes};
use crate::wire::high_bits::WINDOW;

/// A stack of keys.
#[derive(Default)]
pub(super) struct Keys {
    pub(super) all: Vec<SeenKey>,
    /// Those that are strings, end to end.
    pub(super) bytes: Vec<u8>,
}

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
    pub(super) base: usize,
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
    pub(super) fn text(self, all: &[u8]) -> &[u8] {
        &all[self.start as usize..][..self.len as usize]
    }

    #[inline]
    fn cmp(self, other: Self, all: &[u8]) -> Ordering {
        (self.rank.cmp(&other.rank)).then_with(|| self.text(all).cmp(other.text(all)))
    }

    /// Makes the key, of this type, the first step of an error's path.
    #[cold]
    pub(super) fn locate(self, error: Error, ty: Type, all: &[u8]) -> Error {
        let text = String::from_utf8_lossy(self.text(all));
        error.at(match ty {
            Type::String | Type::Text => Key::Str(&text),
            Type::Bool => Key::Bool(self.rank != 0),
            Type::Uint64 | Type::Fixed64 => Key::Unsigned(self.rank),
            _ => Key::Signed((self.rank ^ HALF) as i64),
        })
    }
}

impl Keys {
    #[inline]
    pub(super) fn open(&self) -> OpenMap {
        OpenMap {
            base: self.all.len(),
            bytes_base: self.bytes.len(),
            is_rising: true,
            filter: [0; 8],
            may_repeat: false,
        }
    }

    /// How many bytes the keys of the open maps take.
    #[inline]
    pub(super) fn size(&self) -> usize {
        self.all.len() * size_of::<SeenKey>() + self.bytes.len()
    }

    /// Takes a map's keys off the stack, and says whether they came in order. Fails if one has come twice.
    pub(super) fn close(&mut self, map: OpenMap, ty: Type) -> Result<bool> {
        let OpenMap {
            base,
            bytes_base,
            is_rising,
            may_repeat,
            ..
        } = map;
        if may_repeat && !is_rising {
            let (keys, all) = (&mut self.all[base..], &self.bytes[..]);
            keys.sort_unstable_by(|a, b| a.cmp(*b, all));
            if let Some(pair) = keys
                .windows(2)
                .find(|pair| pair[0].cmp(pair[1], all).is_eq())
            {
                return Err(pair[0].locate(Error::data("expected this key only once"), ty, all));
            }
        }
        self.all.truncate(base);
        self.bytes.truncate(bytes_base);
        Ok(is_rising)
    }

    /// Puts a key on the stack. Gives it, and its wire bits unless it is a string. A `window` that starts with
    /// the key is copied whole, which needs no branch on the length.
    #[inline(always)]
    pub(super) fn note(
        &mut self,
        map: &mut OpenMap,
        ty: Type,
        text: &str,
        window: Option<&[u8; WINDOW]>,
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
            let all = &mut self.bytes;
            let end = u32::try_from(all.len() + text.len())
                .map_err(|_| Error::data(crate::ErrorKind::TooLarge))?;
            key.rank = match window {
                Some(window) => {
                    all.extend_from_slice(window);
                    all.truncate(end as usize);
                    rank_of_bytes(window)
                        & !u64::MAX.checked_shr(8 * text.len() as u32).unwrap_or(0)
                }
                None => {
                    all.extend_from_slice(text.as_bytes());
                    rank_of_bytes(text.as_bytes())
                }
            };
            key.len = text.len() as u32;
            key.start = end - key.len;
        } else {
            let (rank, number) = number_key(ty, text).ok_or_else(|| {
                let (expected, found) = (scalar::describe(ty), Quoted(text));
                Error::data(format_args!("expected {expected} as a key, found {found}"))
            })?;
            (key.rank, bits) = (rank, Some(number));
        }
        let last = self.all[map.base..].last();
        map.is_rising = map.is_rising && last.is_none_or(|last| last.cmp(key, &self.bytes).is_lt());
        map.enter(key, &self.bytes);
        self.all.push(key);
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
