//! Where printed messages go, and the faults between them.

use std::io::{self, Write};

use crate::failure::{self, Failure, Result};
use crate::inspect::survey::Survey;
use crate::output::Output;

pub trait Report<'s>: Write {
    /// Takes note of what the printed messages leave out.
    fn dropped(&mut self) -> &mut Survey<'s>;

    /// Takes note of a fault, or fails with it if the command is to stop there.
    fn fault(&mut self, fault: Failure) -> Result;
}

/// Prints at once.
pub struct Direct<'s> {
    dropped: Survey<'s>,
    out: Output,
    keeps_going: bool,
    faults: u64,
}

impl<'s> Direct<'s> {
    pub fn new(out: Output, keeps_going: bool, dropped: Survey<'s>) -> Self {
        Self {
            dropped,
            out,
            keeps_going,
            faults: 0,
        }
    }

    /// How many faults it has gone past.
    pub fn faults(&self) -> u64 {
        self.faults
    }
}

impl<'s> Report<'s> for Direct<'s> {
    fn dropped(&mut self) -> &mut Survey<'s> {
        &mut self.dropped
    }

    fn fault(&mut self, fault: Failure) -> Result {
        if !(self.keeps_going && fault.is_data()) {
            return Err(fault);
        }
        self.out.flush()?;
        failure::report(&fault);
        self.faults += 1;
        Ok(())
    }
}

impl Write for Direct<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Holds everything back, until what comes before it has been printed.
pub struct Held<'s> {
    dropped: Survey<'s>,
    text: Vec<u8>,
    /// Each with the length of the text before it.
    faults: Vec<(usize, Failure)>,
}

impl<'s> Held<'s> {
    pub fn new(dropped: Survey<'s>) -> Self {
        Self {
            dropped,
            text: Vec::new(),
            faults: Vec::new(),
        }
    }

    /// Hands on all that it holds, and is then empty.
    pub fn replay(&mut self, report: &mut impl Report<'s>) -> Result {
        report.dropped().take_over(&mut self.dropped);
        let mut start = 0;
        for (end, fault) in self.faults.drain(..) {
            report.write_all(&self.text[start..end])?;
            report.fault(fault)?;
            start = end;
        }
        report.write_all(&self.text[start..])?;
        self.text.clear();
        Ok(())
    }
}

impl<'s> Report<'s> for Held<'s> {
    fn dropped(&mut self) -> &mut Survey<'s> {
        &mut self.dropped
    }

    fn fault(&mut self, fault: Failure) -> Result {
        self.faults.push((self.text.len(), fault));
        Ok(())
    }
}

impl Write for Held<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
