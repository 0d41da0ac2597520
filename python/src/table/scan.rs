//! The class `Scan`. Each reading of one has a thread, which stays a few batches ahead.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread::{self, ThreadId};

use arrow_array::{RecordBatch, RecordBatchIterator};
use arrow_schema::{ArrowError, SchemaRef};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyDict};
use wireview::reflect;
use wireview_arrow::Decoder;
use wireview_input::failure::{Failure, Result};
use wireview_input::read::{Input, List, Settings, Source};
use wireview_input::schema::Chosen;
use wireview_input::survey::{Aim, Survey};

use super::options::{Arguments, Columns};
use super::{Table, capsule};
use crate::message_type::Type;
use crate::{error, patience};

/// The records of files as a table, from `Type.scan`. It reads nothing until it is asked for rows, and each time
/// starts afresh, in constant memory.
///
/// Packages that take a `Table` take this too. Iterating over it gives a `Table` for each batch of rows.
#[pyclass(frozen, module = "wireview")]
pub struct Scan {
    job: Job,
    /// A table with its columns, and no rows.
    #[pyo3(get)]
    empty: Py<Table>,
}

#[derive(Clone)]
struct Job {
    schema: Arc<reflect::Schema>,
    name: String,
    files: Vec<PathBuf>,
    columns: Columns,
    settings: Settings,
    projection: Option<Vec<String>>,
    limit: u64,
}

enum Event {
    Batch(RecordBatch),
    /// It may bring a warning of unknown fields.
    End(Result<Option<String>>),
}

impl Job {
    fn decoder<'s>(&self, query: reflect::Query<'s>) -> Result<Decoder<'s>, wireview_arrow::Error> {
        let builder = self.columns.builder(query).with_limit(self.limit);
        self.projection
            .iter()
            .fold(builder, |builder, names| builder.with_projection(names))
            .build_decoder()
    }

    fn into_scan(self, py: Python<'_>) -> PyResult<Scan> {
        let query = self.columns.query(
            self.schema
                .message(&self.name)
                .expect("the type came from this schema"),
        )?;
        let (schema, batches) = (
            self.decoder(query).map_err(error::schema)?.schema(),
            Vec::new(),
        );
        let empty = Py::new(py, Table { schema, batches })?;
        Ok(Scan { job: self, empty })
    }

    /// It ends early once `listener` is gone.
    fn run(&self, events: &SyncSender<Event>, listener: &Weak<()>) -> Result<Option<String>> {
        let chosen = Chosen::new(self.schema.clone(), Some(self.name.clone()));
        let query = self
            .columns
            .query(chosen.message_type()?)
            .expect("it has been compiled before");
        let (list, mut decoder) = (List::of(&query), self.decoder(query)?);
        let send = |event| events.send(event).map_err(|_| Failure::enough());
        let (mut dropped, limits) = (
            Survey::new(Aim::Dropped, Some(&chosen), u64::MAX),
            wireview::Limits::new(),
        );
        let names = Vec::from_iter(self.files.iter().map(|path| path.display().to_string()));
        let outcome = self.files.iter().zip(&names).try_for_each(|(path, name)| {
            let input = Input::new(Source::open(Some(path))?, self.settings, Some(&chosen));
            let mut input = input.named(Some(name)).with_pieces(list.as_ref());
            input.each(|item| {
                let incomplete = decoder.incomplete_rows();
                decoder
                    .decode(item.bytes)
                    .try_for_each(|batch| send(Event::Batch(batch?)))?;
                if decoder.incomplete_rows() > incomplete && dropped.total() == 0 {
                    dropped.add(&item, limits);
                }
                if decoder.is_done() || listener.strong_count() == 0 {
                    Err(Failure::enough())
                } else {
                    Ok(())
                }
            })?;
            // The records of a call that has failed may be only some.
            let failed_call = input.finish()?;
            failed_call.map_or(Ok(()), |status| Err(Failure::data(status).within(name)))
        });
        outcome.or_else(Failure::unless_enough)?;
        decoder
            .flush()
            .map_or(Ok(()), |last| send(Event::Batch(last)))?;
        let count = decoder.incomplete_rows();
        let first = dropped.warnings().next();
        Ok(first.map(|first| {
            format!("the table lacks the unknown fields of {count} of its rows; {first}")
        }))
    }
}

impl Scan {
    pub fn new(
        ty: &Bound<'_, Type>,
        files: Vec<PathBuf>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let arguments = Arguments::new(options)?;
        let job = Job {
            schema: ty.get().schema.get().loaded.clone(),
            name: ty.get().name().into(),
            files,
            columns: arguments.columns()?,
            settings: arguments.settings()?,
            projection: None,
            limit: u64::MAX,
        };
        arguments.finish()?;
        job.into_scan(ty.py())
    }

    fn schema(&self) -> SchemaRef {
        self.empty.get().schema.clone()
    }

    fn reading(&self) -> Reading {
        Reading {
            job: Some(self.job.clone()),
            events: None,
        }
    }
}

