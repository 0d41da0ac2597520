//! The class `Schema`.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::{PyKeyError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyIterator, PyList};
use wireview::reflect;
use wireview_input::failure::Failure;
use wireview_input::schema_files;

use crate::error;
use crate::message_type::{Data, Type};

/// The message types of `.proto` files, or of an encoded `FileDescriptorSet`.
///
/// `files` are `.proto` files or folders of them, which need no protoc. Imports are sought in `includes`, beside
/// the files and in the current folder. Google's well-known types are built in.
///
/// `schema["shop.Order"]` gives a type by its full name or a unique end of that. Iterating gives the full names.
#[pyclass(frozen, mapping, module = "wireview")]
pub struct Schema {
    pub loaded: Arc<reflect::Schema>,
    set: Vec<u8>,
}

#[pymethods]
impl Schema {
    #[new]
    #[pyo3(signature = (*files, includes = Vec::new(), descriptor_set = None))]
    fn new(
        py: Python<'_>,
        files: Vec<PathBuf>,
        includes: Vec<PathBuf>,
        descriptor_set: Option<Data>,
    ) -> PyResult<Self> {
        if files.is_empty() == descriptor_set.is_none() {
            return Err(PyTypeError::new_err(
                "a Schema takes either .proto files or a descriptor_set",
            ));
        }
        py.detach(|| {
            let set = match descriptor_set {
                Some(set) => set.0.to_vec(),
                None => {
                    schema_files::compile(&files, &includes)
                        .map_err(|failure| error::schema(error::describe(&failure)))?
                        .0
                }
            };
            let loaded = reflect::Schema::load(&set).map_err(error::schema)?.into();
            Ok(Self { loaded, set })
        })
    }

    /// The encoded `FileDescriptorSet`, with all imports.
    #[getter]
    fn descriptor_set<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.set)
    }

    pub fn __getitem__(slf: &Bound<'_, Self>, name: &str) -> PyResult<Type> {
        let name = slf
            .get()
            .find(name)
            .map_err(|failure| PyKeyError::new_err(error::describe(&failure)))?;
        Ok(Type::new(slf, name))
    }

    fn __contains__(&self, name: &str) -> bool {
        self.find(name).is_ok()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.names())?.try_iter()
    }

    fn __len__(&self) -> usize {
        self.loaded.messages().count()
    }

    fn __repr__(&self) -> String {
        format!("<wireview.Schema with {} types>", self.__len__())
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((), Bound<'py, PyDict>)> {
        Ok((
            (),
            [("descriptor_set", self.descriptor_set(py))].into_py_dict(py)?,
        ))
    }
}

impl Schema {
    fn names(&self) -> Vec<&str> {
        self.loaded.messages().map(|ty| ty.name()).collect()
    }

    fn find(&self, name: &str) -> Result<&str, Failure> {
        match self.loaded.message(name) {
            Some(ty) => Ok(ty.name()),
            None => wireview_input::schema::find(&self.names(), name),
        }
    }
}
