//! Turning messages into the parts of a table.

use arrow_schema::TimeUnit;
use wireview::reflect::{MessageType, Query};
use wireview_arrow::ReaderBuilder;
use wireview_input::failure::{Failure, Result};
use wireview_input::read::Item;

use super::report::Report;
use super::workers::Work;
use crate::args::Decode;
use crate::output::Output;
use crate::table::{Format, Parts, Plan, Writer};

pub struct Tabulator<'s> {
    ty: MessageType<'s>,
    builder: ReaderBuilder<'s>,
    plan: Plan,
    limits: wireview::Limits,
}

impl<'s> Tabulator<'s> {
    /// Also starts the file.
    pub fn new(
        args: &Decode,
        query: &Query<'s>,
        format: Format,
        out: &Output,
    ) -> Result<(Self, Writer)> {
        let (limits, unit) = (args.data.limits.of_parser(), args.columns.time_unit);
        let unit = unit.map_or(TimeUnit::Nanosecond, Into::into);
        let builder = ReaderBuilder::new(query.clone())
            .with_enum_numbers(args.json.enum_numbers)
            .with_time_unit(unit)
            .with_unroll(args.columns.unroll.unwrap_or(0))
            .with_limits(limits);
        let decoder = builder.clone().build_decoder();
        let schema = decoder
            .map_err(|error| Failure::from(error).into_setup())?
            .schema();
        if format == Format::Parquet && unit == TimeUnit::Second {
            return Err(
                Failure::setup("Parquet has no times in seconds").hint("use --time-unit ms")
            );
        }
        if format == Format::Parquet && schema.fields().is_empty() {
            let name = query.record_type().name();
            return Err(Failure::setup(format_args!(
                "{name} has no fields, and Parquet needs a column"
            )));
        }
        let (writer, plan) = Writer::new(format, &schema, out.clone())?;
        let ty = query.message_type();
        Ok((
            Self {
                ty,
                builder,
                plan,
                limits,
            },
            writer,
        ))
    }
}

impl<'s> Work<'s> for Tabulator<'s> {
    fn share(&self) -> Option<usize> {
        Some(self.plan.share())
    }

    fn run(
        &self,
        items: &mut dyn Iterator<Item = Item<'s, '_>>,
        report: &mut impl Report<'s>,
    ) -> Result {
        let mut decoder = self
            .builder
            .clone()
            .with_limit(report.records_left())
            .build_decoder()?;
        let (mut parts, mut rows) = (self.plan.parts(), 0);
        let mut add = |parts: &mut Parts<'_>, batch: arrow_array::RecordBatch| {
            rows += batch.num_rows() as u64;
            parts.add(batch)
        };
        while let Some(item) = items.next().filter(|_| !decoder.is_done()) {
            if let Some(other) = item.ty.filter(|&ty| ty != self.ty) {
                let problem = format!("the table is of {:?}, and this is a {other:?}", self.ty);
                report.fault(item.locate(Failure::data(problem)))?;
                continue;
            }
            let incomplete = decoder.incomplete_rows();
            for batch in decoder.decode(item.bytes) {
                match batch {
                    Ok(batch) => report.part(add(&mut parts, batch)?)?,
                    Err(error) => report.fault(item.locate(error.into()))?,
                }
            }
            if decoder.incomplete_rows() > incomplete {
                report.dropped().add(&item, self.limits);
            }
        }
        if let Some(batch) = decoder.flush() {
            report.part(add(&mut parts, batch)?)?;
        }
        report.part(parts.finish()?)?;
        report.count(rows)
    }
}
