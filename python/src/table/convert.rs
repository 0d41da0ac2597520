//! Between records and tables that are in memory.

use arrow_array::cast::AsArray;
use arrow_array::{Array, RecordBatch};
use arrow_schema::DataType;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use wireview::reflect::MessageType;
use wireview_arrow::{Decoder, Encoder};
use wireview_input::envelope;
use wireview_input::failure::Failure;
use wireview_input::form::Envelope;

use super::Table;
use super::capsule::Arrays;
use super::options::Arguments;
use crate::error;
use crate::message_type::Data;
use crate::patience::check_signals;

/// About how many bytes are worked on between two looks at the interpreter.
const STRETCH: usize = 4 << 20;

pub fn to_arrow(
    ty: MessageType<'_>,
    records: &Bound<'_, PyAny>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Table> {
    let (py, arguments) = (records.py(), Arguments::new(options)?);
    let (columns, envelope) = (arguments.columns()?, arguments.envelope()?);
    arguments.finish()?;
    let mut work = Work {
        decoder: columns
            .builder(columns.query(ty)?)
            .build_decoder()
            .map_err(error::schema)?,
        envelope,
        batches: Vec::new(),
        records: 0,
        unwatched: 0,
    };
    match Arrays::of(records)? {
        Some(mut arrays) => py.detach(|| {
            while let Some(array) = arrays.next()? {
                work.array(&array)?;
            }
            Ok::<_, PyErr>(())
        })?,
        None => work.iterable(records)?,
    }
    let Work {
        mut decoder,
        mut batches,
        ..
    } = work;
    batches.extend(decoder.flush());
    if let count @ 1.. = decoder.incomplete_rows() {
        error::warn_of_unknown_fields(
            py,
            &format!("the table lacks the unknown fields of {count} of its rows"),
        )?;
    }
    let schema = decoder.schema();
    Ok(Table { schema, batches })
}

struct Work<'s> {
    decoder: Decoder<'s>,
    envelope: Option<Envelope>,
    batches: Vec<RecordBatch>,
    records: usize,
    /// How many bytes it has read since it last looked for Ctrl-C.
    unwatched: usize,
}

impl Work<'_> {
    fn array(&mut self, array: &dyn Array) -> PyResult<()> {
        match array.data_type() {
            DataType::Binary => self.all(array.as_binary::<i32>()),
            DataType::LargeBinary => self.all(array.as_binary::<i64>()),
            DataType::BinaryView => self.all(array.as_binary_view()),
            DataType::FixedSizeBinary(_) => self.all(array.as_fixed_size_binary()),
            other => Err(PyTypeError::new_err(format!(
                "expected an array of binary, found one of {other}"
            ))),
        }
    }

    fn iterable(&mut self, records: &Bound<'_, PyAny>) -> PyResult<()> {
        if records.is_instance_of::<PyBytes>() {
            return Err(PyTypeError::new_err(
                "expected many records; put a single one in a list",
            ));
        }
        let (mut rest, mut taken) = (records.try_iter()?, Vec::new());
        loop {
            let mut size = 0;
            taken.clear();
            while let Some(record) = (size < STRETCH).then(|| rest.next()).flatten() {
                let data: Option<Data> = record?.extract()?;
                size += 64 + data.as_ref().map_or(0, |data| data.0.len());
                taken.push(data);
            }
            records
                .py()
                .detach(|| self.all(taken.iter().map(|data| Some(&*data.as_ref()?.0))))?;
            if size < STRETCH {
                return Ok(());
            }
        }
    }

    fn all<'r>(&mut self, records: impl IntoIterator<Item = Option<&'r [u8]>>) -> PyResult<()> {
        for record in records {
            let index = self.records;
            let failed =
                |failure: Failure| error::reading(failure.within(format_args!("record {index}")));
            let mut bytes = record.ok_or_else(|| failed(Failure::data("a null is no message")))?;
            if let Some(envelope) = self.envelope {
                bytes = envelope::open(envelope, bytes, None, false)
                    .map_err(failed)?
                    .bytes;
            }
            (self.records, self.unwatched) = (index + 1, self.unwatched + bytes.len() + 64);
            let mut full = self.decoder.decode(bytes);
            loop {
                if self.unwatched > STRETCH {
                    // One long record is watched between its batches.
                    self.unwatched = if bytes.len() > STRETCH {
                        bytes.len()
                    } else {
                        0
                    };
                    check_signals()?;
                }
                let Some(batch) = full.next() else { break };
                self.batches
                    .push(batch.map_err(|error| failed(error.into()))?);
            }
        }
        Ok(())
    }
}

pub fn from_arrow<'py>(
    ty: MessageType<'_>,
    table: &Bound<'py, PyAny>,
    ignore_unknown: bool,
) -> PyResult<Vec<Bound<'py, PyBytes>>> {
    let no_table = || PyTypeError::new_err("expected a table with __arrow_c_stream__");
    let (py, mut arrays) = (table.py(), Arrays::of(table)?.ok_or_else(no_table)?);
    let (encoder, mut messages) = (
        Encoder::new(ty).with_ignore_unknown(ignore_unknown),
        Vec::new(),
    );
    while let Some(array) = py.detach(|| arrays.next())? {
        let rows = array.as_struct_opt().ok_or_else(no_table)?;
        if rows.null_count() > 0 {
            return Err(error::encoding("a null row is no message", ""));
        }
        let batch = RecordBatch::from(rows);
        let failed = |error: wireview_arrow::Error, row: Option<usize>| {
            let place = row.map_or(String::new(), |row| format!("row {row}: "));
            error::encoding(
                place + &error::describe(&error.clone().into()),
                error.path(),
            )
        };
        let mut rows = encoder
            .encode(&batch)
            .map_err(|error| failed(error, None))?;
        while rows.len() > 0 {
            let written = py.detach(|| Vec::from_iter(rows.by_ref().take(8192)));
            for message in written {
                messages.push(PyBytes::new(
                    py,
                    &message.map_err(|error| failed(error, Some(messages.len())))?,
                ));
            }
            py.check_signals()?;
        }
    }
    Ok(messages)
}
