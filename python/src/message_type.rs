//! The class `Type`.

use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyBytes, PyDict, PyMemoryView, PyString, PyTuple};
use wireview::json::Options;
use wireview::reflect::{self, MessageType};
use yoke::{Yoke, Yokeable};

use crate::patience::apart;
use crate::schema::Schema;
use crate::table::{self, Scan, Table};
use crate::view::View;
use crate::{build, dict, error};

/// Bytes that cannot change. Any other buffer is copied.
pub struct Data(pub PyBackedBytes);

impl<'py> FromPyObject<'_, 'py> for Data {
    type Error = PyErr;

    #[inline]
    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = given.cast::<PyBytes>() {
            return Ok(Self(bytes.to_owned().into()));
        }
        let copy = PyMemoryView::from(&given).map_err(|_| {
            let name = given
                .get_type()
                .name()
                .map_or(String::new(), |name| name.to_string());
            PyTypeError::new_err(format!("expected bytes or another buffer, found {name}"))
        })?;
        Ok(Self(
            copy.call_method0("tobytes")?.cast_into::<PyBytes>()?.into(),
        ))
    }
}

#[derive(Yokeable)]
struct Handle<'s>(MessageType<'s>);

/// One message type of a `Schema`. It can be pickled, and shared between threads.
#[pyclass(frozen, module = "wireview")]
pub struct Type {
    handle: Yoke<Handle<'static>, Arc<reflect::Schema>>,
    /// The schema that it belongs to.
    #[pyo3(get)]
    pub schema: Py<Schema>,
}

impl Type {
    /// `name` is that of one of the schema's messages.
    pub fn new(schema: &Bound<'_, Schema>, name: &str) -> Self {
        let loaded = schema.get().loaded.clone();
        Self {
            handle: Yoke::attach_to_cart(loaded, |loaded| {
                Handle(loaded.message(name).expect("the schema has it"))
            }),
            schema: schema.clone().unbind(),
        }
    }

    #[inline]
    pub fn get(&self) -> MessageType<'_> {
        self.handle.get().0
    }

    fn print(
        slf: &Bound<'_, Self>,
        message: &Bound<'_, PyAny>,
        options: Options,
    ) -> PyResult<String> {
        let (ty, data) = (slf.clone().unbind(), slf.get().data(message)?);
        apart(slf.py(), data.len(), move || {
            let message = ty.get().get().parse(&data).map_err(error::decoding)?;
            message
                .to_json(&options)
                .map_err(|fault| error::printing(fault, &message))
        })
    }

    /// The bytes of a message that is given as those, or as a view.
    fn data(&self, message: &Bound<'_, PyAny>) -> PyResult<PyBackedBytes> {
        let Ok(view) = message.cast::<View>() else {
            return Ok(message.extract::<Data>()?.0);
        };
        match view.get().message_type().name() {
            name if name == self.name() => Ok(view.get().__bytes__(message.py()).into()),
            name => Err(PyTypeError::new_err(format!(
                "expected a {}, found a {name}",
                self.name()
            ))),
        }
    }
}

fn printing(defaults: bool, proto_names: bool, enum_numbers: bool) -> Options {
    (Options::new()
        .with_defaults(defaults)
        .with_proto_names(proto_names))
    .with_enum_numbers(enum_numbers)
}

#[pymethods]
#[allow(
    clippy::wrong_self_convention,
    reason = "in Python a type is an object"
)]
impl Type {
    /// The full name, such as `shop.Order`.
    #[getter]
    pub fn name(&self) -> &str {
        self.get().name()
    }

    /// The names of the fields, in number order.
    #[getter]
    fn fields(&self) -> Vec<&str> {
        self.get().fields().map(|field| field.name()).collect()
    }

    /// A lazy view of the message in `data`. This takes one pass over its own fields, and checks what lies inside
    /// them when that is read, or at once with `validate`. A buffer other than `bytes` is copied.
    #[pyo3(signature = (data, /, *, validate = false))]
    fn parse(slf: &Bound<'_, Self>, data: Data, validate: bool) -> PyResult<View> {
        let ty = slf.clone().unbind();
        apart(slf.py(), data.0.len(), move || {
            View::parse(ty, data.0, validate)
        })
    }

