//! Printing a stream on all cores, in its order.
//!
//! The reading thread gathers messages into batches and deals them to the workers in turn. It takes
//! the results back in the same turn, so nothing needs sorting, and it reads no further while every
//! worker has its share, so memory stays bounded. A fault comes back in its place in the text, and
//! the output is the same as that of one thread.

use std::num::NonZero;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, Scope};

use super::print::Printer;
use super::report::{Held, Report};
use crate::commands::deep_thread;
use crate::failure::{Failure, Result};
use crate::input::Item;

/// The bytes of messages in a batch. A stream with less starts no thread.
const BATCH: usize = 256 << 10;
/// What a message adds to a batch beside its bytes, so that empty ones fill it too.
const OVERHEAD: usize = size_of::<(Item<'_, '_>, usize)>();
/// A worker has one batch at hand while it prints another.
const BATCHES_EACH: usize = 2;
/// A longer message is printed as it is read, since its text would have to be held in memory.
const MAX_HELD: usize = 8 << 20;

/// Goes to a worker and back, and is then filled again.
struct Batch<'s> {
    bytes: Vec<u8>,
    /// Each message without its bytes, and where those end.
    items: Vec<(Item<'s, 'static>, usize)>,
    printed: Held<'s>,
}

impl<'s> Batch<'s> {
    fn new(printer: &Printer<'s>) -> Self {
        Self {
            bytes: Vec::new(),
            items: Vec::new(),
            printed: Held::new(printer.survey()),
        }
    }
}

struct Worker<'s> {
    inbox: Sender<Batch<'s>>,
    outbox: Receiver<Batch<'s>>,
}

pub struct Workers<'scope, 'env, 's> {
    scope: &'scope Scope<'scope, 'env>,
    printer: &'env Printer<'s>,
    max_depth: u16,
    /// How many workers there may be. With one, this thread does it all.
    count: usize,
    started: Vec<Worker<'s>>,
    /// How much more this thread prints before it deals any.
    lead_in: usize,
    filling: Batch<'s>,
    dealt: usize,
    taken: usize,
}

impl<'scope, 'env, 's: 'env> Workers<'scope, 'env, 's> {
    pub fn new(
        scope: &'scope Scope<'scope, 'env>,
        printer: &'env Printer<'s>,
        is_parallel: bool,
        max_depth: u16,
    ) -> Self {
        let cores = is_parallel
            .then(thread::available_parallelism)
            .and_then(Result::ok);
        Self {
            scope,
            printer,
            max_depth,
            count: cores.map_or(1, NonZero::get),
            started: Vec::new(),
            lead_in: BATCH,
            filling: Batch::new(printer),
            dealt: 0,
            taken: 0,
        }
    }

    /// Prints `item`, now or later. It may fail for an earlier one.
    pub fn print(&mut self, item: Item<'s, '_>, report: &mut impl Report<'s>) -> Result {
        if self.count == 1 || self.lead_in > 0 || item.bytes.len() > MAX_HELD {
            self.lead_in = self.lead_in.saturating_sub(item.bytes.len() + 1);
            self.finish(report)?;
            return self.printer.print(&item, report);
        }
        let batch = &mut self.filling;
        batch.bytes.extend_from_slice(item.bytes);
        batch.items.push((item.with_bytes(&[]), batch.bytes.len()));
        if batch.bytes.len() + batch.items.len() * OVERHEAD < BATCH {
            return Ok(());
        }
        let is_busy = self.dealt - self.taken == BATCHES_EACH * self.count;
        let next = if is_busy {
            self.take(report)?
        } else {
            Batch::new(self.printer)
        };
        self.deal(next)
    }

    /// Prints all that it has been given. After a failure there is nothing more to print.
    pub fn finish(&mut self, report: &mut impl Report<'s>) -> Result {
        if !self.filling.items.is_empty() {
            self.deal(Batch::new(self.printer))?;
        }
        while self.taken < self.dealt {
            self.filling = self.take(report)?;
        }
        Ok(())
    }

    /// Sends off the batch that was being filled, and starts on `next`.
    fn deal(&mut self, next: Batch<'s>) -> Result {
        let (turn, batch) = (
            self.dealt % self.count,
            std::mem::replace(&mut self.filling, next),
        );
        if turn == self.started.len() {
            let worker = self.start()?;
            self.started.push(worker);
        }
        self.started[turn].inbox.send(batch).map_err(|_| lost())?;
        self.dealt += 1;
        Ok(())
    }

    /// Waits for the oldest batch, prints it, and gives it back empty.
    fn take(&mut self, report: &mut impl Report<'s>) -> Result<Batch<'s>> {
        let batch = self.started[self.taken % self.count].outbox.recv();
        self.taken += 1;
        let printed = (batch.map_err(|_| lost()))
            .and_then(|mut batch| batch.printed.replay(report).map(|()| batch));
        printed.inspect_err(|_| {
            self.taken = self.dealt;
            self.filling = Batch::new(self.printer);
        })
    }

    fn start(&self) -> Result<Worker<'s>> {
        let ((inbox, batches), (done, outbox)) = (channel::<Batch<'s>>(), channel());
        let printer = self.printer;
        deep_thread(self.max_depth).spawn_scoped(self.scope, move || {
            for mut batch in batches {
                let mut start = 0;
                for (item, end) in batch.items.drain(..) {
                    // What is held takes every fault, and so printing to it cannot fail.
                    let _ = printer.print(
                        &item.with_bytes(&batch.bytes[start..end]),
                        &mut batch.printed,
                    );
                    start = end;
                }
                batch.bytes.clear();
                if done.send(batch).is_err() {
                    break;
                }
            }
        })?;
        Ok(Worker { inbox, outbox })
    }
}

/// Only a panic ends a worker early, and the scope passes that on.
fn lost() -> Failure {
    Failure::setup("a worker has stopped")
}
