//! From Python's own values to a message.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyMapping, PyString};
use wireview::Limits;
use wireview::reflect::{self, Field, Kind, Label, MessageType, Value, Writer};

use crate::error;
use crate::message_type::Data;
use crate::patience::Pace;
use crate::view::View;

enum Fault {
    /// What is wrong, and the path to it.
    Misfit(String, String),
    /// It passes through unchanged.
    Raised(PyErr),
}

type Result<T = (), E = Fault> = std::result::Result<T, E>;

impl From<reflect::Error> for Fault {
    fn from(error: reflect::Error) -> Self {
        Self::Misfit(error.to_string(), String::new())
    }
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

impl Fault {
    #[cold]
    fn unexpected(expected: &str, field: Field<'_>, found: &Bound<'_, PyAny>) -> Self {
        match found.get_type().name() {
            Ok(name) => Self::Misfit(
                format!("expected {expected} for {field:?}, found {name}"),
                String::new(),
            ),
            Err(error) => Self::Raised(error),
        }
    }

    #[cold]
    fn within(self, step: impl std::fmt::Display) -> Self {
        match self {
            Self::Misfit(problem, path) if path.is_empty() || path.starts_with('[') => {
                Self::Misfit(problem, format!("{step}{path}"))
            }
            Self::Misfit(problem, path) => Self::Misfit(problem, format!("{step}.{path}")),
            raised => raised,
        }
    }
}

pub fn message(
    ty: MessageType<'_>,
    base: Option<&[u8]>,
    fields: &Bound<'_, PyDict>,
) -> PyResult<Vec<u8>> {
    let (mut bytes, builder) = (Vec::with_capacity(256), Builder(Pace::default()));
    let written = match base {
        Some(base) => builder.patch(
            &ty.parse(base).map_err(error::decoding)?,
            fields,
            &mut bytes,
        ),
        None => ty.write(&mut bytes, Limits::new(), |writer| {
            builder.fields(fields, writer)
        }),
    };
    written.map(|()| bytes).map_err(|fault| match fault {
        Fault::Misfit(problem, path) if path.is_empty() => error::encoding(problem, ""),
        Fault::Misfit(problem, path) => error::encoding(format_args!("{path}: {problem}"), &path),
        Fault::Raised(error) => error,
    })
}

/// The field of each name, with its value, in number order.
fn named<'s, 'py>(
    ty: MessageType<'s>,
    fields: &Bound<'py, PyDict>,
) -> Result<Vec<(Field<'s>, Bound<'py, PyAny>)>> {
    let mut all = Vec::with_capacity(fields.len());
    for (name, value) in fields {
        let text = name
            .cast::<PyString>()
            .map_err(|_| PyTypeError::new_err("the name of a field is a str"))?
            .to_str()?;
        let unknown = || Fault::Misfit(format!("{ty:?} has no field {text:?}"), String::new());
        all.push((ty.field(text).ok_or_else(unknown)?, value));
    }
    all.sort_by_key(|(field, _)| field.position());
    match all.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(pair) => Err(Fault::Misfit(
            format!("{:?} is given under two names", pair[0].0),
            String::new(),
        )),
        None => Ok(all),
    }
}

struct Builder(Pace);

impl Builder {
    fn patch(
        &self,
        base: &reflect::Message<'_, '_>,
        fields: &Bound<'_, PyDict>,
        out: &mut Vec<u8>,
    ) -> Result {
        let mut changes = named(base.message_type(), fields)?;
        // Clearing a member of a oneof leaves another one as it is.
        changes.retain(|(field, value)| {
            !(value.is_none() && matches!(base.get_field(*field), Ok(None)))
        });
        let (fields, mut values): (Vec<_>, std::collections::VecDeque<_>) =
            changes.into_iter().unzip();
        base.patch(out, &fields, |field, writer| {
            values
                .pop_front()
                .map_or(Ok(()), |value| self.field(field, &value, writer))
        })
    }

    fn fields(&self, fields: &Bound<'_, PyDict>, writer: &mut Writer<'_, '_>) -> Result {
        let all = named(writer.message_type(), fields)?;
        all.iter()
            .try_for_each(|(field, value)| self.field(*field, value, writer))
    }

