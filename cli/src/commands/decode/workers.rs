//! Working on messages on all cores, in their order.
//!
//! The reading thread gathers messages into jobs and deals them to the workers in turn. It takes the
//! results back in the same turn, so nothing needs sorting, and it reads no further while every worker
//! has its share, so memory stays bounded. A fault comes back in its place among the results, and
//! the output is the same as that of one thread.

use std::mem;
use std::num::NonZero;
use std::sync::mpsc::{Receiver, Sender, channel, sync_channel};
use std::thread::{self, Scope};

use wireview_input::failure::{Failure, Result};
use wireview_input::read::Item;
use wireview_input::survey::Survey;

use super::job::Job;
use super::report::{Held, Holding, Report};
use crate::args::Decode;
use crate::commands::deep_thread;

/// The bytes of messages in a job, unless the work has a share of its own.
const SHARE: usize = 256 << 10;
/// A longer message is worked on where it was read, since it would have to be copied.
const MAX_COPIED: usize = 8 << 20;

/// What is done with messages.
pub trait Work<'s>: Sync {
    /// How many bytes of messages it needs at a time, unless it can as well take them one by one.
    fn share(&self) -> Option<usize>;

    fn run(
        &self,
        items: &mut dyn Iterator<Item = Item<'s, '_>>,
        report: &mut impl Report<'s>,
    ) -> Result;
}

struct Worker<'s> {
    inbox: Sender<Job<'s>>,
    outbox: Receiver<(Held<'s>, Option<Job<'s>>)>,
}

pub struct Workers<'scope, 'env, 's, W> {
    scope: &'scope Scope<'scope, 'env>,
    work: &'env W,
    args: &'env Decode,
    /// With nothing in it.
    survey: Survey<'s>,
    /// How many workers there may be. With one, this thread does it all.
    count: usize,
    started: Vec<Worker<'s>>,
    filling: Job<'s>,
    dealt: usize,
    taken: usize,
}

impl<'scope, 'env, 's: 'env, W: Work<'s>> Workers<'scope, 'env, 's, W> {
    pub fn new(
        scope: &'scope Scope<'scope, 'env>,
        work: &'env W,
        args: &'env Decode,
        survey: Survey<'s>,
    ) -> Self {
        // These need to know how many records have come before.
        let is_serial = args.limit.is_some() || args.text && !args.data.format.form().is_stream();
        let cores = thread::available_parallelism().ok().filter(|_| !is_serial);
        Self {
            scope,
            work,
            args,
            survey,
            count: cores.map_or(1, NonZero::get),
            started: Vec::new(),
            filling: Job::default(),
            dealt: 0,
            taken: 0,
        }
    }

    /// Works on `item`, now or later. It may fail for an earlier one. What `is_awaited` is done now, if the work allows.
    pub fn add(
        &mut self,
        item: Item<'s, '_>,
        is_awaited: bool,
        report: &mut impl Report<'s>,
    ) -> Result {
        let share = self.work.share();
        if item.bytes.len() > MAX_COPIED || share.is_none() && (is_awaited || self.count == 1) {
            self.finish(report)?;
            return self.work.run(&mut [item].into_iter(), report);
        }
        let job = &mut self.filling;
        job.push(&item);
        if job.size() < share.unwrap_or(SHARE) && Some(job.count() as u64) != self.args.limit {
            return Ok(());
        }
        if self.count == 1 {
            return self.finish(report);
        }
        // A worker has a small job at hand while it does another.
        let most = if share.is_some() {
            self.count + 1
        } else {
            2 * self.count
        };
        self.deal()?;
        if self.dealt - self.taken > most {
            self.filling = self.take(report)?;
        }
        Ok(())
    }

    /// Reports a fault that lies between messages. It keeps its place in a text, but does not cut a table's share short.
    pub fn fault(&mut self, fault: Failure, report: &mut impl Report<'s>) -> Result {
        if self.work.share().is_none() || !self.args.keep_going {
            self.finish(report)?;
        }
        report.fault(fault)
    }

    /// Does all that it has been given. After a failure there is nothing more to do.
    pub fn finish(&mut self, report: &mut impl Report<'s>) -> Result {
        match (self.filling.count() == 0, self.taken == self.dealt) {
            (true, _) => {}
            (false, true) => return self.filling.run(|items| self.work.run(items, report)),
            (false, false) => self.deal()?,
        }
        while self.taken < self.dealt {
            self.filling = self.take(report)?;
        }
        Ok(())
    }

    /// Sends off the job that was being filled.
    fn deal(&mut self) -> Result {
        let (turn, job) = (self.dealt % self.count, mem::take(&mut self.filling));
        if turn == self.started.len() {
            let worker = self.start()?;
            self.started.push(worker);
        }
        self.started[turn].inbox.send(job).map_err(|_| lost())?;
        self.dealt += 1;
        Ok(())
    }

    /// Waits for the oldest job, reports its results, and gives it back empty.
    fn take(&mut self, report: &mut impl Report<'s>) -> Result<Job<'s>> {
        let outbox = &self.started[self.taken % self.count].outbox;
        self.taken += 1;
        let mut replay = || loop {
            let (held, job) = outbox.recv().map_err(|_| lost())?;
            held.replay(report)?;
            if let Some(job) = job {
                return Ok(job);
            }
        };
        // The workers stop when they find nobody waiting.
        replay().inspect_err(|_| (self.started, self.dealt, self.taken) = (Vec::new(), 0, 0))
    }

    fn start(&self) -> Result<Worker<'s>> {
        let ((inbox, jobs), (done, outbox)) = (channel::<Job<'s>>(), sync_channel(1));
        let (work, mut report) = (
            self.work,
            Holding::new(self.survey.clone(), self.args.keep_going, done),
        );
        deep_thread(self.args.data.limits.max_depth).spawn_scoped(self.scope, move || {
            jobs.into_iter().try_for_each(|mut job| {
                let outcome = job.run(|items| work.run(items, &mut report));
                report.finish(outcome, job)
            })
        })?;
        Ok(Worker { inbox, outbox })
    }
}

/// Only a panic ends a worker early, and the scope passes that on.
fn lost() -> Failure {
    Failure::setup("a worker has stopped")
}
