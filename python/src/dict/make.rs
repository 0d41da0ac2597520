//! From the text of JSON to dictionaries and lists.
//!
//! Printing a message as text and reading that takes half the time of printing it through serde.

use std::cell::RefCell;
use std::fmt;
use std::sync::Mutex;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::error::DecodeError;
use crate::patience::Pace;

/// Keys that have been made before, each at a place that its letters decide. They bring their hashes with them.
type Keys = Vec<Option<Py<PyString>>>;
static KEYS: Mutex<Keys> = Mutex::new(Vec::new());
const KEY_BITS: u32 = 10;

/// `json` comes from the printer, which has limited its depth.
pub fn make<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    let (mut shared, mut own) = (KEYS.try_lock(), Vec::new());
    let keys = shared.as_deref_mut().unwrap_or(&mut own);
    keys.resize_with(1 << KEY_BITS, || None);
    let (keys, pace) = (keys.into(), Pace::default());
    let (maker, mut text) = (
        Maker { py, keys, pace },
        serde_json::Deserializer::from_str(json),
    );
    text.disable_recursion_limit();
    let made = Place(&maker, false).deserialize(&mut text);
    made.map_err(|error| {
        (maker.pace.interruption.take()).unwrap_or_else(|| DecodeError::new_err(error.to_string()))
    })
}

struct Maker<'k, 'py> {
    py: Python<'py>,
    keys: RefCell<&'k mut Keys>,
    pace: Pace,
}

impl<'py> Maker<'_, 'py> {
    fn key(&self, text: &str) -> Bound<'py, PyString> {
        let hash = (text.bytes()).fold(0_u32, |hash, byte| hash.rotate_left(5) ^ u32::from(byte));
        let known = &mut self.keys.borrow_mut()
            [(hash.wrapping_mul(0x9e37_79b9) >> (32 - KEY_BITS)) as usize];
        match known.as_ref().map(|known| known.bind(self.py)) {
            Some(known) if known == text => known.clone(),
            _ => known
                .insert(PyString::new(self.py, text).unbind())
                .bind(self.py)
                .clone(),
        }
    }
}

/// The place for one value, and whether that is a key.
#[derive(Clone, Copy)]
struct Place<'m, 'k, 'py>(&'m Maker<'k, 'py>, bool);

impl<'de, 'py> DeserializeSeed<'de> for Place<'_, '_, 'py> {
    type Value = Bound<'py, PyAny>;

    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, text: D) -> Result<Self::Value, D::Error> {
        self.0.pace.step(self.0.py).map_err(de::Error::custom)?;
        if self.1 {
            text.deserialize_str(self)
        } else {
            text.deserialize_any(self)
        }
    }
}

macro_rules! scalars {
    ($($method:ident($ty:ty))*) => {$(
        fn $method<E: de::Error>(self, value: $ty) -> Result<Self::Value, E> {
            value.into_bound_py_any(self.0.py).map_err(E::custom)
        }
    )*};
}

impl<'de, 'py> Visitor<'de> for Place<'_, '_, 'py> {
    type Value = Bound<'py, PyAny>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    scalars! { visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(self.0.py.None().into_bound(self.0.py))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(match self {
            Self(maker, true) if text.len() <= 64 => maker.key(text).into_any(),
            Self(maker, _) => PyString::new(maker.py, text).into_any(),
        })
    }

    #[inline(never)]
    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<Self::Value, A::Error> {
        let mut all = Vec::with_capacity(32);
        while let Some(element) = elements.next_element_seed(self)? {
            all.push(element);
        }
        PyList::new(self.0.py, all)
            .map(Bound::into_any)
            .map_err(de::Error::custom)
    }

    #[inline(never)]
    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        let all = PyDict::new(self.0.py);
        while let Some((key, value)) = members.next_entry_seed(Self(self.0, true), self)? {
            all.set_item(key, value).map_err(de::Error::custom)?;
        }
        Ok(all.into_any())
    }
}
