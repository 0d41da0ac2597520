//! Reading the batches of a table, whose first bytes tell its format.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_schema::{ArrowError, SchemaRef};
use parquet::arrow::arrow_reader::ParquetRecordBatchReader;
use wireview_input::failure::{Failure, Result};

const PARQUET: &[u8] = b"PAR1";
const ARROW_FILE: &[u8] = b"ARROW1";
const ARROW_STREAM: &[u8] = b"\xff\xff\xff\xff";
const MARKS: [&[u8]; 3] = [PARQUET, ARROW_FILE, ARROW_STREAM];

/// Whether `head` is long enough for [`starts_table`].
pub fn is_decided(head: &[u8]) -> bool {
    starts_table(head) || !MARKS.iter().any(|mark| mark.starts_with(head))
}

pub fn starts_table(head: &[u8]) -> bool {
    MARKS.iter().any(|mark| head.starts_with(mark))
}

pub struct Table(Box<dyn RecordBatchReader>);

impl Table {
    /// `reader` gives the table, and starts with `head`. A file lists its contents at its end. So unless it lies
    /// at `path` as it is, it is first copied to a temporary one.
    pub fn open(head: &[u8], mut reader: impl Read + 'static, path: Option<&Path>) -> Result<Self> {
        if head.starts_with(ARROW_STREAM) {
            return guarded(|| {
                StreamReader::try_new((Box::new(reader) as Box<dyn Read>).take(u64::MAX), None)
            })
            .map(|stream| Self(Box::new(Stream(stream))));
        }
        let is_plain = |mut file: &File| {
            let mut start = [0; PARQUET.len()];
            file.read_exact(&mut start).is_ok() && head.starts_with(&start)
        };
        let regular = path
            .filter(|path| path.is_file())
            .and_then(|path| File::open(path).ok());
        let mut file = match regular.filter(|file| is_plain(file)) {
            Some(file) => file,
            None => {
                let mut copy = tempfile::tempfile()
                    .map_err(|error| Failure::io("write", "a temporary file", &error))?;
                io::copy(&mut reader, &mut copy)?;
                copy
            }
        };
        file.rewind()?;
        Ok(Self(match head.starts_with(PARQUET) {
            true => Box::new(guarded(|| ParquetRecordBatchReader::try_new(file, 1024))?),
            false => Box::new(guarded(|| FileReader::try_new_buffered(file, None))?),
        }))
    }

    /// A batch with its columns, and no rows.
    pub fn empty_batch(&self) -> RecordBatch {
        RecordBatch::new_empty(self.0.schema())
    }

    pub fn next(&mut self) -> Result<Option<RecordBatch>> {
        guarded(|| self.0.next().transpose())
    }
}

/// Arrow's stream format. The library takes a few stray bytes for its end, and does not look beyond that.
struct Stream(StreamReader<io::Take<Box<dyn Read>>>);

impl Iterator for Stream {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().or_else(|| {
            // Each part of a stream has a multiple of eight bytes.
            let is_whole = (u64::MAX - self.0.get_ref().limit()) % 8 == 0;
            let problem = match self.0.get_mut().read(&mut [0]) {
                Ok(0) if is_whole => return None,
                Ok(0) => "the stream is cut short",
                Ok(_) => "there is more after the end of the stream",
                Err(error) => return Some(Err(error.into())),
            };
            Some(Err(ArrowError::IpcError(problem.into())))
        })
    }
}

impl RecordBatchReader for Stream {
    fn schema(&self) -> SchemaRef {
        self.0.schema()
    }
}

/// The libraries panic at some damaged files.
fn guarded<T, E: Display>(read: impl FnOnce() -> Result<T, E>) -> Result<T> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    panic::set_hook(hook);
    match outcome {
        Ok(read) => {
            read.map_err(|error| Failure::data(format_args!("cannot read the table: {error}")))
        }
        Err(_) => Err(Failure::data("cannot read the table: it is damaged")),
    }
}
