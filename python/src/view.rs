//! The class `View`.

use std::fmt::{self, Write};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyAttributeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyString};
use wireview::reflect::{Field, Kind, Label, Message, MessageType, Value};
use yoke::{Yoke, Yokeable};

use crate::error;
use crate::list::{self, List};
use crate::message_type::Type;
use crate::schema::Schema;

/// A `repr` ends after so many bytes.
const MAX_REPR: usize = 4000;

/// All that the views of one buffer borrow from.
pub struct Owner {
    ty: Py<Type>,
    data: PyBackedBytes,
}

pub type Owned<T> = Yoke<T, Arc<Owner>>;

#[derive(Yokeable)]
pub struct Viewed<'a> {
    pub ty: MessageType<'a>,
    /// `None` for a message that is not set.
    pub message: Option<Message<'a, 'a>>,
}

impl<'a> From<Message<'a, 'a>> for Viewed<'a> {
    fn from(message: Message<'a, 'a>) -> Self {
        Self {
            ty: message.message_type(),
            message: Some(message),
        }
    }
}

impl<'a> Viewed<'a> {
    #[inline]
    pub fn get(&self, field: Field<'_>) -> PyResult<Option<Value<'a, 'a>>> {
        self.message.as_ref().map_or(Ok(None), |message| {
            message.get_field(field).map_err(error::decoding)
        })
    }

    pub fn field(&self, number: u32) -> Field<'a> {
        self.ty
            .field_by_number(number)
            .expect("the number is that of one of its fields")
    }
}

/// A message whose fields are attributes, read when they are asked for. It keeps its bytes alive, and cannot change.
///
/// As in Google's package, an enum is a number, and a field that is not set reads as its default. Lists are sequences,
/// and maps mappings. An extension is `getattr(view, "[full.name]")`. `bytes(view)` gives the encoded message, and
/// `==` compares values. `repr` hides the fields that the schema marks with `debug_redact`.
#[pyclass(frozen, module = "wireview")]
pub struct View {
    viewed: Owned<Viewed<'static>>,
    /// The messages, lists and maps that have been asked for, by their numbers. Without them a loop over
    /// `order.items[i]` would take quadratic time.
    children: Mutex<Vec<(u32, Py<PyAny>)>>,
}

impl View {
    #[inline]
    pub fn parse(ty: Py<Type>, data: PyBackedBytes, validate: bool) -> PyResult<Self> {
        let viewed = Yoke::try_attach_to_cart(Arc::new(Owner { ty, data }), |owner| {
            let message = owner.ty.get().get().parse(&owner.data)?;
            validate
                .then(|| message.validate())
                .transpose()
                .map(|_| message.into())
        });
        viewed.map(Self::new).map_err(error::decoding)
    }

    #[inline]
    pub fn new(viewed: Owned<Viewed<'static>>) -> Self {
        let children = Mutex::default();
        Self { viewed, children }
    }

    pub fn message_type(&self) -> MessageType<'_> {
        self.viewed.get().ty
    }

    fn has(&self, field: Field<'_>) -> PyResult<bool> {
        Ok(self.viewed.get().get(field)?.is_some())
    }

    fn child(&self, py: Python<'_>, field: Field<'_>) -> PyResult<Py<PyAny>> {
        let (number, children) = (field.number(), || {
            self.children.lock().unwrap_or_else(PoisonError::into_inner)
        });
        if let Some((_, known)) = children().iter().find(|child| child.0 == number) {
            return Ok(known.clone_ref(py));
        }
        let child = match field.label() {
            Label::Repeated => List::new(&self.viewed, number)?.into_py_any(py)?,
            Label::Map => list::map(py, &self.viewed, number)?,
            _ => Self::new(self.viewed.try_map_project_cloned(|outer, _| {
                let field = outer.field(number);
                Ok::<_, PyErr>(match (outer.get(field)?, field.kind()) {
                    (Some(Value::Message(message)), _) => message.into(),
                    (_, Kind::Message(ty) | Kind::Group(ty)) => Viewed { ty, message: None },
                    (_, kind) => unreachable!("{kind} is no message"),
                })
            })?)
            .into_py_any(py)?,
        };
        children().push((number, child.clone_ref(py)));
        Ok(child)
    }

    fn members<'v>(&'v self, oneof: &'v str) -> impl Iterator<Item = Field<'v>> {
        self.message_type()
            .fields()
            .filter(move |field| field.oneof() == Some(oneof))
    }
}

#[pymethods]
#[allow(
    non_snake_case,
    reason = "these are Google's names, which fields do not have"
)]
impl View {
    fn __getattribute__(slf: &Bound<'_, Self>, name: &Bound<'_, PyString>) -> PyResult<Py<PyAny>> {
        let (py, viewed, text) = (slf.py(), slf.get().viewed.get(), name.to_str()?);
        let Some(field) = viewed.ty.field(text) else {
            let usual = pyo3::intern!(py, "__getattribute__");
            return Ok(py
                .get_type::<PyAny>()
                .call_method1(usual, (slf, name))?
                .unbind());
        };
        match (field.label(), field.kind()) {
            (Label::Repeated | Label::Map, _) | (_, Kind::Message(_) | Kind::Group(_)) => {
                slf.get().child(py, field)
            }
            _ => scalar(py, viewed.get(field)?.unwrap_or_else(|| default(field))),
        }
    }

