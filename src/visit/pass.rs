//! The state of a visit, and its steps for single values and for lists.
//!
//! As in the index pass, each step returns whether the pass goes on.

use super::value::Give;
use super::{Unread, fault};
use crate::index::Pass;
use crate::schema::Table;
use crate::source::Source;
use crate::table::Node;
use crate::view::View;
use crate::view::codec::Codec;
use crate::wire::packed::{self, Block};
use crate::wire::{self, Cursor, LEN, Raw, Span, rarely, utf8};
use crate::{Error, Result};

/// The state of a visit to one message.
pub struct Visiting<'a> {
    /// Generated code runs the rounds on it.
    pub pass: Pass<'a>,
    table: &'static Table<'static>,
    payload: Raw,
    /// Why the pass has stopped, unless that is malformed input.
    pub(super) error: Option<Error>,
}

/// Sets the `nth` bit, and says whether it was set. Each singular field and each oneof has one.
#[inline(always)]
fn mark(seen: &mut [u64], nth: u32) -> bool {
    let (word, bit) = (&mut seen[nth as usize / 64], 1 << (nth % 64));
    core::mem::replace(word, *word | bit) & bit != 0
}

impl<'a> Visiting<'a> {
    /// Stands before the first field.
    #[inline(always)]
    pub fn new(table: &'static Table<'static>, buffer: &'a [u8], payload: Raw, depth: u16) -> Self {
        let pass = Pass::new(Cursor::new(buffer, payload.span(), depth));
        Self {
            pass,
            table,
            payload,
            error: None,
        }
    }

    /// The outcome, once the pass has stopped. `V` is the message's view.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn finish<V: View<'a>>(&self, seen: &mut [u64]) -> Result<()> {
        let cursor = self.pass.cursor();
        if self.error.is_none()
            && cursor.is_done()
            && V::__REQUIRED.iter().all(|&nth| mark(seen, nth))
        {
            return Ok(());
        }
        let message = (cursor.buffer(), self.payload, cursor.depth());
        Err(fault::explain::<V::__Index>(
            V::__TABLE,
            message,
            self.error,
        ))
    }

    /// A visit to an entry of a map in this message, whose errors name that map.
    #[inline(always)]
    pub(super) fn entry(&self, payload: Raw) -> Option<Self> {
        let cursor = self.pass.cursor();
        Some(Self::new(
            self.table,
            cursor.buffer(),
            payload,
            cursor.depth().checked_sub(1)?,
        ))
    }

    /// Steps over the field in hand, which has this tag, and gives its value if the message holds all of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take<C: Codec<'a>>(&mut self, tag: u32) -> Option<Raw> {
        let raw = self.pass.take(tag, C::take)?;
        (self.pass.cursor().pos() <= self.pass.cursor().end()).then_some(raw)
    }

    /// Ends the pass, because the field with this number occurs again at `offset`.
    #[inline(always)]
    pub(super) fn occurs_again(&mut self, number: u32, offset: usize) -> bool {
        self.error = Some(fault::occurs_again(self.table, number, offset));
        false
    }

    /// Takes note of what a method has returned. `None` stands for a value that was malformed.
    #[inline(always)]
    pub(super) fn goes_on(&mut self, outcome: Option<Result<()>>) -> bool {
        match outcome {
            Some(Ok(())) => true,
            Some(Err(error)) => {
                rarely();
                self.error = Some(error);
                false
            }
            None => self.pass.fail(),
        }
    }

    /// The step for a singular field or a member of a oneof.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn singular<C: Give<'a>, V: ?Sized>(
        &mut self,
        (seen, nth): (&mut [u64], u32),
        number: u32,
        visitor: &mut V,
        method: impl Fn(&mut V, C::Given) -> Result<()>,
    ) -> bool {
        let tag = wire::tag(number, C::WIRE_TYPE);
        if !self.pass.meets(tag) {
            return true;
        }
        let offset = self.pass.cursor().pos();
        let Some(raw) = self.take::<C>(tag) else {
            return false;
        };
        if !C::admits(raw.bits()) {
            rarely();
            return self.pass.peek();
        }
        if mark(seen, nth) {
            return self.occurs_again(number, offset);
        }
        let Some(value) = C::give(self.pass.cursor(), raw) else {
            return self.pass.fail();
        };
        self.goes_on(Some(method(visitor, value))) && self.pass.peek()
    }

    /// The step for a list.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn list<C: Give<'a>, V: ?Sized>(
        &mut self,
        _: (&mut [u64], u32),
        number: u32,
        visitor: &mut V,
        method: impl Fn(&mut V, C::Given) -> Result<()>,
    ) -> bool {
        let (tag, packed) = (wire::tag(number, C::WIRE_TYPE), wire::tag(number, LEN));
        if C::IS_NUMBER && self.pass.meets(packed) {
            let Some(run) = self.take::<C>(packed) else {
                return false;
            };
            let outcome =
                visit_run::<C, V>(self.pass.cursor().buffer(), run.span(), visitor, &method);
            return self.goes_on(outcome) && self.pass.peek();
        }
        let mut proved = utf8::Stretch::new(self.pass.cursor().buffer());
        while self.pass.meets(tag) {
            let Some(raw) = self.take::<C>(tag) else {
                return false;
            };
            if C::admits(raw.bits()) {
                let Some(value) = C::give_element(self.pass.cursor(), raw, &mut proved) else {
                    return self.pass.fail();
                };
                if !self.goes_on(Some(method(visitor, value))) {
                    return false;
                }
            }
            if !self.pass.peek() {
                return false;
            }
        }
        true
    }

    /// The whole pass over a MessageSet. `give` gets the number and the message of each extension.
    pub fn items(
        &mut self,
        seen: &mut [u64],
        mut give: impl FnMut(u32, Unread<'a, ()>) -> Result<()>,
    ) {
        let cursor = self.pass.cursor();
        let source = Source::contiguous(cursor.buffer(), self.payload, cursor.depth());
        let node = Node::new(self.table, source);
        self.error = (node.each(|position, field, record| {
            if mark(seen, position as u32) {
                return Err(fault::occurs_again(
                    self.table,
                    field.number,
                    record.extent.start,
                ));
            }
            let depth = node.nested(field, record.value.into())?.source.depth();
            give(field.number, Unread::at(source.buffer, record.value, depth))
        }))
        .err();
        self.pass.seek(cursor.end());
    }
}

/// Hands over the numbers of a packed run. Gives `None`, before any call, if the run is malformed.
#[cfg_attr(not(debug_assertions), inline(always))]
fn visit_run<'a, C: Give<'a>, V: ?Sized>(
    buffer: &'a [u8],
    mut run: Span,
    visitor: &mut V,
    method: &impl Fn(&mut V, C::Given) -> Result<()>,
) -> Option<Result<()>> {
    let (packing, mut block) = (const { C::TYPE.packing() }, Block::new());
    packed::is_well_formed(buffer, run, C::WIRE_TYPE).then_some(())?;
    loop {
        let array = if packing.is_fixed() {
            core::mem::replace(&mut run, Span::new(0, 0)).of(buffer)
        } else {
            block.fill(buffer, &mut run, packing);
            block.unread()
        };
        for lane in packing.lanes(array) {
            if let Some(Err(error)) = C::give_lane(lane).map(|value| method(visitor, value)) {
                return Some(Err(error));
            }
        }
        if run.start >= run.end {
            return Some(Ok(()));
        }
    }
}
