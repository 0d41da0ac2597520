//! Printing one message of the input.

use std::borrow::Cow;
use std::error::Error as _;
use std::io::Write;

use wireview::reflect::{Message, MessageType, Record};
use wireview::{ErrorKind, json, text};
use wireview_input::escape::{Escaped, Safe};
use wireview_input::failure::{Failure, Result};
use wireview_input::read::Item;
use wireview_input::record::Fault;

use super::queries::{Queries, has_named_paths};
use super::report::Report;
use super::workers::Work;
use crate::args::Decode;
use crate::inspect::{intact, tree};

pub struct Printer<'s> {
    args: &'s Decode,
    queries: &'s Queries<'s>,
    limits: wireview::Limits,
    text: text::Options,
}

impl<'s> Work<'s> for Printer<'s> {
    fn share(&self) -> Option<usize> {
        None
    }

    fn run(
        &self,
        items: &mut dyn Iterator<Item = Item<'s, '_>>,
        report: &mut impl Report<'s>,
    ) -> Result {
        for item in items {
            self.print(&item, report)?;
        }
        Ok(())
    }
}

impl<'s> Printer<'s> {
    pub fn new(args: &'s Decode, queries: &'s Queries<'s>) -> Self {
        let limits = args.data.limits.of_parser();
        Self {
            args,
            queries,
            limits,
            text: text::Options::new()
                .with_limits(limits)
                .with_utf8(args.utf8),
        }
    }

    /// Prints the records of `item`, and tells `report` of each fault in it.
    fn print(&self, item: &Item<'s, '_>, report: &mut impl Report<'s>) -> Result {
        let args = self.args;
        // `--contains` has seen the whole message, with its envelope.
        let is_query = args.question.is_asked()
            || args.count
            || (args.contains.is_some() && args.data.format.form().envelope.is_some());
        let printed = match item.ty {
            Some(ty) if args.keep_going && self.can_salvage(ty, item)? => {
                self.leniently(ty, item, report)
            }
            Some(ty) if is_query => return self.each_record(ty, item, report),
            Some(ty) => self.whole(ty, item, report),
            None => self.without_schema(item, report),
        };
        printed.or_else(|fault| report.fault(item.locate(fault)))
    }

    /// If not, a record with a fault is left out.
    fn can_salvage(&self, ty: MessageType<'s>, item: &Item<'s, '_>) -> Result<bool> {
        let has_named =
            !self.args.question.select.is_empty() && has_named_paths(&self.queries.get(ty)?.0);
        Ok(!(self.args.count || item.piece.is_some() || has_named))
    }

    fn whole(
        &self,
        ty: MessageType<'s>,
        item: &Item<'s, '_>,
        report: &mut impl Report<'s>,
    ) -> Result {
        let (message, (_, json)) = (
            ty.parse_with(item.bytes, self.limits)?,
            self.queries.get(ty)?,
        );
        let printed = match self.args.text {
            true => self.text(&message, item, 0, report).map(|()| true),
            false => line(item, report, |out| message.write_json_checked(out, json)),
        };
        if !printed.map_err(|failure| with_whole_path(failure, &message))? {
            report.dropped().add(item, self.limits);
        }
        report.count(1)
    }

    fn each_record(
        &self,
        ty: MessageType<'s>,
        item: &Item<'s, '_>,
        report: &mut impl Report<'s>,
    ) -> Result {
        let ((query, json), mut is_complete) = (self.queries.get(ty)?, true);
        let mut records = query.run_with(item.bytes, self.limits).enumerate();
        let outcome = records.try_for_each(|(index, record)| {
            match (record.map_err(Failure::from))
                .and_then(|record| self.one(&record, json, item, index, report))
            {
                Ok(has_all) => {
                    is_complete &= has_all;
                    report.count(1)
                }
                Err(fault) => report.fault(item.locate(fault)),
            }
        });
        if !is_complete {
            report.dropped().add(item, self.limits);
        }
        outcome
    }

    /// Prints the record of `item` that has this `index`. It says whether that is known to have left nothing out.
    fn one(
        &self,
        record: &Record<'_, '_>,
        json: &json::Options,
        item: &Item<'s, '_>,
        index: usize,
        report: &mut impl Report<'s>,
    ) -> Result<bool> {
        let printed = if self.args.count {
            (record.message()?.validate().map(|()| true)).map_err(Failure::from)
        } else if self.args.text {
            self.text(&record.message()?, item, index, report)
                .map(|()| true)
        } else if self.args.keep_going {
            let mut text = Vec::new();
            let printed = line(item, &mut text, |out| record.write_json(out, json));
            printed.and_then(|has_all| Ok(report.write_all(&text).map(|()| has_all)?))
        } else {
            line(item, report, |out| record.write_json(out, json))
        };
        printed.or_else(|failure| Err(with_whole_path(failure, &record.message()?)))
    }

