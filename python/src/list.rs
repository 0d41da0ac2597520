//! The lists and maps of a view.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyMappingProxy, PySlice};
use wireview::reflect::{self, Field, Kind, Unread, Value, Visitor};
use yoke::Yokeable;

use crate::error;
use crate::view::{self, Owned, View, Viewed};

/// The first few elements are found by walking, and others by an index of all.
const WALKED: usize = 4;

/// One field of a message, which is `None` if it is not set.
#[derive(Yokeable)]
struct Holder<'a> {
    message: Option<Unread<'a, 'a>>,
    field: Field<'a>,
    list: Option<reflect::List<'a, 'a>>,
}

/// All that a list of messages or a map holds. Of a map that is the last entry of each key.
#[derive(Yokeable)]
struct Contents<'a> {
    field: Field<'a>,
    keys: Vec<Value<'a, 'a>>,
    scalars: Vec<Value<'a, 'a>>,
    messages: Vec<Unread<'a, 'a>>,
}

impl<'a> Contents<'a> {
    fn of(message: Option<Unread<'a, 'a>>, field: Field<'a>) -> PyResult<Self> {
        let (keys, scalars, messages) = Default::default();
        let mut contents = Self {
            field,
            keys,
            scalars,
            messages,
        };
        let visited = message.map_or(Ok(()), |message| message.merged().visit(&mut contents));
        visited.map(|()| contents).map_err(error::decoding)
    }
}

impl<'a> Visitor<'a, 'a> for Contents<'a> {
    type Error = reflect::Error;

    fn wants(&mut self, field: Field<'a>) -> bool {
        field == self.field
    }

    fn key(&mut self, _: Field<'a>, key: Value<'a, 'a>) -> Result<(), reflect::Error> {
        self.keys.push(key);
        Ok(())
    }

    fn value(&mut self, _: Field<'a>, value: Value<'a, 'a>) -> Result<(), reflect::Error> {
        self.scalars.push(value);
        Ok(())
    }

    fn message(&mut self, _: Field<'a>, message: Unread<'a, 'a>) -> Result<(), reflect::Error> {
        self.messages.push(message);
        Ok(())
    }
}

fn nth_message(
    py: Python<'_>,
    contents: &Owned<Contents<'static>>,
    nth: usize,
) -> PyResult<Py<PyAny>> {
    let viewed = contents
        .try_map_project_cloned(|contents, _| contents.messages[nth].parse().map(Viewed::from));
    View::new(viewed.map_err(error::decoding)?).into_py_any(py)
}

/// The map in the field with this number, as a dictionary that cannot be changed.
pub fn map(py: Python<'_>, viewed: &Owned<Viewed<'static>>, number: u32) -> PyResult<Py<PyAny>> {
    let contents: Owned<Contents<'static>> = viewed.try_map_project_cloned(|viewed, _| {
        Contents::of(
            viewed.message.as_ref().map(|message| message.unread()),
            viewed.field(number),
        )
    })?;
    let entries = PyDict::new(py);
    for (nth, key) in contents.get().keys.iter().enumerate() {
        let value = match contents.get().scalars.get(nth) {
            Some(value) => view::scalar(py, value.clone())?,
            None => nth_message(py, &contents, nth)?,
        };
        entries.set_item(view::scalar(py, key.clone())?, value)?;
    }
    PyMappingProxy::new(py, entries.as_mapping()).into_py_any(py)
}

/// A repeated field of a `View`: a sequence whose elements are read when they are asked for.
#[pyclass(frozen, sequence, generic, module = "wireview")]
pub struct List {
    holder: Owned<Holder<'static>>,
    len: OnceLock<usize>,
    /// Once they are needed, all its messages or else all its values.
    messages: OnceLock<Owned<Contents<'static>>>,
    scalars: OnceLock<Py<PyList>>,
    /// The message that was asked for last, for the sake of a loop over `items[i].tags[j]`.
    last: Mutex<Option<(usize, Py<PyAny>)>>,
}

impl List {
    pub fn new(viewed: &Owned<Viewed<'static>>, number: u32) -> PyResult<Self> {
        let holder = viewed.try_map_project_cloned(|viewed, _| {
            let field = viewed.field(number);
            Ok::<_, PyErr>(Holder {
                message: viewed.message.as_ref().map(|message| message.unread()),
                field,
                list: if let Some(Value::List(list)) = viewed.get(field)? {
                    Some(list)
                } else {
                    None
                },
            })
        })?;
        let (len, messages, scalars, last) = Default::default();
        Ok(Self {
            holder,
            len,
            messages,
            scalars,
            last,
        })
    }

