//! The keys of a message's fields: choosing, quoting and finding them.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use alloc::{format, vec};

use crate::json::escape::is_plain;
use crate::json::options::Spelling;
use crate::schema::Field;

/// A key, also in the form in which it stands in compact text.
pub(in crate::json) struct Name {
    pub(in crate::json) text: Box<str>,
    /// The key in quotes, a colon, and then zeros.
    pub(in crate::json) quoted: [u8; Name::ROOM],
    /// How much of `quoted` counts. It is zero if the key is too long for it, or needs escapes.
    pub(in crate::json) quoted_len: usize,
}

impl Name {
    pub(in crate::json) const ROOM: usize = 32;

    pub(super) fn new(text: &str) -> Self {
        let (mut quoted, mut quoted_len) = ([0; Self::ROOM], 0);
        if text.len() + 3 <= Self::ROOM && is_plain(text.as_bytes()) {
            quoted_len = text.len() + 3;
            quoted[..quoted_len].copy_from_slice(format!("\"{text}\":").as_bytes());
        }
        Self {
            text: text.into(),
            quoted,
            quoted_len,
        }
    }
}

/// The JSON name of each field, or its own name where another field has that JSON name.
///
/// proto2 allows both `foo_bar` and `fooBar`. The second finds `fooBar` taken and falls back on its
/// own name, which pushes the first on to `foo_bar`.
pub(super) fn distinct<'s>(fields: &[Field<'s>]) -> Vec<&'s str> {
    let mut keys = Vec::from_iter(fields.iter().map(|field| field.json_name));
    let mut holders = BTreeMap::new();
    for (position, field) in fields.iter().enumerate() {
        if *holders.entry(field.json_name).or_insert(position) == position {
            continue;
        }
        let mut pushed = Some(position);
        while let Some(at) = pushed {
            keys[at] = fields[at].names.field;
            pushed = (holders.insert(keys[at], at))
                .filter(|&other| keys[other] != fields[other].names.field);
        }
    }
    keys
}

/// A key, and the position of its field for each [`Spelling`].
type Row = (Box<str>, [u32; 2]);

/// A hash table of all the keys of a message. Input adds none, so it cannot make a search long.
pub(super) struct Finder {
    /// At most a quarter is used. A key whose row is taken has the next free one.
    rows: Box<[Option<Row>]>,
}

impl Finder {
    pub(super) fn new(fields: &[Field<'_>], keys: &[&str]) -> Self {
        let own = || fields.iter().map(|field| field.names.field).zip(0..);
        let printed = || keys.iter().copied().zip(0..);
        let declared = || fields.iter().map(|field| field.json_name).zip(0..);
        let mut positions = BTreeMap::new();
        for (key, position) in printed().chain(own()).chain(declared()) {
            positions.entry(key).or_insert([position; 2]);
        }
        for (key, position) in own() {
            positions
                .entry(key)
                .and_modify(|both: &mut [u32; 2]| both[Spelling::Proto as usize] = position);
        }
        let mut rows = vec![None; (4 * positions.len()).next_power_of_two()].into_boxed_slice();
        for (key, positions) in positions {
            let mut at = hash(key.as_bytes());
            while rows[at & (rows.len() - 1)].is_some() {
                at += 1;
            }
            rows[at & (rows.len() - 1)] = Some((key.into(), positions));
        }
        Self { rows }
    }

    #[inline]
    pub(super) fn find(&self, key: &str, spelling: Spelling) -> Option<(usize, &str)> {
        let mut at = hash(key.as_bytes());
        loop {
            let (known, positions) = self.rows[at & (self.rows.len() - 1)].as_ref()?;
            if **known == *key {
                return Some((positions[spelling as usize] as usize, known));
            }
            at += 1;
        }
    }
}

/// A hash of 31 bits.
#[inline]
fn hash(key: &[u8]) -> usize {
    let mix =
        |sum: u64, word: u64| (sum.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let (mut sum, mut rest) = (key.len() as u64, key);
    while let Some((&word, after @ [_, ..])) = rest.split_first_chunk() {
        (sum, rest) = (mix(sum, u64::from_le_bytes(word)), after);
    }
    let last = match (key.last_chunk(), key.first_chunk(), key.last_chunk()) {
        (Some(&last), ..) => u64::from_le_bytes(last),
        (_, Some(&first), Some(&last)) => {
            u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(last))
        }
        _ => key
            .iter()
            .fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let sum = mix(sum, last);
    (mix(0, sum ^ (sum >> 32)) >> 33) as usize
}
