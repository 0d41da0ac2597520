//! Going through the input files in turn.

use std::path::Path;

use wireview_input::failure::{Failure, Result};
use wireview_input::read::{Input, Item, List};
use wireview_input::schema::Chosen;
use wireview_input::survey::{Aim, Survey};

use super::report::Report;
use super::workers::{Work, Workers};
use crate::args::Decode;
use crate::open;
use crate::output::Output;
use crate::progress::Progress;

/// A query reads little, so the start of the input is looked through for signs of a wrong schema.
const SURVEYED_FOR_QUERY: u64 = 100_000;
/// Otherwise the work finds the unknown fields, and all that is left to notice is a wrong form.
const SURVEYED_FIELDS: u64 = 100;
/// So many bytes are printed as they are read, while a fault can still get a hint about the flags.
const LEAD_IN: usize = 256 << 10;

pub struct Files<'s> {
    pub args: &'s Decode,
    pub chosen: Option<&'s Chosen>,
    /// Each path, and what to call it in a fault.
    pub all: &'s [(&'s Path, Option<String>)],
    /// Where the records of a long message are.
    pub list: Option<&'s List<'s>>,
    /// Whether the start of a message is wanted when a file ends inside it.
    pub wants_cut: bool,
}

/// What is left to say once the work is over.
pub struct Ending<'s> {
    /// The file that was read last.
    pub input: Option<Input<'s>>,
    /// The unknown fields at the start of the input.
    pub start: Survey<'s>,
}

impl<'s> Files<'s> {
    /// Gives all their messages to `workers`, and waits for those. Results show on `out`.
    pub fn read<'env, W: Work<'s>>(
        &self,
        workers: &mut Workers<'_, 'env, 's, W>,
        report: &mut impl Report<'s>,
        out: &Output,
    ) -> (Result, Ending<'s>)
    where
        's: 'env,
    {
        let budget = if self.args.question.is_asked() {
            SURVEYED_FOR_QUERY
        } else {
            SURVEYED_FIELDS
        };
        let mut ending = Ending {
            input: None,
            start: Survey::new(Aim::Dropped, self.chosen, budget),
        };
        let progress =
            (self.all.len() > 1).then(|| Progress::of_files(self.all.iter().map(|file| file.0)));
        let outcome = report.count(0).and_then(|()| {
            self.all.iter().try_for_each(|(path, name)| {
                if let Some(earlier) = ending.input.take() {
                    let is_doubtful = self.chosen.is_none() || ending.start.total() > 0;
                    (open::close(&earlier, is_doubtful, out).map(drop))
                        .or_else(|fault| report.fault(fault))?;
                }
                let source =
                    open::source(Some(path), &self.args.data, out, progress.clone().flatten())?;
                let input = Input::new(source, self.args.data.settings(), self.chosen)
                    .named(name.as_deref())
                    .containing(self.args.contains.as_deref())
                    .with_pieces(self.list)
                    .with_intact_pieces(self.args.keep_going && !self.wants_cut)
                    .with_cut_messages(self.wants_cut);
                let input = ending.input.insert(input);
                match self.read_one(input, &mut ending.start, workers, report) {
                    // A fault that ends one file need not end the others.
                    Err(fault) if self.all.len() > 1 && fault.is_data() => {
                        workers.finish(report).and_then(|()| report.fault(fault))
                    }
                    outcome => outcome,
                }
            })
        });
        // What the workers still hold came before the end, so its fault is the earlier one.
        let late = workers
            .finish(report)
            .map_err(|failure| match (&ending.input, self.all) {
                (Some(input), [_]) => input.advise(failure),
                _ => failure,
            });
        (late.and(outcome).or_else(Failure::unless_enough), ending)
    }

    fn read_one<'env, W: Work<'s>>(
        &self,
        input: &mut Input<'s>,
        start: &mut Survey<'s>,
        workers: &mut Workers<'_, 'env, 's, W>,
        report: &mut impl Report<'s>,
    ) -> Result
    where
        's: 'env,
    {
        let (limits, is_stream) = (
            self.args.data.limits.of_parser(),
            self.args.data.format.form().is_stream(),
        );
        let (is_live, mut read) = (is_stream && !input.is_file(), 0);
        let is_malformed = |item: &Item<'s, '_>| {
            item.ty
                .is_some_and(|ty| ty.parse_with(item.bytes, limits).is_err())
        };
        input.each_or_fault(|found| {
            let item = match found {
                Ok(item) => item,
                Err(fault) => return workers.fault(fault, report),
            };
            start.add(&item, limits);
            let is_early = read < LEAD_IN && (is_stream || self.all.len() == 1);
            workers.add(item, is_live || is_early, report)?;
            // Wrong flags show in the first message. Work that waits for more must fail while they can be guessed.
            if read == 0 && is_malformed(&item) {
                workers.finish(report)?;
            }
            read = read.saturating_add(item.bytes.len() + 1);
            Ok(())
        })
    }
}