    /// All that a field holds.
    fn field<'s>(
        &self,
        field: Field<'s>,
        value: &Bound<'_, PyAny>,
        writer: &mut Writer<'_, 's>,
    ) -> Result {
        let written = match field.label() {
            _ if value.is_none() => Ok(()),
            Label::Repeated => self.list(field, value, writer),
            Label::Map => self.map(field, value, writer),
            _ => self.one(field, value, writer),
        };
        written.map_err(|fault| fault.within(field.name()))
    }

    fn list<'s>(
        &self,
        field: Field<'s>,
        value: &Bound<'_, PyAny>,
        writer: &mut Writer<'_, 's>,
    ) -> Result {
        let is_one = value.is_instance_of::<PyString>()
            || value.is_instance_of::<PyBytes>()
            || value.is_instance_of::<PyDict>();
        let elements = value.try_iter().ok().filter(|_| !is_one);
        for (nth, element) in elements
            .ok_or_else(|| Fault::unexpected("a list", field, value))?
            .enumerate()
        {
            self.one(field, &element?, writer)
                .map_err(|fault| fault.within(format_args!("[{nth}]")))?;
        }
        Ok(())
    }

    fn map<'s>(
        &self,
        field: Field<'s>,
        value: &Bound<'_, PyAny>,
        writer: &mut Writer<'_, 's>,
    ) -> Result {
        let map = value
            .cast::<PyMapping>()
            .map_err(|_| Fault::unexpected("a mapping", field, value))?;
        for entry in map.items()? {
            let pair: [Bound<'_, PyAny>; 2] = entry.extract()?;
            let written = writer.message(field, |entry| {
                let mut parts = entry.message_type().fields().zip(&pair);
                parts.try_for_each(|(field, part)| self.one(field, part, entry))
            });
            written.map_err(|fault| fault.within(format_args!("[{:?}]", pair[0])))?;
        }
        Ok(())
    }

    fn one<'s>(
        &self,
        field: Field<'s>,
        value: &Bound<'_, PyAny>,
        writer: &mut Writer<'_, 's>,
    ) -> Result {
        self.0.step(value.py())?;
        if let Kind::Message(ty) | Kind::Group(ty) = field.kind() {
            return self.nested(field, ty, value, writer);
        }
        let data;
        let value = if let Ok(text) = value.cast::<PyString>() {
            Value::String(text.to_str()?)
        } else if let Ok(truth) = value.cast::<PyBool>() {
            Value::Bool(truth.is_true())
        } else if let Some(number) = number(value, field.kind()) {
            number
        } else {
            data = value
                .extract::<Data>()
                .map_err(|_| Fault::unexpected(&field.kind().to_string(), field, value))?;
            Value::Bytes(&data.0)
        };
        Ok(writer.value(field, value)?)
    }

    fn nested<'s>(
        &self,
        field: Field<'s>,
        ty: MessageType<'s>,
        value: &Bound<'_, PyAny>,
        writer: &mut Writer<'_, 's>,
    ) -> Result {
        if let Ok(fields) = value.cast::<PyDict>() {
            return writer.message(field, |inner| self.fields(fields, inner));
        }
        let view = value.cast::<View>().ok().map(Bound::get);
        if let Some(view) = view.filter(|view| view.message_type().name() == ty.name()) {
            return Ok(writer.value(field, view.__bytes__(value.py()).as_bytes())?);
        }
        if let Ok(data) = value.extract::<Data>() {
            return Ok(writer.value(field, &*data.0)?);
        }
        let convert = value
            .py()
            .import("wireview._values")?
            .getattr("fields_of")?;
        match convert
            .call1((ty.well_known_name(), value))?
            .cast::<PyDict>()
        {
            Ok(fields) => writer.message(field, |inner| self.fields(fields, inner)),
            Err(_) => Err(Fault::unexpected(
                &format!("a dict, a view or the bytes of a {ty:?}"),
                field,
                value,
            )),
        }
    }
}

/// An `int` or a `float`, or what stands for one, as numpy's numbers do.
#[inline]
fn number(value: &Bound<'_, PyAny>, kind: Kind<'_>) -> Option<Value<'static, 'static>> {
    if let Ok(float) = value.cast::<PyFloat>() {
        return Some(Value::F64(float.value()));
    }
    if !value.is_instance_of::<PyInt>() {
        match kind {
            Kind::String | Kind::Bytes => return None,
            Kind::Bool => return value.extract().ok().map(Value::Bool),
            _ => {}
        }
    }
    let integer = (value.extract().map(Value::I64)).or_else(|_| value.extract().map(Value::U64));
    integer.or_else(|_| value.extract().map(Value::F64)).ok()
}
