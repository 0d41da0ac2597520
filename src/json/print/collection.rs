//! Printing lists.

use super::output::{Output, Piece};
use super::printer::{Index, Printer};
use super::value::Subject;
use crate::index::{ListWalk, Occurrences, Runs, Slot};
use crate::json::error::Result;
use crate::json::plan::Plan;
use crate::schema::Type;
use crate::table::Node;
use crate::wire::packed::{self, Packing};
use crate::wire::varint::encode_zigzag;
use crate::wire::{self, Raw};

impl<'a> Printer<'_, 'a> {
    /// A list of strings, bytes or messages.
    #[inline(never)]
    pub(super) fn payloads(
        &mut self,
        out: &mut impl Output,
        node: &Node<'_, 'a>,
        subject: Subject<'_>,
        slot: Slot,
    ) -> Result<()> {
        let (mut occurrences, mut count) = (Occurrences::new(node.source, slot.list()), 0_usize);
        out.put(Piece::OpenArray(occurrences.len()));
        let inner = subject
            .field
            .ty
            .is_message()
            .then(|| subject.owner.message_of(subject.field));
        let inner = inner.map(|inner| (inner, Plan::of(inner)));
        while let Some((mut cursor, first)) = occurrences.enter(subject.member.tag) {
            let is_printed =
                (out.as_text().zip(inner.as_ref())).is_some_and(|(text, (inner, plan))| {
                    self.try_element(text, inner, plan, &mut cursor, subject.member.tag)
                });
            let raw = if is_printed {
                None
            } else {
                cursor.value_from(subject.member.tag, first)
            };
            occurrences.leave(cursor);
            if let Some(raw) = raw {
                self.within(Index(count), |this| {
                    out.nest(None, |out| this.value(out, node, subject, raw.into()))
                })?;
            }
            self.relieve(out)?;
            count += 1;
        }
        out.put(Piece::CloseArray);
        Ok(())
    }

    /// Out of line, so that the room for decoded varints is not on the stack of every level.
    #[inline(never)]
    pub(super) fn numbers<O: Output>(
        &mut self,
        out: &mut O,
        node: &Node<'_, 'a>,
        subject: Subject<'_>,
        slot: Slot,
    ) -> Result<()> {
        let (
            Subject {
                owner,
                field,
                member,
            },
            list,
        ) = (subject, slot.list());
        let is_well_formed = match list.only_run() {
            Some(run) => packed::is_well_formed(self.buffer, run, member.tag & 7),
            None => Runs::check(node.source, list, member.tag).is_ok(),
        };
        if !is_well_formed {
            return self.broken_numbers(out, node, subject, slot);
        }
        let is_signed = matches!(field.ty, Type::Int32 | Type::Sint32 | Type::Sfixed32);
        let is_short_integer = is_signed || matches!(field.ty, Type::Uint32 | Type::Fixed32);
        // The usual long list is one run of such varints, which needs no walk.
        let run = list
            .only_run()
            .filter(|_| is_short_integer && member.tag & 7 == wire::VARINT);
        if let (Some(text), Some(mut run)) = (out.as_text(), run) {
            let mut block = packed::Block::new();
            text.put(Piece::OpenArray(0));
            while run.len() != 0 {
                block.fill(self.buffer, &mut run, field.ty.packing());
                text.integers(block.drain(), is_signed);
                self.relieve(text)?;
            }
            text.put(Piece::CloseArray);
            return Ok(());
        }
        let (packing, mut walk) = (
            field.ty.packing(),
            ListWalk::of_numbers(node.source, list, member.tag),
        );
        out.put(Piece::OpenArray(match field.ty {
            _ if !O::NEEDS_LENGTHS => 0,
            Type::ClosedEnum => node.elements(field, slot).count(),
            _ => walk.count_numbers(packing),
        }));
        let mut print = |lanes: &[u8]| {
            match out.as_text().filter(|_| is_short_integer) {
                Some(text) => text.integers(lanes, is_signed),
                None => {
                    for lane in packing
                        .lanes(lanes)
                        .filter(|&lane| owner.admits(field, lane))
                    {
                        self.number(out, subject, wire_bits(packing, lane))?;
                    }
                }
            }
            self.relieve(out)
        };
        // A run of fixed-width numbers comes as one array, however long.
        walk.fold_arrays(packing, Ok(()), |outcome, array| {
            outcome.and_then(|()| array.chunks(1024).try_for_each(&mut print))
        })?;
        out.put(Piece::CloseArray);
        Ok(())
    }

    #[inline(always)]
    fn number(&self, out: &mut impl Output, subject: Subject<'_>, bits: u64) -> Result<()> {
        out.nest(None, |out| {
            self.scalar(out, subject, subject.field.ty, Raw::from_bits(bits));
            Ok(())
        })
    }

    /// A list with a malformed run. If printing goes on, it has the numbers of all other runs.
    #[cold]
    fn broken_numbers(
        &mut self,
        out: &mut impl Output,
        node: &Node<'_, 'a>,
        subject: Subject<'_>,
        slot: Slot,
    ) -> Result<()> {
        let (
            Subject {
                owner,
                field,
                member,
            },
            buffer,
        ) = (subject, self.buffer);
        out.put(Piece::OpenArray(0));
        for span in Runs::new(node.source, slot.list(), member.tag) {
            if !packed::is_well_formed(buffer, span, member.tag & 7) {
                self.tolerate(
                    node.name_field(packed::error(buffer, span, member.tag & 7), field.number),
                )?;
                continue;
            }
            let mut run = packed::Run::new(buffer, span);
            while let Some(bits) = run.pop(member.tag & 7) {
                if owner.admits(field, bits) {
                    self.number(out, subject, bits)?;
                }
            }
        }
        out.put(Piece::CloseArray);
        Ok(())
    }
}

/// The bits that a lane has on the wire.
#[inline(always)]
fn wire_bits(packing: Packing, lane: u64) -> u64 {
    match packing {
        Packing::Zigzag32 => encode_zigzag((lane as i32).into()),
        Packing::Zigzag64 => encode_zigzag(lane as i64),
        _ => lane,
    }
}