    /// Prints all that can be read. A malformed message of a stream is left out, since the start of
    /// it would pass for a whole one among the others.
    fn leniently(
        &self,
        ty: MessageType<'s>,
        item: &Item<'s, '_>,
        report: &mut impl Report<'s>,
    ) -> Result {
        let scope = item.scope(self.limits);
        let mut first = scope.fault();
        let mut bytes = Cow::Borrowed(item.bytes);
        if let Some(fault) = first.take_if(|fault| fault.kind != ErrorKind::MissingRequired) {
            if item.place.is_some() {
                return Err(fault.failure);
            }
            bytes = intact::fields(scope).into();
            // Nothing is left, and `{}` would be an invention.
            if bytes.is_empty() {
                return Err(fault.failure);
            }
            // A message that the input cuts short is reported by the layer that noticed.
            first = Some(fault).filter(|fault| !item.is_cut || fault.kind != ErrorKind::Truncated);
        }
        let mut faults = Faults { first, item };
        let (query, json) = self.queries.get(ty)?;
        if !self.args.text {
            report.dropped().add(item, self.limits);
        }
        for (index, record) in query.run_partial(&bytes, self.limits).enumerate() {
            let printed = record
                .map_err(|error| (error.kind(), error.into()))
                .and_then(|record| {
                    self.record(&record, json, index, &mut faults, report)
                        .map_err(|failure| (None, failure))
                });
            match printed {
                Ok(()) => report.count(1)?,
                Err((kind, failure)) => faults.report(kind, failure, report)?,
            }
        }
        faults.first.map_or(Ok(()), |untold| Err(untold.failure))
    }

    fn record(
        &self,
        record: &Record<'_, '_>,
        json: &json::Options,
        index: usize,
        faults: &mut Faults<'_, 's>,
        report: &mut impl Report<'s>,
    ) -> Result {
        if self.args.text {
            return self.one(record, json, faults.item, index, report).map(drop);
        }
        let ty = record.whole()?.message_type();
        let errors = line(faults.item, report, |out| {
            wireview::reflect::__internal::salvage_json(ty, &record.to_bytes(), &mut { out }, json)
        })?;
        for error in errors {
            let wire = error.source().and_then(|source| source.downcast_ref());
            let kind = wire.map(wireview::Error::kind);
            // A selection lacks the required fields that were not asked for.
            if kind != Some(ErrorKind::MissingRequired) || self.args.question.select.is_empty() {
                let failure = match self.args.question.each {
                    Some(_) => Failure::from(error).within(format_args!("record {index}")),
                    None => error.into(),
                };
                faults.report(kind, failure, report)?;
            }
        }
        Ok(())
    }

    fn text(
        &self,
        message: &Message<'_, '_>,
        item: &Item<'s, '_>,
        index: usize,
        report: &mut impl Report<'s>,
    ) -> Result {
        let index = item.piece.map_or(index as u64, |_| report.records());
        heading(
            item,
            self.args.question.each.as_ref().map(|_| index),
            report,
        )?;
        Ok(match self.args.utf8 {
            true => message.write_text(Safe::new(&mut *report), &self.text),
            false => message.write_text(&mut *report, &self.text),
        }?)
    }

    fn without_schema(&self, item: &Item<'s, '_>, report: &mut impl Report<'s>) -> Result {
        let scope = item.scope(self.limits);
        let Err(failure) = scope.validate() else {
            if !self.args.count {
                heading(item, None, report)?;
                tree::print(report, scope, &mut String::new())?;
            }
            return report.count(1);
        };
        if self.args.keep_going && item.place.is_none() && !self.args.count {
            let left = intact::fields(scope);
            tree::print(
                report,
                item.with_bytes(&left).scope(self.limits),
                &mut String::new(),
            )?;
        }
        if item.is_cut { Ok(()) } else { Err(failure) }
    }
}

/// The error of validating has the whole path.
fn with_whole_path(failure: Failure, message: &Message<'_, '_>) -> Failure {
    message.validate().err().map_or(failure, Into::into)
}

/// Text format does not mark where a message ends, so each of several gets a heading.
fn heading(item: &Item<'_, '_>, record: Option<u64>, out: &mut impl Write) -> Result {
    let file = item
        .file
        .map_or(String::new(), |file| format!(", in {}", Escaped(file)));
    match (item.place, record) {
        (Some(place), Some(index)) => writeln!(out, "# {place}, record {index}{file}")?,
        (Some(place), None) => writeln!(out, "# {place}{file}")?,
        (None, None) if file.is_empty() => {}
        (None, index) => writeln!(out, "# record {}{file}", index.unwrap_or(0))?,
    }
    Ok(())
}

/// Lets `print` write one record of `item` as JSON. That of a Kubernetes watch goes inside its event, as
/// kubectl has it.
fn line<W: Write, T>(
    item: &Item<'_, '_>,
    out: &mut W,
    print: impl FnOnce(Safe<&mut W>) -> json::Result<T>,
) -> Result<T> {
    let event = item.place.and_then(|place| place.event);
    if let Some(event) = event {
        write!(out, r#"{{"type":"{event}","object":"#)?;
    }
    let outcome = print(Safe::new(out))?;
    out.write_all(if event.is_some() { b"}\n" } else { b"\n" })?;
    Ok(outcome)
}

/// Keeps the first fault of a message from being told twice: by validating, and by printing.
struct Faults<'i, 's> {
    item: &'i Item<'s, 'i>,
    /// That fault, until it has been told in place of the first of its kind.
    first: Option<Fault>,
}

impl<'s> Faults<'_, 's> {
    fn report(
        &mut self,
        kind: Option<ErrorKind>,
        failure: Failure,
        report: &mut impl Report<'s>,
    ) -> Result {
        let first = self.first.take_if(|first| Some(first.kind) == kind);
        report.fault(
            self.item
                .locate(first.map_or(failure, |first| first.failure)),
        )
    }
}
