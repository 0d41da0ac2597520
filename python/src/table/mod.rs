//! Tables, which go to and from other packages by Arrow's PyCapsule interface.

mod capsule;
mod convert;
mod options;
mod scan;

use arrow_array::{RecordBatch, RecordBatchIterator};
use arrow_schema::SchemaRef;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

pub use self::convert::{from_arrow, to_arrow};
pub use self::scan::Scan;

/// Rows in Arrow's format, which `pyarrow.table`, `polars.DataFrame`, `pandas.DataFrame.from_arrow`, DuckDB and
/// DataFusion take with no copy. `len` gives their number.
#[pyclass(frozen, module = "wireview")]
pub struct Table {
    schema: SchemaRef,
    batches: Vec<RecordBatch>,
}

#[pymethods]
impl Table {
    /// The names of the columns.
    #[getter]
    fn columns(&self) -> Vec<&String> {
        self.schema
            .fields()
            .iter()
            .map(|field| field.name())
            .collect()
    }

    fn __len__(&self) -> usize {
        self.batches.iter().map(RecordBatch::num_rows).sum()
    }

    fn __repr__(&self) -> String {
        format!(
            "<wireview.Table of {} rows with the columns {:?}>",
            self.__len__(),
            self.columns()
        )
    }

    fn __arrow_c_schema__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        capsule::of_schema(py, &self.schema)
    }

    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        // The interface lets a producer keep its own schema.
        drop(requested_schema);
        let batches = self.batches.clone().into_iter().map(Ok);
        capsule::of_reader(py, RecordBatchIterator::new(batches, self.schema.clone()))
    }
}
