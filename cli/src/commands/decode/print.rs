//! Printing one message of the input.

use std::borrow::Cow;
use std::error::Error as _;
use std::io::Write;

use wireview::reflect::{Message, MessageType, Record};
use wireview::{ErrorKind, json, text};

use super::queries::Queries;
use super::report::Report;
use crate::args::Decode;
use crate::escape::Safe;
use crate::failure::{Failure, Result};
use crate::input::Item;
use crate::inspect::survey::{Aim, Survey};
use crate::inspect::{Fault, intact, tree};
use crate::schema::Chosen;

pub struct Printer<'s> {
    args: &'s Decode,
    queries: Queries<'s>,
    limits: wireview::Limits,
    chosen: Option<&'s Chosen>,
    text: text::Options,
}

impl<'s> Printer<'s> {
    pub fn new(args: &'s Decode, chosen: Option<&'s Chosen>, is_terminal: bool) -> Result<Self> {
        let limits = args.data.limits.of_parser();
        let is_one = !args.data.format.form().is_stream() && args.question.each.is_none();
        let indent = if args.pretty || (is_terminal && is_one) {
            2
        } else {
            0
        };
        Ok(Self {
            args,
            queries: Queries::new(
                args,
                args.json.options().with_limits(limits).with_indent(indent),
                chosen,
            )?,
            limits,
            chosen,
            text: text::Options::new()
                .with_limits(limits)
                .with_utf8(args.utf8),
        })
    }

    /// An empty survey of what printing leaves out.
    pub fn survey(&self) -> Survey<'s> {
        Survey::new(Aim::Dropped, self.chosen, u64::MAX)
    }

    /// Prints the records of `item`, and tells `report` of each fault in it.
    pub fn print(&self, item: &Item<'s, '_>, report: &mut impl Report<'s>) -> Result {
        let printed = match item.ty {
            Some(ty) if self.args.keep_going => self.leniently(ty, item, report),
            Some(ty) => self.strictly(ty, item, report),
            None => self.without_schema(item, report),
        };
        printed.or_else(|fault| report.fault(item.locate(fault)))
    }

    fn strictly(
        &self,
        ty: MessageType<'s>,
        item: &Item<'s, '_>,
        report: &mut impl Report<'s>,
    ) -> Result {
        let ((query, json), mut is_complete) = (self.queries.get(ty)?, true);
        // `--contains` has seen the whole message, with its envelope.
        if self.args.question.is_asked()
            || (self.args.contains.is_some() && self.args.data.format.form().envelope.is_some())
        {
            for (index, record) in query.run_with(item.bytes, self.limits).enumerate() {
                is_complete &= self.message(&record?.message()?, json, item, index, report)?;
            }
        } else {
            is_complete = self.message(
                &ty.parse_with(item.bytes, self.limits)?,
                json,
                item,
                0,
                report,
            )?;
        }
        if !is_complete {
            report.dropped().add(item, self.limits);
        }
        Ok(())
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
            printed.or_else(|(kind, failure)| faults.report(kind, failure, report))?;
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
            return self
                .message(&record.message()?, json, faults.item, index, report)
                .map(drop);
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

    /// Prints the record of `item` that has this `index` among those printed. It says whether that is
    /// known to have left nothing out.
    fn message(
        &self,
        message: &Message<'_, '_>,
        json: &json::Options,
        item: &Item<'s, '_>,
        index: usize,
        report: &mut impl Report<'s>,
    ) -> Result<bool> {
        let printed = if self.args.text {
            // Text format does not mark where a message ends, so each of several gets a heading.
            match (item.place, &self.args.question.each) {
                (Some(place), Some(_)) => writeln!(report, "# {place}, record {index}")?,
                (Some(place), None) => writeln!(report, "# {place}")?,
                (None, Some(_)) => writeln!(report, "# record {index}")?,
                (None, None) => {}
            }
            let printed = match self.args.utf8 {
                true => message.write_text(Safe::new(&mut *report), &self.text),
                false => message.write_text(&mut *report, &self.text),
            };
            printed.map(|()| true).map_err(Into::into)
        } else {
            line(item, report, |out| message.write_json_checked(out, json))
        };
        // The error of validating has the whole path.
        printed.or_else(|failure| message.validate().map_err(Into::into).and(Err(failure)))
    }

    fn without_schema(&self, item: &Item<'s, '_>, report: &mut impl Report<'s>) -> Result {
        let scope = item.scope(self.limits);
        let Err(failure) = scope.validate() else {
            if let Some(place) = item.place {
                writeln!(report, "# {place}")?;
            }
            return Ok(tree::print(report, scope, &mut String::new())?);
        };
        if self.args.keep_going && item.place.is_none() {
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
