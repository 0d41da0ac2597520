//! Lists and maps.

use super::scalar::{WINDOW, bits, integer, is_shortest, window};
use super::{Known, Quick, Read, next};
use crate::json::escape::{is_reserved, mask_of};
use crate::json::parse::number::all_digits;
use crate::json::plan::{Expected, Form};

/// How many integers go to the writer at once.
const BATCH: usize = 32;

impl<'t> Quick<'_, '_, 't, '_, '_> {
    /// The key at `pos` and a window that starts with it, if it has no escapes and its colon follows at once.
    #[inline(always)]
    fn short_key(&self, pos: usize) -> Option<(&'t [u8; WINDOW], &'t str)> {
        let first =
            window(self.reader.padded, pos + 1).filter(|_| self.reader.padded[pos] == b'"')?;
        let len = mask_of(first, is_reserved).trailing_zeros() as usize;
        let spelling = self.reader.text.get(pos + 1..pos + 1 + len)?;
        (first.get(len..len + 2)? == b"\":").then_some((first, spelling))
    }

    /// The elements of an array, and its closing bracket.
    #[inline(never)]
    pub(super) fn elements(
        &mut self,
        known: &Known<'_>,
        position: usize,
        pos: usize,
    ) -> Option<usize> {
        let (text, field) = (self.reader.padded, known.pattern.fields.get(position)?);
        let inner = (field.element == Form::Message)
            .then(|| known.inner(position))
            .flatten();
        let is_run = field.element == Form::Integer && field.header.is_packed();
        let (mut pos, mut byte) = next(self.reader, text, pos);
        if byte == b']' {
            return Some(pos + 1);
        }
        loop {
            let read = match &inner {
                Some(inner) if byte == b'{' => Some(self.message(field, inner, pos + 1)?),
                _ if field.element == Form::String && byte == b'"' => {
                    self.string(text, field, pos + 1)?
                }
                _ if is_run && byte == b'"' => self.integers::<true>(field, pos)?,
                _ if is_run => self.integers::<false>(field, pos)?,
                _ => self.value(text, known, position, field, field.element, pos)?,
            };
            pos = match read {
                Some(end) => end,
                None => self.other_element(known, position, pos)?,
            };
            self.parser.has_memory(self.writer, 0).then_some(())?;
            match next(self.reader, text, pos) {
                (end, b',') => (pos, byte) = next(self.reader, text, end + 1),
                (end, b']') => return self.writer.end_run().ok().map(|()| end + 1),
                _ => return None,
            }
        }
    }

    /// An element of a list or a value of a map that is not in its usual form.
    #[inline(never)]
    fn other_element(&mut self, known: &Known<'_>, position: usize, pos: usize) -> Option<usize> {
        self.reader.pos = pos;
        self.parser
            .value(self.reader, self.writer, known.aim(position))
            .ok()?;
        Some(self.reader.pos)
    }

