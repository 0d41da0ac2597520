//! Where results go, and the faults between them.

use std::io::{self, Write};
use std::mem;
use std::sync::mpsc::SyncSender;

use wireview_input::failure::{Failure, Result};
use wireview_input::survey::Survey;

use crate::args::Decode;
use crate::output::Output;
use crate::table::{self, Part};
use crate::tell;

/// A worker hands over what it holds once that takes this many bytes.
const MAX_HELD: usize = 8 << 20;

pub trait Report<'s>: Write {
    /// Takes note of what the results leave out.
    fn dropped(&mut self) -> &mut Survey<'s>;

    /// Takes note of a fault, or fails with it if the command is to stop there.
    fn fault(&mut self, fault: Failure) -> Result;

    /// Takes a part of the table, if there is one.
    fn part(&mut self, part: Option<Part>) -> Result;

    /// Takes note of so many records. It fails with [`Failure::enough`] if no more are wanted.
    fn count(&mut self, records: u64) -> Result;

    /// How many it has noted.
    fn records(&self) -> u64;

    /// How many more are wanted.
    fn records_left(&self) -> u64 {
        u64::MAX
    }
}

/// Writes at once.
pub struct Direct<'s> {
    dropped: Survey<'s>,
    out: Output,
    table: Option<table::Writer>,
    keeps_going: bool,
    limit: u64,
    records: u64,
    faults: u64,
}

impl<'s> Direct<'s> {
    pub fn new(
        args: &Decode,
        out: Output,
        table: Option<table::Writer>,
        dropped: Survey<'s>,
    ) -> Self {
        Self {
            dropped,
            out,
            table,
            keeps_going: args.keep_going,
            limit: args.limit.unwrap_or(u64::MAX),
            records: 0,
            faults: 0,
        }
    }

    /// How many faults it has gone past.
    pub fn faults(&self) -> u64 {
        self.faults
    }

    /// Ends the table, if there is one.
    pub fn finish(&mut self) -> Result {
        Ok(self.table.take().map_or(Ok(()), table::Writer::finish)?)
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
        tell::report(&fault);
        self.faults += 1;
        Ok(())
    }

    fn part(&mut self, part: Option<Part>) -> Result {
        (self.table.as_mut().zip(part)).map_or(Ok(()), |(table, part)| Ok(table.add(part)?))
    }

    fn count(&mut self, records: u64) -> Result {
        self.records += records;
        if self.records_left() == 0 {
            Err(Failure::enough())
        } else {
            Ok(())
        }
    }

    fn records(&self) -> u64 {
        self.records
    }

    fn records_left(&self) -> u64 {
        self.limit.saturating_sub(self.records)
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

/// Results that wait until what comes before them has been written.
pub struct Held<'s> {
    dropped: Survey<'s>,
    text: Vec<u8>,
    /// Each with the length of the text before it.
    events: Vec<(usize, Result<Part>)>,
    records: u64,
}

impl<'s> Held<'s> {
    fn new(dropped: Survey<'s>) -> Self {
        Self {
            dropped,
            text: Vec::new(),
            events: Vec::new(),
            records: 0,
        }
    }

    pub fn replay(mut self, report: &mut impl Report<'s>) -> Result {
        report.dropped().take_over(&mut self.dropped);
        let mut start = 0;
        for (end, event) in self.events {
            report.write_all(&self.text[start..end])?;
            match event {
                Ok(part) => report.part(Some(part))?,
                Err(fault) => report.fault(fault)?,
            }
            start = end;
        }
        report.write_all(&self.text[start..])?;
        report.count(self.records)
    }
}

/// A worker's report. With the last results of a job it sends a `T`.
pub struct Holding<'s, T> {
    held: Held<'s>,
    /// About how many bytes the events take.
    size: usize,
    empty: Survey<'s>,
    keeps_going: bool,
    outbox: SyncSender<(Held<'s>, Option<T>)>,
}

impl<'s, T> Holding<'s, T> {
    pub fn new(
        empty: Survey<'s>,
        keeps_going: bool,
        outbox: SyncSender<(Held<'s>, Option<T>)>,
    ) -> Self {
        Self {
            held: Held::new(empty.clone()),
            size: 0,
            empty,
            keeps_going,
            outbox,
        }
    }

    /// Sends the rest of a job that has had this `outcome`. Fails if nobody waits for it any more.
    pub fn finish(&mut self, outcome: Result, last: T) -> Result {
        let end = self.held.text.len();
        self.held
            .events
            .extend(outcome.err().map(|failure| (end, Err(failure))));
        self.send(Some(last))
    }

    fn send(&mut self, last: Option<T>) -> Result {
        let held = mem::replace(&mut self.held, Held::new(self.empty.clone()));
        self.held.text.reserve(held.text.len());
        self.size = 0;
        self.outbox
            .send((held, last))
            .map_err(|_| Failure::enough())
    }

    fn hold(&mut self, event: Result<Part>, size: usize) -> Result {
        self.relieve()?;
        self.held.events.push((self.held.text.len(), event));
        self.size += size;
        Ok(())
    }

    fn relieve(&mut self) -> Result {
        if self.size + self.held.text.len() < MAX_HELD {
            Ok(())
        } else {
            self.send(None)
        }
    }
}

impl<'s, T> Report<'s> for Holding<'s, T> {
    fn dropped(&mut self) -> &mut Survey<'s> {
        &mut self.held.dropped
    }

    fn fault(&mut self, fault: Failure) -> Result {
        match self.keeps_going && fault.is_data() {
            true => self.hold(Err(fault), 512),
            false => Err(fault),
        }
    }

    fn part(&mut self, part: Option<Part>) -> Result {
        part.map_or(Ok(()), |part| {
            let size = part.size();
            self.hold(Ok(part), size)
        })
    }

    fn count(&mut self, records: u64) -> Result {
        self.held.records += records;
        self.relieve()
    }

    fn records(&self) -> u64 {
        self.held.records
    }
}

impl<T> Write for Holding<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.held.text.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
