//! Decoding a repeated field into a `Vec`.

use alloc::vec::Vec;

use super::decoder::Decoder;
use super::field::{DecodeField, raw_of};
use super::unknown::{Keeper, keep_varint};
use super::value::{DecodeValue, create};
use crate::schema::{FieldType, Label, Type};
use crate::wire::packed::{self, Run};
use crate::wire::{self, Cursor, LEN, Span};

#[diagnostic::do_not_recommend]
impl<T: DecodeValue<E>, E> DecodeField<E> for Vec<T> {
    const FIELD_TYPE: FieldType = T::FIELD_TYPE.labelled(Label::Repeated);

    #[inline(always)]
    fn absent() -> Self {
        Self::new()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(
        &mut self,
        number: u32,
        tag: u32,
        cursor: &mut Cursor<'_>,
        decoder: &mut Decoder<'_>,
        keeper: Keeper<'_>,
    ) -> Option<bool> {
        if const { T::TYPE.is_number() } && tag == wire::tag(number, LEN) {
            let run = cursor.value(LEN)?.span();
            (run.end <= cursor.end()).then_some(())?;
            return take_run(self, decoder, run, number, keeper).map(|()| true);
        }
        let pos = cursor.pos();
        let Some(raw) = raw_of::<T, E>(number, tag, cursor)? else {
            return Some(false);
        };
        if self.len() == self.capacity() {
            let more = if !self.is_empty() {
                1
            } else if T::WIRE_TYPE == LEN {
                1 + following(*cursor, tag)
            } else if const { T::TYPE.is_number() } {
                4
            } else {
                1
            };
            decoder.reserve(self, more, pos)?;
        }
        if const { T::TYPE.is_message() } {
            // A message is built in place, since it can be large, and moving it just after writing it is slow.
            create::<T, E, _>(decoder, pos, size_of::<T>(), || {
                self.extend(core::iter::once_with(T::empty))
            })?;
            self.last_mut()?.apply(decoder, raw)?;
        } else {
            self.push(T::read(decoder, raw)?);
        }
        Some(true)
    }
}

/// How many whole length-delimited fields with this tag follow in a row.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn following(mut cursor: Cursor<'_>, tag: u32) -> usize {
    let mut count = 0;
    while let Some(peeked) = cursor.peek().filter(|&peeked| cursor.is_at(tag, peeked)) {
        if cursor
            .take(tag, peeked)
            .is_none_or(|raw| raw.span().end > cursor.end())
        {
            break;
        }
        count += 1;
        cursor.prefetch();
    }
    count
}

#[inline(never)]
fn take_run<T: DecodeValue<E>, E>(
    list: &mut Vec<T>,
    decoder: &mut Decoder<'_>,
    span: Span,
    number: u32,
    keeper: Keeper<'_>,
) -> Option<()> {
    let (buffer, packing) = (decoder.buffer, const { T::TYPE.packing() });
    packed::is_well_formed(buffer, span, T::WIRE_TYPE).then_some(())?;
    if T::TYPE == Type::ClosedEnum {
        return take_closed_enums(list, decoder, span, number, keeper);
    }
    let begin = |count| decoder.reserve(list, count, span.start).map(|()| list);
    let take =
        |list: &mut &mut Vec<T>, array: &[u8]| list.extend(packing.lanes(array).map(T::from_lane));
    packed::copy_out(buffer, span, packing, begin, take).map(drop)
}

/// Reads a packed run of a closed enum one number at a time. An undeclared number becomes an unknown
/// field with all its 64 bits, which the block decoder would cut to 32.
fn take_closed_enums<T: DecodeValue<E>, E>(
    list: &mut Vec<T>,
    decoder: &mut Decoder<'_>,
    span: Span,
    number: u32,
    mut keeper: Keeper<'_>,
) -> Option<()> {
    let mut run = Run::new(decoder.buffer, span);
    decoder.reserve(
        list,
        packed::count(decoder.buffer, span, T::WIRE_TYPE),
        span.start,
    )?;
    while let Some(bits) = run.pop(T::WIRE_TYPE) {
        match &mut keeper {
            _ if T::admits(bits) => list.push(T::from_lane(bits)),
            Some(keeper) => keep_varint(number, bits, keeper, decoder, span.start)?,
            None => {}
        }
    }
    Some(())
}
