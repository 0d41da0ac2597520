//! From messages to record batches.
//!
//! `plan` makes a `column` for each field. `fill` is the visitor that puts a record's values there, and `quick`
//! its short cut. `finish` turns the columns into arrays. `table` adds a record whole or not at all.

mod column;
mod fill;
mod finish;
mod plan;
mod quick;
mod reader;
mod table;

use std::fmt;
use std::io::Read;

use arrow_array::RecordBatch;
use arrow_schema::{SchemaRef, TimeUnit};
use wireview::reflect::Query;
use wireview::{Limits, frame};

pub use self::reader::Reader;
use self::table::Table;
use crate::Error;

/// The choices of a [`Reader`] or a [`Decoder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ReaderBuilder<'s> {
    query: Query<'s>,
    options: Options,
    projection: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug)]
struct Options {
    batch_size: usize,
    limit: u64,
    enum_numbers: bool,
    time_unit: TimeUnit,
    exact_times: bool,
    unroll: usize,
    limits: Limits,
}

impl<'s> ReaderBuilder<'s> {
    /// The records of `query` are the rows, and what it selects the columns.
    pub fn new(query: Query<'s>) -> Self {
        let options = Options {
            batch_size: 8192,
            limit: u64::MAX,
            enum_numbers: false,
            time_unit: TimeUnit::Nanosecond,
            exact_times: false,
            unroll: 0,
            limits: Limits::new(),
        };
        Self {
            query,
            options,
            projection: None,
        }
    }

    /// The most rows in a batch, which are 8,192 by default and at least one. A batch also ends at 32 MiB.
    pub fn with_batch_size(mut self, rows: usize) -> Self {
        self.options.batch_size = rows.max(1);
        self
    }

    /// The most rows in all. Nothing after them is read.
    pub fn with_limit(mut self, rows: u64) -> Self {
        self.options.limit = rows;
        self
    }

    /// Whether an enum is an `int32`, in place of its name.
    pub fn with_enum_numbers(mut self, numbers: bool) -> Self {
        self.options.enum_numbers = numbers;
        self
    }

    /// The unit of timestamps and durations. Any but the default, nanoseconds, holds all valid ones and drops
    /// their finer digits.
    pub fn with_time_unit(mut self, unit: TimeUnit) -> Self {
        self.options.time_unit = unit;
        self
    }

    /// Whether a time with digits finer than its unit is an error, in place of losing them.
    pub fn with_exact_times(mut self, exact: bool) -> Self {
        self.options.exact_times = exact;
        self
    }

    /// Keeps only those of the query's columns that have these names, as an engine asks for them. They stay in their order.
    pub fn with_projection(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.projection = Some(names.into_iter().map(Into::into).collect());
        self
    }

    /// How many times a message inside one of its own type is a struct, before it is its wire bytes. The default is 0.
    pub fn with_unroll(mut self, levels: usize) -> Self {
        self.options.unroll = levels;
        self
    }

    /// The limits on the depth of a message, and on the memory for one row.
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.options.limits = limits;
        self
    }

    /// A reader of the messages in `frames`. It fails as [`build_decoder`](Self::build_decoder) does.
    pub fn build<R: Read>(self, frames: frame::Reader<R>) -> Result<Reader<'s, R>, Error> {
        Ok(Reader::new(self.build_decoder()?, frames))
    }

    /// Fails if there would be too many columns, or if a selection picks different fields from the elements of one list.
    pub fn build_decoder(self) -> Result<Decoder<'s>, Error> {
        let table = Table::new(&self.query, self.options, self.projection.as_deref())?;
        Ok(Decoder {
            is_direct: self.query.takes_every_message() && !table.picks,
            query: self.query,
            table,
        })
    }
}

/// Gathers the records of messages into batches. A clone can decode other messages on another thread.
///
/// ```
#[doc = include_str!("../example.md")]
/// let query = wireview::reflect::Query::new(user_type);
/// let mut decoder = wireview_arrow::ReaderBuilder::new(query).with_batch_size(2).build_decoder()?;
/// let mut batches = Vec::new();
/// for message in [b"\x08\x07", b"\x08\x08", b"\x08\x09"] {
///     for full in decoder.decode(message) {
///         batches.push(full?);
///     }
/// }
/// batches.extend(decoder.flush());
/// assert!(batches.iter().map(|batch| batch.num_rows()).eq([2, 1]));
/// # Ok::<(), wireview_arrow::Error>(())
/// ```
#[derive(Clone)]
pub struct Decoder<'s> {
    query: Query<'s>,
    /// Whether each message can be visited as it is, with no run of the query.
    is_direct: bool,
    table: Table<'s>,
}

impl<'s> Decoder<'s> {
    /// That of all its batches.
    pub fn schema(&self) -> SchemaRef {
        self.table.schema.clone()
    }

    /// Adds the records of `message` as the iterator is advanced. That gives each batch that becomes full, and an
    /// error for each record that is bad. No column keeps any part of such a record, so one may go on after it.
    ///
    /// As in a query, a fault in a field that is neither selected nor asked about is not noticed.
    #[inline]
    pub fn decode<'d>(
        &'d mut self,
        message: &'d [u8],
    ) -> impl Iterator<Item = Result<RecordBatch, Error>> + use<'d, 's> {
        let (query, table) = (&self.query, &mut self.table);
        // A run would take a fifth of the time for a small message that is its own record.
        let mut records =
            (!self.is_direct).then(|| Box::new(query.run_with(message, table.options.limits)));
        let mut whole = self.is_direct.then_some(message);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while !table.is_done() {
                    let added = match &mut records {
                        Some(records) => table.add_next(records, message)?,
                        None => table.add_message(query.message_type(), whole.take()?),
                    };
                    match added {
                        Ok(()) if table.is_full() => return table.flush().map(Ok),
                        Ok(()) => {}
                        Err(error) => {
                            return Some(Err(error.located(query.message_type(), message)));
                        }
                    }
                }
                None
            },
        )
    }

    /// The rows that have not been given yet, if there are any.
    pub fn flush(&mut self) -> Option<RecordBatch> {
        self.table.flush()
    }

    /// Whether it has as many rows as its [limit](ReaderBuilder::with_limit) allows.
    pub fn is_done(&self) -> bool {
        self.table.is_done()
    }

    /// How many of its rows so far were made of records with unknown fields, which the rows lack.
    pub fn incomplete_rows(&self) -> u64 {
        self.table.incomplete_rows
    }
}

impl fmt::Debug for Decoder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Decoder").field(&self.query).finish()
    }
}
