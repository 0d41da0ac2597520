//! One long message in pieces, each a message with some of the elements of its list.

use std::io::Read;

use wireview::raw::{self, Value};
use wireview::reflect::{Field, Query};
use wireview::{ErrorKind, Limits};

use super::compression::Cap;
use super::item::Piece;
use super::reader::{TOO_LARGE, too_large};
use crate::failure::{Failure, Result};

/// About how many bytes a piece has.
const PIECE: usize = 128 << 10;

/// What [`Query::top_level_list`] says.
pub struct List<'s> {
    field: Field<'s>,
    others: Vec<Field<'s>>,
}

/// The fields beside the list that each piece needs.
#[derive(Default)]
pub struct Others {
    bytes: Vec<u8>,
    /// Where they start in the message, if they lie together.
    offset: Option<u64>,
}

impl<'s> List<'s> {
    pub fn of(query: &Query<'s>) -> Option<Self> {
        query
            .top_level_list()
            .map(|(field, others)| Self { field, others })
    }

    /// Whether each piece needs fields that may lie anywhere in the message, which so must be read twice.
    pub fn needs_others(&self) -> bool {
        !self.others.is_empty()
    }

    /// Finds those fields.
    pub fn others(&self, reader: impl Read, cap: Cap, limits: Limits) -> Result<Others> {
        let mut others = Others::default();
        self.runs(reader, cap, limits, 0, &mut |bytes, piece, is_other| {
            if is_other {
                let (start, len) = (others.offset, others.bytes.len() as u64);
                others.offset = piece
                    .offset
                    .checked_sub(len)
                    .filter(|&here| len == 0 || Some(here) == start);
                others.bytes.extend(bytes);
            }
            refuse_above(cap, others.bytes.len() as u64)
        })?;
        Ok(others)
    }

    /// Calls `visit` with each piece, which ends with `others`. `cap` limits one field of the message.
    pub fn pieces(
        &self,
        reader: impl Read,
        others: &Others,
        (cap, limits): (Cap, Limits),
        visit: &mut dyn FnMut(&[u8], Piece<'s>) -> Result,
    ) -> Result {
        self.runs(
            reader,
            cap,
            limits,
            others.bytes.len(),
            &mut |bytes, piece, is_other| match &others.bytes[..] {
                _ if is_other => Ok(()),
                [] => visit(bytes, piece),
                added => {
                    let added_at = Some((bytes.len() as u32, others.offset));
                    visit(&[bytes, added].concat(), Piece { added_at, ..piece })
                }
            },
        )
    }

    /// Cuts the message between its fields. Each of the other fields comes alone, and `visit` is told that it is one.
    fn runs(
        &self,
        mut reader: impl Read,
        cap: Cap,
        limits: Limits,
        least: usize,
        visit: &mut dyn FnMut(&[u8], Piece<'s>, bool) -> Result,
    ) -> Result {
        let (mut buffer, mut wanted) = (Vec::new(), PIECE.max(least) as u64);
        let (list, number) = (self.field.name(), self.field.number());
        let mut next = Piece {
            list,
            index: 0,
            offset: 0,
            added_at: None,
        };
        loop {
            // What came before a fault in a layer below is delivered first.
            let read = (&mut reader).take(wanted).read_to_end(&mut buffer);
            let (mut start, mut end, mut count, mut fault) = (0, 0, 0, None);
            let mut cut = |bytes: &[u8], count: u64, is_piece: bool| {
                let piece = next;
                (next.index, next.offset) =
                    (piece.index + count, piece.offset + bytes.len() as u64);
                if bytes.is_empty() {
                    Ok(())
                } else {
                    visit(bytes, piece, !is_piece)
                }
            };
            for field in raw::fields_with(&buffer, limits) {
                let Ok(field) = field.map_err(|error| fault = Some(error.kind())) else {
                    break;
                };
                end = field.range().end;
                if field.number() == number {
                    count += u64::from(matches!(field.value(), Value::Len(_)));
                } else if self
                    .others
                    .iter()
                    .any(|other| other.number() == field.number())
                {
                    cut(
                        &buffer[start..field.range().start],
                        std::mem::take(&mut count),
                        true,
                    )?;
                    cut(&buffer[field.range()], 0, false)?;
                    start = end;
                }
            }
            cut(&buffer[start..end], count, true)?;
            buffer.drain(..end);
            let has_ended = (read? as u64) < wanted;
            match fault {
                None if has_ended => return Ok(()),
                Some(kind) if has_ended || kind != ErrorKind::Truncated => {
                    let error = self.field.owner().parse_with(&buffer, limits).err();
                    return Err(next.locate(error.map_or(Failure::data(kind), Failure::from)));
                }
                _ => {}
            }
            let least_len = declared_len(&buffer).unwrap_or(buffer.len() as u64);
            refuse_above(cap, least_len).map_err(|failure| {
                failure.within(format_args!("the field at byte {}", next.offset))
            })?;
            wanted = PIECE.max(least).max(buffer.len()) as u64;
            wanted = wanted
                .min((TOO_LARGE - 1).saturating_sub(buffer.len() as u64))
                .max(1);
        }
    }
}

/// The length that the field at the start of `bytes` states, if it is of a kind that has one.
fn declared_len(bytes: &[u8]) -> Option<u64> {
    let (tag, tag_len) = raw::decode_varint(bytes).ok()?;
    let (len, len_len) = raw::decode_varint(&bytes[tag_len..]).ok()?;
    (tag & 7 == 2).then_some(len.saturating_add((tag_len + len_len) as u64))
}

fn refuse_above(cap: Cap, len: u64) -> Result {
    match len {
        TOO_LARGE.. => Err(too_large()),
        _ if len > cap.bytes => Err(cap.passed_by("the compressed data")),
        _ => Ok(()),
    }
}