    fn has_messages(&self) -> bool {
        matches!(
            self.holder.get().field.kind(),
            Kind::Message(_) | Kind::Group(_)
        )
    }

    /// All elements, in a list that nobody else gets.
    fn all<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        if self.has_messages() {
            let all = (0..self.__len__()).map(|nth| self.message(py, nth));
            return PyList::new(py, all.collect::<PyResult<Vec<_>>>()?);
        }
        if let Some(known) = self.scalars.get() {
            return Ok(known.bind(py).clone());
        }
        let all = self.holder.get().list.iter().flatten();
        let all = all.map(|value| view::scalar(py, value.map_err(error::decoding)?));
        let all = PyList::new(py, all.collect::<PyResult<Vec<_>>>()?)?;
        Ok(self.scalars.get_or_init(|| all.unbind()).bind(py).clone())
    }

    /// `nth` is within the list.
    fn message(&self, py: Python<'_>, nth: usize) -> PyResult<Py<PyAny>> {
        if let Some(contents) = self.messages.get() {
            return nth_message(py, contents, nth);
        }
        if nth >= WALKED {
            let contents = self
                .holder
                .try_map_project_cloned(|holder, _| Contents::of(holder.message, holder.field))?;
            return nth_message(py, self.messages.get_or_init(|| contents), nth);
        }
        let viewed = self.holder.try_map_project_cloned(|holder, _| {
            match holder.list.iter().flatten().nth(nth) {
                Some(Ok(Value::Message(message))) => Ok(message.into()),
                Some(Err(error)) => Err(error::decoding(error)),
                _ => unreachable!("it is a list of messages, and has so many"),
            }
        });
        View::new(viewed?).into_py_any(py)
    }
}

#[pymethods]
impl List {
    fn __len__(&self) -> usize {
        *self
            .len
            .get_or_init(|| self.holder.get().list.map_or(0, |list| list.len()))
    }

    fn __getitem__(&self, index: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let py = index.py();
        if !self.has_messages() {
            return Ok(self.all(py)?.as_any().get_item(index)?.unbind());
        }
        if let Ok(slice) = index.cast::<PySlice>() {
            let range = slice.indices(self.__len__() as isize)?;
            let picked = (0..range.slicelength)
                .map(|nth| self.message(py, (range.start + nth as isize * range.step) as usize));
            return picked.collect::<PyResult<Vec<_>>>()?.into_py_any(py);
        }
        let (index, len) = (index.extract::<isize>()?, self.__len__());
        let nth = usize::try_from(index)
            .ok()
            .or_else(|| len.checked_add_signed(index));
        let nth = nth
            .filter(|&nth| nth < len)
            .ok_or_else(|| PyIndexError::new_err("list index out of range"))?;
        let last = || self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = last().as_ref().filter(|last| last.0 == nth) {
            return Ok(known.clone_ref(py));
        }
        let message = self.message(py, nth)?;
        // The one before is dropped once the lock is free.
        let _before = last().replace((nth, message.clone_ref(py)));
        Ok(message)
    }

    fn __iter__(slf: &Bound<'_, Self>) -> PyResult<Py<PyAny>> {
        match slf.get().has_messages() {
            true => Messages(slf.clone().unbind(), AtomicUsize::new(0)).into_py_any(slf.py()),
            false => slf.get().all(slf.py())?.try_iter()?.into_py_any(slf.py()),
        }
    }

    /// The position of the first element that equals `value`.
    #[pyo3(signature = (value, start = 0, stop = isize::MAX, /))]
    fn index(&self, value: &Bound<'_, PyAny>, start: isize, stop: isize) -> PyResult<usize> {
        self.all(value.py())?
            .call_method1("index", (value, start, stop))?
            .extract()
    }

    /// How many elements equal `value`.
    #[pyo3(signature = (value, /))]
    fn count(&self, value: &Bound<'_, PyAny>) -> PyResult<usize> {
        self.all(value.py())?
            .call_method1("count", (value,))?
            .extract()
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        let own = self.all(other.py())?;
        match other.cast::<Self>() {
            Ok(other) => own.eq(other.get().all(other.py())?),
            Err(_) => own.eq(other),
        }
    }

    fn __repr__(&self) -> String {
        self.holder.get().list.map_or("[]".into(), view::shortened)
    }
}

/// The iterator of a list of messages.
#[pyclass(frozen, module = "wireview")]
struct Messages(Py<List>, AtomicUsize);

#[pymethods]
impl Messages {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let (list, nth) = (self.0.get(), self.1.fetch_add(1, Ordering::Relaxed));
        (nth < list.__len__())
            .then(|| list.message(py, nth))
            .transpose()
    }
}
