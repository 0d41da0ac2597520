//! Writing a table. Any thread can make parts of it, and one adds those to the file in order.
//!
//! Encoding and compressing take most of the time for Parquet, so a part of that is a whole row group.

use std::io::Write;

use arrow_array::RecordBatch;
use arrow_ipc::writer::FileWriter;
use arrow_schema::{ArrowError, SchemaRef};
use parquet::arrow::arrow_writer::{
    ArrowColumnChunk, ArrowColumnWriter, ArrowRowGroupWriterFactory, compute_leaves,
};
use parquet::arrow::{ArrowSchemaConverter, ArrowWriter};
use parquet::basic::{Compression, Encoding, Type};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use wireview_input::failure::Failure;

use super::Format;
use crate::output::Output;

type Result<T = (), E = Fault> = std::result::Result<T, E>;

/// A row group ends once it holds this many bytes, if its share of the input has not ended by then.
const MAX_ROW_GROUP: usize = 32 << 20;

pub enum Part {
    Batch(RecordBatch),
    RowGroup(Vec<ArrowColumnChunk>),
}

impl Part {
    /// About how much memory it takes.
    pub fn size(&self) -> usize {
        match self {
            Self::Batch(batch) => batch.get_array_memory_size(),
            Self::RowGroup(chunks) => (chunks.iter())
                .map(|chunk| chunk.close().bytes_written as usize)
                .sum(),
        }
    }
}

/// How to make the parts of one file.
pub struct Plan(Option<ArrowRowGroupWriterFactory>);

impl Plan {
    /// How many bytes of messages should go into the parts of one [`Parts`].
    pub fn share(&self) -> usize {
        if self.0.is_some() { 16 << 20 } else { 2 << 20 }
    }

    pub fn parts(&self) -> Parts<'_> {
        Parts {
            plan: self,
            columns: Vec::new(),
        }
    }
}

/// Turns batches that follow each other into parts.
pub struct Parts<'p> {
    plan: &'p Plan,
    /// Those of the open row group.
    columns: Vec<ArrowColumnWriter>,
}

impl Parts<'_> {
    /// Gives a part if one is complete.
    pub fn add(&mut self, batch: RecordBatch) -> Result<Option<Part>> {
        let Some(factory) = &self.plan.0 else {
            return Ok(Some(Part::Batch(batch)));
        };
        if self.columns.is_empty() {
            // Only encryption looks at the index of the row group.
            self.columns = factory.create_column_writers(0)?;
        }
        let mut columns = self.columns.iter_mut();
        for (field, array) in batch.schema_ref().fields().iter().zip(batch.columns()) {
            for (leaf, column) in compute_leaves(field, array)?.iter().zip(&mut columns) {
                column.write(leaf)?;
            }
        }
        let sizes = self
            .columns
            .iter()
            .map(ArrowColumnWriter::get_estimated_total_bytes);
        if sizes.sum::<usize>() < MAX_ROW_GROUP {
            Ok(None)
        } else {
            self.finish()
        }
    }

    /// The part that is still open.
    pub fn finish(&mut self) -> Result<Option<Part>> {
        let chunks = self.columns.drain(..).map(ArrowColumnWriter::close);
        let chunks = chunks.collect::<Result<Vec<_>, _>>()?;
        Ok((!chunks.is_empty()).then_some(Part::RowGroup(chunks)))
    }
}

pub enum Writer {
    /// The library wants a sink that any thread may have, so it writes to memory, a column at a time.
    Parquet(Box<SerializedFileWriter<Vec<u8>>>, Output),
    Arrow(Box<FileWriter<Output>>),
}

impl Writer {
    pub fn new(format: Format, schema: &SchemaRef, out: Output) -> Result<(Self, Plan)> {
        if format == Format::Arrow {
            return Ok((
                Self::Arrow(FileWriter::try_new(out, schema)?.into()),
                Plan(None),
            ));
        }
        let writer = ArrowWriter::try_new(Vec::new(), schema.clone(), Some(properties(schema)?))?;
        let (file, factory) = writer.into_serialized_writer()?;
        Ok((Self::Parquet(file.into(), out), Plan(Some(factory))))
    }

    pub fn add(&mut self, part: Part) -> Result {
        match (self, part) {
            (Self::Arrow(file), Part::Batch(batch)) => Ok(file.write(&batch)?),
            (Self::Parquet(file, out), Part::RowGroup(chunks)) => {
                let mut group = file.next_row_group()?;
                for chunk in chunks {
                    chunk.append_to_row_group(&mut group)?;
                }
                group.close()?;
                out.write_all(file.inner())?;
                file.inner_mut().clear();
                Ok(())
            }
            _ => unreachable!("the parts were made by the plan of this file"),
        }
    }

    pub fn finish(self) -> Result {
        match self {
            Self::Arrow(mut file) => Ok(file.finish()?),
            Self::Parquet(file, mut out) => Ok(out.write_all(&file.into_inner()?)?),
        }
    }
}

fn properties(schema: &SchemaRef) -> Result<WriterProperties> {
    let mut properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        // Lists and maps get the names that the specification gives their parts.
        .set_coerce_types(true)
        // What is known of each page would be held until the file ends.
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_offset_index_disabled(true)
        // A column of values that hardly repeat leaves its dictionary early.
        .set_dictionary_page_size_limit(128 << 10);
    let leaves = ArrowSchemaConverter::new()
        .with_coerce_types(true)
        .convert(schema)?;
    for leaf in leaves
        .columns()
        .iter()
        .filter(|leaf| leaf.max_rep_level() > 0)
    {
        let path = || leaf.path().clone();
        // No engine skips row groups by the least and the greatest element of a list.
        properties = properties.set_column_statistics_enabled(path(), EnabledStatistics::None);
        // Lists of integers are long. Their differences are about as small as a dictionary, and faster to write.
        if matches!(leaf.physical_type(), Type::INT32 | Type::INT64) {
            properties = (properties.set_column_dictionary_enabled(path(), false))
                .set_column_encoding(path(), Encoding::DELTA_BINARY_PACKED);
        }
    }
    Ok(properties.build())
}

/// What the libraries fail with.
pub struct Fault(Failure);

impl<E: Into<ArrowError>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(match error.into() {
            ArrowError::IoError(_, error) => error.into(),
            other => Failure::setup(other),
        })
    }
}

impl From<Fault> for Failure {
    fn from(Fault(failure): Fault) -> Self {
        failure
    }
}