    /// Some elements of a packed list of integers.
    ///
    /// One mask finds the commas of a window, so reading a number need not wait for the one before it.
    #[inline(never)]
    fn integers<const IS_QUOTED: bool>(&mut self, field: &Expected, first: usize) -> Read {
        let (text, mut batch, mut count) = (self.reader.padded, [0; BATCH], 0);
        // Where the next element starts.
        let mut pos = first;
        'windows: while let (Some(wide), true) = (
            text.get(pos..)
                .and_then(<[u8]>::first_chunk::<{ 2 * WINDOW }>),
            count <= BATCH - WINDOW / 2,
        ) {
            let mut commas = mask_of(wide.first_chunk()?, |byte| byte == b',');
            let (base, mut start) = (pos, 0);
            if commas == 0 {
                break;
            }
            while commas != 0 {
                let end = commas.trailing_zeros() as usize;
                let Some(bits) = between::<IS_QUOTED>(wide, start, end, field) else {
                    break 'windows;
                };
                batch[count % BATCH] = bits;
                (count, start, commas) = (count + 1, end + 1, commas & (commas - 1));
                pos = base + start;
            }
        }
        // The last element has no comma after it.
        let last = window(text, pos)
            .filter(|_| count < BATCH)
            .and_then(|window| integer(window, field));
        let end = match last {
            Some((bits, len)) => {
                batch[count] = bits;
                count += 1;
                Some(pos + len)
            }
            None => (pos > first).then(|| pos - 1),
        };
        self.writer
            .numbers_after(&field.header, &batch[..count])
            .ok()
            .map(|()| end)
    }

    /// The entries of a map, and its closing brace.
    #[inline(never)]
    pub(super) fn entries(&mut self, known: &Known<'_>, position: usize, pos: usize) -> Read {
        let (text, map) = (self.reader.padded, known.pattern.fields.get(position)?);
        let entry = known.inner(position);
        // Whether an enum's value is ignored must be known before its entry starts.
        let Some((
            entry,
            [
                key,
                value @ Expected {
                    form:
                        Form::String
                        | Form::Integer
                        | Form::Message
                        | Form::Bool
                        | Form::Float
                        | Form::Double,
                    ..
                },
            ],
        )) = entry.map(|entry| (entry, &*entry.pattern.fields))
        else {
            return Some(None);
        };
        let (mut keys, key_type) = (
            self.parser.stacks.keys.open(),
            entry.message_type.fields().first()?.ty,
        );
        let (mut pos, mut byte) = next(self.reader, text, pos);
        while byte != b'}' {
            let short = self.short_key(pos);
            self.reader.pos = short.map_or(pos, |(_, spelling)| pos + spelling.len() + 3);
            let spelling = match short {
                Some((_, spelling)) => spelling,
                None => self.reader.quoted_key().ok()?,
            };
            let (_, number) = self
                .parser
                .stacks
                .keys
                .note(
                    &mut keys,
                    key_type,
                    spelling,
                    short.map(|(window, _)| window),
                )
                .ok()?;
            let start = self.writer.open_after(&map.header).ok()?;
            match (number, short) {
                (Some(bits), _) => self.writer.number_after(&key.header, bits),
                (_, Some((window, _))) => {
                    self.writer
                        .short_bytes_after(&key.header, window, spelling.len())
                }
                _ => self.writer.bytes_after(&key.header, spelling.as_bytes()),
            }
            .ok()?;
            pos = self.reader.pos;
            pos = next(self.reader, text, pos).0;
            pos = match self.value(text, &entry, 1, value, value.form, pos)? {
                Some(end) => end,
                None => self.other_element(&entry, 1, pos)?,
            };
            self.writer.close_after(&map.header, start).ok()?;
            self.parser
                .has_memory(self.writer, self.parser.stacks.keys.size())
                .then_some(())?;
            (pos, byte) = next(self.reader, text, pos);
            if byte == b',' {
                pos = next(self.reader, text, pos + 1).0;
            } else if byte != b'}' {
                return None;
            }
        }
        self.parser.is_in_order &= self.parser.stacks.keys.close(keys, key_type).ok()?;
        Some(Some(pos + 1))
    }
}

/// The wire bits of the integer from `start` to `end`, which lie in the first half of `wide`.
#[inline(always)]
fn between<const IS_QUOTED: bool>(
    wide: &[u8; 2 * WINDOW],
    start: usize,
    end: usize,
    field: &Expected,
) -> Option<u64> {
    let (start, end, quote) = (start % WINDOW, end % WINDOW, usize::from(IS_QUOTED));
    let is_negative = wide[start + quote] == b'-';
    let first = start + quote + usize::from(is_negative);
    let count = end.wrapping_sub(first + quote);
    if !(1..=8).contains(&count) {
        let (bits, len) = integer(wide[start..].first_chunk()?, field)?;
        return (start + len == end).then_some(bits);
    }
    let size = all_digits(u64::from_le_bytes(*wide[first..].first_chunk()?), count)?;
    let has_quotes = !IS_QUOTED || (wide[start] == b'"' && wide[first + count] == b'"');
    bits(field, is_negative, size).filter(|_| has_quotes && is_shortest(count, size))
}
