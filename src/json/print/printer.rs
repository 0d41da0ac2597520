//! The state of one printing: its stacks, its faults, and passing text on to a writer.

use alloc::vec::Vec;
use core::fmt::Display;

use super::output::Output;
use super::text::Text;
use crate::convert::Entry;
use crate::index::Slot;
use crate::json::error::{Error, Result};
use crate::json::options::{Options, Selected};
use crate::json::plan::Spelling;

/// How much text gathers before it goes to the writer.
pub(super) const PIECE: usize = 32 << 10;

/// How many faults are listed for one message.
const MOST_FAULTS: usize = 1000;

/// Whoever adds to a stack takes that off again, also when it fails. Printing may go on after an
/// error, and the oneofs of an index are found from the top of its stack.
#[derive(Default)]
pub(super) struct Stacks {
    /// The indexes of the open messages.
    pub(super) slots: Vec<Slot>,
    /// The entries of the open maps.
    pub(super) entries: Vec<Entry>,
}

/// Takes a piece of compact text.
pub(super) type Drain<'p> = &'p mut dyn FnMut(&[u8]) -> Result<()>;

pub(super) struct Printer<'p, 'a> {
    pub(super) options: &'p Options,
    pub(super) spelling: Spelling,
    pub(super) buffer: &'a [u8],
    pub(super) stacks: &'p mut Stacks,
    pub(super) drain: Option<Drain<'p>>,
    /// Whether the text so far may yet be taken back.
    pub(super) is_tentative: bool,
    /// The [bits](crate::json::plan::Plan::bit) of the types that are not tried in one pass any more.
    pub(super) disorderly: u64,
    /// Whether all attempts to print in one pass that are still open must give up.
    pub(super) is_abandoning: bool,
    /// Which fields of the message at hand a query has selected, unless it is all of them.
    pub(super) selected: Option<&'p Selected>,
    /// Whether there may be bytes that printing has not checked, like a string that a later one replaced.
    pub(super) may_have_skipped: bool,
    /// Whether it may have left out an unknown field. It starts as true if nobody wants to know.
    pub(super) may_have_dropped: bool,
    /// Whether printing goes on past faults.
    pub(super) keeps_going: bool,
    pub(super) faults: Vec<Error>,
}

impl<'p, 'a> Printer<'p, 'a> {
    #[inline]
    pub(super) fn new(options: &'p Options, buffer: &'a [u8], stacks: &'p mut Stacks) -> Self {
        Self {
            options,
            spelling: options.spelling(),
            buffer,
            stacks,
            drain: None,
            is_tentative: false,
            disorderly: if options.defaults { u64::MAX } else { 0 },
            is_abandoning: false,
            selected: options.selected.as_deref(),
            may_have_skipped: false,
            may_have_dropped: true,
            keeps_going: false,
            faults: Vec::new(),
        }
    }

    /// Notes a fault if printing goes on past those, and otherwise gives it back.
    #[cold]
    pub(super) fn tolerate(&mut self, fault: impl Into<Error>) -> Result<()> {
        if !self.keeps_going || self.is_tentative {
            return Err(fault.into());
        }
        match self.faults.len() {
            ..MOST_FAULTS => self.faults.push(fault.into()),
            MOST_FAULTS => self
                .faults
                .push(Error::data("further faults are not listed")),
            _ => {}
        }
        Ok(())
    }

    /// Runs `print`, and puts `step` before the path of its error and of the faults that it notes.
    #[inline(always)]
    pub(super) fn within(
        &mut self,
        step: impl Display,
        print: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let known = self.faults.len();
        let outcome = print(self);
        if outcome.is_ok() && self.faults.len() == known {
            return Ok(());
        }
        self.add_step(&step, known, outcome)
    }

    #[cold]
    fn add_step(&mut self, step: &dyn Display, known: usize, outcome: Result<()>) -> Result<()> {
        let noted = self.faults.split_off(known);
        self.faults
            .extend(noted.into_iter().map(|fault| fault.within(step)));
        outcome.map_err(|error| error.within(step))
    }

    /// Passes on the text that has gathered, if that is much.
    #[inline(always)]
    pub(super) fn relieve(&mut self, out: &mut impl Output) -> Result<()> {
        match out.as_text() {
            Some(text) if self.drain.is_some() && text.len() >= PIECE && !self.is_tentative => {
                self.pass_on(text)
            }
            _ => Ok(()),
        }
    }

    #[cold]
    fn pass_on(&mut self, text: &mut Text) -> Result<()> {
        if let Some(drain) = &mut self.drain {
            drain(text.settled())?;
            text.drop_settled();
        }
        Ok(())
    }
}

/// A position in a list or a key of a map, as a step of a path.
pub(super) struct Index<T>(pub(super) T);

impl<T: Display> Display for Index<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "[{}]", self.0)
    }
}