#[pymethods]
impl Scan {
    /// The files, in the order in which they are read.
    #[getter]
    fn files(&self) -> &[PathBuf] {
        &self.job.files
    }

    /// The same scan with only the `columns` of these names, and at most `limit` rows. Nothing else is decoded.
    #[pyo3(signature = (*, columns = None, limit = None))]
    fn narrow(
        &self,
        py: Python<'_>,
        columns: Option<Vec<String>>,
        limit: Option<u64>,
    ) -> PyResult<Self> {
        let (mut job, schema) = (self.job.clone(), self.schema());
        if let Some(name) = columns
            .iter()
            .flatten()
            .find(|name| schema.index_of(name).is_err())
        {
            return Err(error::schema(format_args!(
                "the scan has no column {name:?}"
            )));
        }
        job.projection = columns.or(job.projection);
        job.limit = job.limit.min(limit.unwrap_or(u64::MAX));
        job.into_scan(py)
    }

    fn __iter__(&self) -> Batches {
        Batches(self.reading().into())
    }

    fn __repr__(&self) -> String {
        let (name, count) = (&self.job.name, self.job.files.len());
        format!(
            "<wireview.Scan of {name} in {count} files with the columns {:?}>",
            self.empty.get().columns()
        )
    }

    fn __arrow_c_schema__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        capsule::of_schema(py, &self.schema())
    }

    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        drop(requested_schema);
        let (mut reading, home) = (self.reading(), thread::current().id());
        let batches = std::iter::from_fn(move || reading.next_for_engine(home).transpose());
        capsule::of_reader(py, RecordBatchIterator::new(batches, self.schema()))
    }
}

/// One pass over the files, which starts when the first batch is asked for.
struct Reading {
    job: Option<Job>,
    events: Option<(Receiver<Event>, Arc<()>)>,
}

/// Why it has stopped. A `PyErr` can be looked at only with the interpreter's lock.
enum Stop {
    Failed(Failure),
    Raised(PyErr),
}

impl Reading {
    /// Only a thread that `may_attach` to the interpreter hears of Ctrl-C. Any other could wait for its lock for ever.
    fn next(&mut self, may_attach: bool) -> Result<Option<RecordBatch>, Stop> {
        if let Some(job) = self.job.take() {
            let ((sender, events), listener) = (sync_channel(2), Arc::new(()));
            let heard = Arc::downgrade(&listener);
            patience::spawn(move || drop(sender.send(Event::End(job.run(&sender, &heard)))))
                .map_err(|error| Stop::Failed(error.into()))?;
            self.events = Some((events, listener));
        }
        // Only a batch puts them back.
        let Some(events) = self.events.take() else {
            return Ok(None);
        };
        let check = || {
            if may_attach {
                capsule::with_lock(|py| py.check_signals())
            } else {
                Ok(())
            }
        };
        match patience::wait(&events.0, check).map_err(Stop::Raised)? {
            Some(Event::Batch(batch)) => {
                self.events = Some(events);
                return Ok(Some(batch));
            }
            Some(Event::End(Ok(None))) => {}
            Some(Event::End(Ok(Some(warning)))) if may_attach => {
                capsule::with_lock(|py| error::warn_of_unknown_fields(py, &warning))
                    .map_err(Stop::Raised)?;
            }
            Some(Event::End(Ok(Some(warning)))) => drop(patience::spawn(move || {
                let warn = |py: Python<'_>| {
                    error::warn_of_unknown_fields(py, &warning)
                        .map_err(|error| error.write_unraisable(py, None))
                };
                Python::try_attach(warn);
            })),
            Some(Event::End(Err(failure))) => return Err(Stop::Failed(failure)),
            None => return Err(Stop::Failed(Failure::setup(patience::LOST))),
        }
        Ok(None)
    }

    /// An engine may call from any thread, and gets only the text of an error. `home` is the thread that gave it the stream.
    fn next_for_engine(&mut self, home: ThreadId) -> Result<Option<RecordBatch>, ArrowError> {
        let text = match self.next(thread::current().id() == home) {
            Ok(batch) => return Ok(batch),
            Err(Stop::Failed(failure)) => error::describe(&failure),
            Err(Stop::Raised(error)) => capsule::with_lock(|py| {
                // Python is to raise it once the engine has returned.
                if error.is_instance_of::<PyKeyboardInterrupt>(py) {
                    let _ = py
                        .import("_thread")
                        .and_then(|module| module.call_method0("interrupt_main"));
                }
                error.to_string()
            }),
        };
        Err(ArrowError::ExternalError(text.into()))
    }
}

/// The iterator of a `Scan`.
#[pyclass(frozen, module = "wireview")]
struct Batches(Mutex<Reading>);

#[pymethods]
impl Batches {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Table>> {
        match py.detach(|| {
            self.0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .next(true)
        }) {
            Ok(batch) => Ok(batch.map(|batch| Table {
                schema: batch.schema(),
                batches: vec![batch],
            })),
            Err(Stop::Failed(failure)) => Err(error::reading(failure)),
            Err(Stop::Raised(error)) => Err(error),
        }
    }
}
