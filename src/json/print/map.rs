//! Printing maps, in key order.

use alloc::string::String;
use core::fmt;

use super::output::{Output, Piece};
use super::printer::{Index, Printer};
use super::value::{Subject, not_utf8};
use crate::json::error::Result;
use crate::json::plan::Plan;
use crate::quoted::Quoted;
use crate::schema::Type;
use crate::source::Source;
use crate::table::{Held, Node};
use crate::wire::{Raw, utf8};

impl<'a> Printer<'_, 'a> {
    #[inline(never)]
    pub(super) fn map(&mut self, out: &mut impl Output, held: Held<'_, '_, 'a>) -> Result<()> {
        let base = self.entries.len();
        let printed = self.entries(out, held, base);
        self.entries.truncate(base);
        printed
    }

    /// Sorts the entries on the stack from `base` up, and prints them.
    #[inline(always)]
    fn entries(
        &mut self,
        out: &mut impl Output,
        held: Held<'_, '_, 'a>,
        base: usize,
    ) -> Result<()> {
        match held.sort_entries(self.entries) {
            Ok(true) => {}
            Ok(false) => (self.gaps.unchecked, self.gaps.unknown) = (true, true),
            Err(error) => self.tolerate(error)?,
        }
        let (end, entry_type) = (
            self.entries.len(),
            held.node.message_type.message_of(held.field),
        );
        let value = Subject::at(entry_type, Plan::of(entry_type), 1);
        out.put(Piece::OpenObject(end - base));
        for at in base..end {
            let (entry, Some(value)) = (self.entries[at], value) else {
                break;
            };
            let source = Source::contiguous(self.buffer, entry.place, held.node.source.depth() - 1);
            let (inner, key_field) = (Node::new(entry_type, source), &entry_type.fields()[0]);
            let mended;
            let key = match key_of(key_field.ty, entry.key, self.buffer) {
                Some(key) => key,
                None => {
                    self.tolerate(not_utf8(&inner, key_field, entry.key.span()))?;
                    mended = String::from_utf8_lossy(entry.key.span().of(self.buffer));
                    Piece::Str(&mended)
                }
            };
            let step = Index(Key(&key, key_field.ty));
            self.within(step, |this| {
                out.nest(Some(key), |out| this.value(out, &inner, value, entry.value))
            })?;
            self.relieve(out)?;
        }
        out.put(Piece::CloseObject);
        Ok(())
    }
}

/// The key of a map as a string, unless it is not UTF-8.
#[inline(always)]
fn key_of(ty: Type, key: Raw, buffer: &[u8]) -> Option<Piece<'_>> {
    let lane = || ty.packing().lane(key.bits());
    Some(match ty {
        Type::String | Type::Text | Type::Bytes => Piece::Str(utf8::check(buffer, key.span())?),
        Type::Bool => Piece::Str(if lane() != 0 { "true" } else { "false" }),
        Type::Int32 | Type::Sint32 | Type::Sfixed32 => Piece::QuotedSigned((lane() as i32).into()),
        Type::Int64 | Type::Sint64 | Type::Sfixed64 => Piece::QuotedSigned(lane() as i64),
        _ => Piece::QuotedUnsigned(lane()),
    })
}

/// A key of this type, in a path.
struct Key<'k>(&'k Piece<'k>, Type);

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self.0 {
            Piece::QuotedSigned(number) => number.fmt(f),
            Piece::QuotedUnsigned(number) => number.fmt(f),
            Piece::Str(truth) if self.1 == Type::Bool => truth.fmt(f),
            Piece::Str(text) => Quoted(text).fmt(f),
            _ => Ok(()),
        }
    }
}
