//! The keyword arguments of `to_arrow` and `scan`.

use arrow_schema::TimeUnit;
use pyo3::conversion::FromPyObjectOwned;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use wireview::frame::Framing;
use wireview::reflect::{MessageType, Query};
use wireview_arrow::ReaderBuilder;
use wireview_input::form::{Envelope, Form};
use wireview_input::read::{Limits, Settings};

use crate::error;

/// The arguments that have not been taken yet.
pub struct Arguments<'py>(Option<Bound<'py, PyDict>>);

impl<'py> Arguments<'py> {
    pub fn new(given: Option<&Bound<'py, PyDict>>) -> PyResult<Self> {
        given.map(|given| given.copy()).transpose().map(Self)
    }

    fn take<T: FromPyObjectOwned<'py>>(&self, name: &str, default: T) -> PyResult<T> {
        let Some((all, value)) = self
            .0
            .as_ref()
            .and_then(|all| Some((all, all.get_item(name).ok()??)))
        else {
            return Ok(default);
        };
        all.del_item(name)?;
        (value.extract().map_err(Into::into)).map_err(|error: PyErr| {
            PyTypeError::new_err(format!("argument '{name}': {}", error.value(value.py())))
        })
    }

    /// Fails if any is left.
    pub fn finish(self) -> PyResult<()> {
        match self.0.and_then(|all| all.iter().next()) {
            Some((name, _)) => Err(PyTypeError::new_err(format!(
                "unexpected keyword argument {name:?}"
            ))),
            None => Ok(()),
        }
    }

    pub fn columns(&self) -> PyResult<Columns> {
        let time_unit = match &*self.take("time_unit", String::from("ns"))? {
            "s" => TimeUnit::Second,
            "ms" => TimeUnit::Millisecond,
            "us" => TimeUnit::Microsecond,
            "ns" => TimeUnit::Nanosecond,
            other => {
                return Err(PyValueError::new_err(format!(
                    "time_unit is s, ms, us or ns, not {other:?}"
                )));
            }
        };
        Ok(Columns {
            each: self.take("each", None)?,
            filter: self.take("where", None)?,
            select: match self.take("select", None)? {
                Some(Paths::One(paths)) => vec![paths],
                Some(Paths::Many(paths)) if paths.is_empty() => {
                    return Err(PyValueError::new_err(
                        "select is empty; for all fields leave it out",
                    ));
                }
                Some(Paths::Many(paths)) => paths,
                None => Vec::new(),
            },
            enum_numbers: self.take("enum_numbers", false)?,
            time_unit,
            exact_times: self.take("exact_times", false)?,
            unroll: self.take("unroll", 0)?,
        })
    }

    pub fn envelope(&self) -> PyResult<Option<Envelope>> {
        Ok(self
            .take("confluent", false)?
            .then_some(Envelope::Confluent))
    }

    /// How to read files.
    pub fn settings(&self) -> PyResult<Settings> {
        let framing = match self
            .take("framing", Some(String::from("delimited")))?
            .as_deref()
        {
            None => None,
            Some("delimited") => Some(Framing::Delimited),
            Some("grpc") => Some(Framing::GrpcWeb),
            Some("be16") => Some(Framing::Be16),
            Some("be32") => Some(Framing::Be32),
            Some("le32") => Some(Framing::Le32),
            Some("tfrecord") => Some(Framing::TfRecord),
            Some(other) => {
                let problem = format!(
                    "framing is delimited, grpc, be16, be32, le32, tfrecord or None, not {other:?}"
                );
                return Err(PyValueError::new_err(problem));
            }
        };
        Ok(Settings {
            form: Form {
                framing,
                is_snappy: self.take("snappy", false)?,
                envelope: self.envelope()?,
                ..Form::default()
            },
            limits: Limits {
                max_frame: self.take("max_frame", wireview::frame::DEFAULT_LIMIT as u64)?,
                max_decompressed: self.take("max_decompressed", None)?,
                max_depth: wireview::Limits::new().max_depth(),
            },
            is_as_is: self.take("as_is", false)?,
        })
    }
}

#[derive(FromPyObject)]
enum Paths {
    #[pyo3(annotation = "str")]
    One(String),
    #[pyo3(annotation = "list[str]")]
    Many(Vec<String>),
}

/// Which rows and columns are wanted.
#[derive(Clone)]
pub struct Columns {
    each: Option<String>,
    filter: Option<String>,
    select: Vec<String>,
    enum_numbers: bool,
    time_unit: TimeUnit,
    exact_times: bool,
    unroll: usize,
}

impl Columns {
    pub fn query<'s>(&self, ty: MessageType<'s>) -> PyResult<Query<'s>> {
        let query = Query::new(ty).each(self.each.as_deref().unwrap_or_default());
        let query =
            query.and_then(|query| query.filter(self.filter.as_deref().unwrap_or_default()));
        (query.and_then(|query| {
            self.select
                .iter()
                .try_fold(query, |query, paths| query.select(paths))
        }))
        .map_err(error::schema)
    }

    pub fn builder<'s>(&self, query: Query<'s>) -> ReaderBuilder<'s> {
        ReaderBuilder::new(query)
            .with_enum_numbers(self.enum_numbers)
            .with_time_unit(self.time_unit)
            .with_exact_times(self.exact_times)
            .with_unroll(self.unroll)
    }
}
