//! The state of one printing: its faults, and passing text on to a writer.

use alloc::vec::Vec;
use core::fmt::Display;

use super::output::Output;
use super::text::Text;
use crate::json::error::{Error, Result};
use crate::json::options::{Options, Selected};
use crate::json::plan::Spelling;
use crate::table::Entry;

/// How much text gathers before it goes to the writer.
pub(super) const PIECE: usize = 32 << 10;

/// How many faults are listed for one message.
const MOST_FAULTS: usize = 1000;

/// What the printer is doing, which decides what a fault does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    /// A fault ends printing.
    Strict,
    /// A fault is noted, and printing goes on.
    Salvaging,
    /// An attempt to print in one pass is open. Its text may yet be taken back, as it is at a fault.
    Trying,
    /// All the attempts that are open must give up.
    Abandoning,
}

/// What printing has passed over.
#[derive(Clone, Copy)]
pub(super) struct Gaps {
    /// Bytes that it has not checked, like a string that a later one replaced.
    pub(super) unchecked: bool,
    /// Unknown fields, or what may be some.
    pub(super) unknown: bool,
}

/// Takes a piece of compact text.
pub(super) type Drain<'p> = &'p mut dyn FnMut(&[u8]) -> Result<()>;

pub(super) struct Printer<'p, 'a> {
    pub(super) options: &'p Options,
    pub(super) spelling: Spelling,
    pub(super) buffer: &'a [u8],
    /// The entries of the open maps. Whoever adds to it takes that off again, also when it fails.
    pub(super) entries: &'p mut Vec<Entry>,
    pub(super) drain: Option<Drain<'p>>,
    pub(super) state: State,
    /// The [bits](crate::json::plan::Plan::bit) of the types that are not tried in one pass any more.
    pub(super) disorderly: u64,
    /// Which fields of the message at hand a query has selected, unless it is all of them.
    pub(super) selected: Option<&'p Selected>,
    pub(super) gaps: Gaps,
    pub(super) faults: Vec<Error>,
}

impl<'p, 'a> Printer<'p, 'a> {
    /// Unless it `seeks_unknown` fields, which can take a further pass, it takes some for granted.
    #[inline]
    pub(super) fn new(
        options: &'p Options,
        buffer: &'a [u8],
        entries: &'p mut Vec<Entry>,
        seeks_unknown: bool,
    ) -> Self {
        Self {
            options,
            spelling: options.spelling(),
            buffer,
            entries,
            drain: None,
            state: State::Strict,
            disorderly: if options.own.defaults { u64::MAX } else { 0 },
            selected: options.own.selected.as_deref(),
            gaps: Gaps {
                unchecked: false,
                unknown: !seeks_unknown,
            },
            faults: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn is_in_attempt(&self) -> bool {
        matches!(self.state, State::Trying | State::Abandoning)
    }

    /// Notes a fault if printing goes on past those, and otherwise gives it back.
    #[cold]
    pub(super) fn tolerate(&mut self, fault: impl Into<Error>) -> Result<()> {
        if self.state != State::Salvaging {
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
            Some(text) if self.drain.is_some() && text.len() >= PIECE && !self.is_in_attempt() => {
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
