//! From dictionaries and lists to a message.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserializer, IntoDeserializer, Visitor};
use wireview::json::Options;
use wireview::reflect::MessageType;

use crate::error;
use crate::patience::Pace;

pub fn read(ty: MessageType<'_>, value: &Bound<'_, PyAny>, options: &Options) -> PyResult<Vec<u8>> {
    let pace = Pace::default();
    let read = ty.deserialize_to_wire(Object(value.clone(), &pace), options);
    read.map_err(|fault| {
        pace.interruption
            .take()
            .unwrap_or_else(|| error::parsing(fault))
    })
}

struct Object<'p, 'py>(Bound<'py, PyAny>, &'p Pace);

impl<'de> Deserializer<'de> for Object<'_, '_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Self(value, pace) = self;
        pace.step(value.py()).map_err(de::Error::custom)?;
        let wrap = |inner| Object(inner, pace);
        if let Ok(text) = value.cast::<PyString>() {
            visitor.visit_str(text.to_str().map_err(de::Error::custom)?)
        } else if let Ok(truth) = value.cast::<PyBool>() {
            visitor.visit_bool(truth.is_true())
        } else if value.is_instance_of::<PyInt>() {
            if let Ok(signed) = value.extract() {
                visitor.visit_i64(signed)
            } else if let Ok(unsigned) = value.extract() {
                visitor.visit_u64(unsigned)
            } else {
                visitor.visit_f64(value.extract().map_err(de::Error::custom)?)
            }
        } else if let Ok(members) = value.cast::<PyDict>() {
            // Another thread may change the dictionary during a pause.
            let members =
                Vec::from_iter(members.iter().map(|(key, value)| (wrap(key), wrap(value))));
            visitor.visit_map(MapDeserializer::new(members.into_iter()))
        } else if let Ok(elements) = value.cast::<PyList>() {
            visitor.visit_seq(SeqDeserializer::new(elements.iter().map(wrap)))
        } else if let Ok(number) = value.cast::<PyFloat>() {
            visitor.visit_f64(number.value())
        } else if value.is_none() {
            visitor.visit_unit()
        } else if let Ok(elements) = value.cast::<PyTuple>() {
            visitor.visit_seq(SeqDeserializer::new(elements.iter().map(wrap)))
        } else if let Ok(base64) = value.cast::<PyBytes>() {
            visitor.visit_str(std::str::from_utf8(base64.as_bytes()).map_err(de::Error::custom)?)
        } else if let Ok(mapping) = value.cast::<PyMapping>() {
            let members = PyDict::new(value.py());
            members.update(mapping).map_err(de::Error::custom)?;
            wrap(members.into_any()).deserialize_any(visitor)
        } else {
            let name = value.get_type().name().map_err(de::Error::custom)?;
            Err(de::Error::custom(format_args!(
                "JSON has no value of the type {name}"
            )))
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl IntoDeserializer<'_, Error> for Object<'_, '_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