    /// The bytes of a message with these fields, or of a copy of `base` in which they are replaced.
    ///
    /// A message is a dictionary of its fields, a view or its bytes; a `Timestamp` or a `Duration` may be a `datetime`
    /// with a time zone or a `timedelta`. A list is any iterable, a map any mapping, and an enum a name or a number.
    /// `None` leaves a field unset. All else in `base` is copied unread, unknown fields included.
    #[pyo3(signature = (base = None, /, **fields))]
    fn build<'py>(
        &self,
        py: Python<'py>,
        base: Option<Bound<'py, PyAny>>,
        fields: Option<Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let base = base.map(|base| self.data(&base)).transpose()?;
        let fields = fields.unwrap_or_else(|| PyDict::new(py));
        Ok(PyBytes::new(
            py,
            &build::message(self.get(), base.as_deref(), &fields)?,
        ))
    }

    /// The message as Google's `MessageToDict` gives it, with the same options.
    #[pyo3(signature = (
        message, /, *, always_print_fields_with_no_presence = false, preserving_proto_field_name = false,
        use_integers_for_enums = false,
    ))]
    fn to_dict<'py>(
        slf: &Bound<'py, Self>,
        message: &Bound<'py, PyAny>,
        always_print_fields_with_no_presence: bool,
        preserving_proto_field_name: bool,
        use_integers_for_enums: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let options = printing(
            always_print_fields_with_no_presence,
            preserving_proto_field_name,
            use_integers_for_enums,
        );
        dict::make(slf.py(), &Self::print(slf, message, options)?)
    }

    /// The message as Google's `MessageToJson` gives it, with the same options. With `indent=None` it has no spaces.
    #[pyo3(signature = (
        message, /, *, indent = Some(2), always_print_fields_with_no_presence = false,
        preserving_proto_field_name = false, use_integers_for_enums = false,
    ), text_signature = "($self, message, /, *, indent=2, always_print_fields_with_no_presence=False, \
        preserving_proto_field_name=False, use_integers_for_enums=False)")]
    fn to_json(
        slf: &Bound<'_, Self>,
        message: &Bound<'_, PyAny>,
        indent: Option<u8>,
        always_print_fields_with_no_presence: bool,
        preserving_proto_field_name: bool,
        use_integers_for_enums: bool,
    ) -> PyResult<String> {
        let options = printing(
            always_print_fields_with_no_presence,
            preserving_proto_field_name,
            use_integers_for_enums,
        )
        .with_indent(indent.unwrap_or(0));
        Self::print(slf, message, options)
    }

    /// The bytes of the message that Google's `ParseDict` would read from `value`.
    #[pyo3(signature = (value, /, *, ignore_unknown_fields = false))]
    fn from_dict<'py>(
        &self,
        value: &Bound<'py, PyAny>,
        ignore_unknown_fields: bool,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let options = Options::new().with_ignore_unknown(ignore_unknown_fields);
        Ok(PyBytes::new(
            value.py(),
            &dict::read(self.get(), value, &options)?,
        ))
    }

    /// The bytes of the message that Google's `Parse` would read from `text`, which is a `str` or UTF-8.
    #[pyo3(signature = (text, /, *, ignore_unknown_fields = false))]
    fn from_json(
        slf: &Bound<'_, Self>,
        text: &Bound<'_, PyAny>,
        ignore_unknown_fields: bool,
    ) -> PyResult<Vec<u8>> {
        let text: PyBackedStr = match text.is_instance_of::<PyString>() {
            true => text.extract()?,
            false => PyString::from_encoded_object(text, None, None)?.try_into()?,
        };
        let (ty, options) = (
            slf.clone().unbind(),
            Options::new().with_ignore_unknown(ignore_unknown_fields),
        );
        apart(slf.py(), text.len(), move || {
            ty.get()
                .get()
                .json_to_wire(&text, &options)
                .map_err(error::parsing)
        })
    }

    /// A table with a row for each record. `records` is an Arrow array of binary, or any iterable of bytes.
    ///
    /// `each`, `where` and `select` are a query, which is answered while reading. `enum_numbers` makes enums `int32`.
    /// `time_unit` is `"ns"`, `"us"`, `"ms"` or `"s"`, and drops finer digits unless `exact_times` makes those an
    /// error. `unroll` is how often a message inside one of its own type is a struct, before it is bytes. With
    /// `confluent`, each record starts with the header of Confluent's schema registry.
    #[pyo3(signature = (records, /, **options))]
    fn to_arrow(
        &self,
        records: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Table> {
        table::to_arrow(self.get(), records, options)
    }

    /// The bytes of a message for each row of `table`, which is any object with `__arrow_c_stream__`.
    ///
    /// Columns are matched with fields by name. One that matches none is an error, unless `ignore_unknown_fields` is set.
    #[pyo3(signature = (table, /, *, ignore_unknown_fields = false))]
    fn from_arrow<'py>(
        &self,
        table: &Bound<'py, PyAny>,
        ignore_unknown_fields: bool,
    ) -> PyResult<Vec<Bound<'py, PyBytes>>> {
        table::from_arrow(self.get(), table, ignore_unknown_fields)
    }

    /// A lazy table of the records in files, which can be read many times. Each of `paths` is a file, a folder or a
    /// pattern such as `day-*.pb`. Files may be in gzip, zlib or zstd.
    ///
    /// It takes the options of `to_arrow`, and more. `framing` is `"delimited"` (the default), `"grpc"`, `"be16"`,
    /// `"be32"`, `"le32"`, `"tfrecord"`, or `None` for one message in each file. `snappy`, `as_is`, `max_frame` and
    /// `max_decompressed` are as the flags of the `wireview` command.
    #[pyo3(signature = (paths, /, **options))]
    fn scan(
        slf: &Bound<'_, Self>,
        paths: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Scan> {
        let files = slf
            .py()
            .import("wireview._files")?
            .call_method1("expand", (paths,))?;
        Scan::new(slf, files.extract()?, options)
    }

    fn __repr__(&self) -> String {
        format!("<wireview.Type {}>", self.name())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (
            py.import("operator")?.getattr("getitem")?,
            (&self.schema, self.name()),
        )
            .into_pyobject(py)
    }
}