    fn __getattr__(&self, name: &str) -> PyResult<()> {
        Err(PyAttributeError::new_err(format!(
            "{:?} has no field {name:?}",
            self.message_type()
        )))
    }

    /// Whether the field, or a member of the oneof, is set. A field without presence is a `ValueError`.
    fn HasField(&self, name: &str) -> PyResult<bool> {
        match self.message_type().field(name) {
            Some(field) if matches!(field.label(), Label::Optional | Label::Required) => {
                self.has(field)
            }
            Some(field) => Err(PyValueError::new_err(format!("{field:?} has no presence"))),
            None if self.members(name).next().is_some() => Ok(self.WhichOneof(name)?.is_some()),
            None => Err(PyValueError::new_err(format!(
                "{:?} has no field {name:?}",
                self.message_type()
            ))),
        }
    }

    /// The name of the member of this oneof that is set, or `None`.
    fn WhichOneof(&self, name: &str) -> PyResult<Option<String>> {
        if self.members(name).next().is_none() {
            return Err(PyValueError::new_err(format!(
                "{:?} has no oneof {name:?}",
                self.message_type()
            )));
        }
        for field in self.members(name) {
            if self.has(field)? {
                return Ok(Some(field.name().into()));
            }
        }
        Ok(None)
    }

    pub fn __bytes__<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        let bytes = self
            .viewed
            .get()
            .message
            .as_ref()
            .map(|message| message.unread().to_bytes());
        PyBytes::new(py, &bytes.unwrap_or_default())
    }

    fn __eq__(&self, other: &Bound<'_, Self>) -> PyResult<bool> {
        let ty = self.message_type();
        if ty.name() != other.get().message_type().name() {
            return Ok(false);
        }
        let (own, other) = (
            self.__bytes__(other.py()),
            other.get().__bytes__(other.py()),
        );
        let ([own, other], mut is_equal) = ([own.as_bytes(), other.as_bytes()], true);
        // A message that is not set may lack required fields, and then equals only another such.
        if (own.is_empty() || other.is_empty()) && ty.parse(b"").is_err() {
            return Ok(own == other);
        }
        let compared = ty.parse(own).and_then(|own| {
            own.diff(&ty.parse(other)?, |_| {
                is_equal = false;
                ControlFlow::Break(())
            })
        });
        compared.map(|()| is_equal).map_err(error::decoding)
    }

    fn __dir__(&self) -> Vec<&str> {
        let fields = self.message_type().fields().map(|field| field.name());
        fields.chain(["HasField", "WhichOneof"]).collect()
    }

    fn __repr__(&self) -> String {
        match &self.viewed.get().message {
            Some(message) => shortened(message),
            None => format!("<{:?}, not set>", self.message_type()),
        }
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        let schema = self.viewed.backing_cart().ty.get().schema.bind(py);
        let ty = Bound::new(py, Schema::__getitem__(schema, self.message_type().name())?)?;
        Ok((ty.getattr("parse")?, (self.__bytes__(py),)))
    }
}

/// The start of what `Debug` prints.
pub fn shortened(value: impl fmt::Debug) -> String {
    struct Start(String);

    impl Write for Start {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.extend(text.chars().take(MAX_REPR));
            if self.0.len() < MAX_REPR {
                Ok(())
            } else {
                Err(fmt::Error)
            }
        }
    }

    let mut start = Start(String::new());
    let is_whole = write!(start, "{value:?}").is_ok();
    start.0 + if is_whole { "" } else { "..." }
}

/// What a field that is not set reads as.
fn default(field: Field<'_>) -> Value<'_, '_> {
    field.default_value().unwrap_or_else(|| match field.kind() {
        Kind::Enum(ty) => Value::Enum(ty.declared_values().next().map_or(0, |first| first.0)),
        Kind::Double | Kind::Float => Value::F64(0.0),
        Kind::Bool => Value::Bool(false),
        Kind::String => Value::String(""),
        Kind::Bytes => Value::Bytes(b""),
        _ => Value::I32(0),
    })
}

/// A value that is no message, list or map.
#[inline]
pub fn scalar(py: Python<'_>, value: Value<'_, '_>) -> PyResult<Py<PyAny>> {
    match value {
        Value::I32(number) | Value::Enum(number) => number.into_py_any(py),
        Value::I64(number) => number.into_py_any(py),
        Value::U32(number) => number.into_py_any(py),
        Value::U64(number) => number.into_py_any(py),
        Value::F32(number) => number.into_py_any(py),
        Value::F64(number) => number.into_py_any(py),
        Value::Bool(truth) => truth.into_py_any(py),
        Value::String(text) => text.into_py_any(py),
        Value::Bytes(bytes) => PyBytes::new(py, bytes).into_py_any(py),
        _ => unreachable!("the field's type and label rule that out"),
    }
}
