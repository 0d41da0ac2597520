//! Arrow's C data interface in capsules. Whoever makes a capsule of one of these names vouches for what is in it.

#![allow(
    unsafe_code,
    reason = "arrow-rs reads only streams of structs, and through pyarrow"
)]

use std::ffi::{CStr, c_char, c_int, c_void};

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{ArrayRef, RecordBatchReader, make_array};
use arrow_schema::{ArrowError, Schema};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

const SCHEMA: &CStr = c"arrow_schema";
const ARRAY: &CStr = c"arrow_array";
const STREAM: &CStr = c"arrow_array_stream";

pub fn of_schema<'py>(py: Python<'py>, schema: &Schema) -> PyResult<Bound<'py, PyCapsule>> {
    PyCapsule::new_with_value(
        py,
        FFI_ArrowSchema::try_from(schema).map_err(failed)?,
        SCHEMA,
    )
}

pub fn of_reader(
    py: Python<'_>,
    reader: impl RecordBatchReader + Send + 'static,
) -> PyResult<Bound<'_, PyCapsule>> {
    PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(reader)), STREAM)
}

/// Runs `work` with the interpreter's lock, in a call that an engine makes to one of our streams.
///
/// The engine may have given up the lock further down this thread's stack than a call into this package. PyO3 would then
/// take it to be held still.
pub fn with_lock<T>(work: impl FnOnce(Python<'_>) -> T) -> T {
    // SAFETY: any thread may take the lock so, whether it has it or not. This one has been in the interpreter before.
    let before = unsafe { pyo3::ffi::PyGILState_Ensure() };
    let outcome = Python::attach(work);
    // SAFETY: this undoes that very call.
    unsafe { pyo3::ffi::PyGILState_Release(before) };
    outcome
}

/// The arrays of another package's object. Those of a table are structs.
pub enum Arrays {
    One(Option<ArrayRef>),
    Stream(Stream, FFI_ArrowSchema),
}

impl Arrays {
    /// `None` if `object` does not speak the interface.
    pub fn of(object: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        if let Some(export) = object.getattr_opt("__arrow_c_stream__")? {
            let capsule = export.call0()?.cast_into::<PyCapsule>()?;
            let place = capsule.pointer_checked(Some(STREAM))?.cast::<Stream>();
            // SAFETY: a capsule of this name holds an `ArrowArrayStream`, which is moved by leaving a released one.
            let mut stream = unsafe { place.replace(Stream::RELEASED) };
            return object.py().detach(move || {
                let mut schema = FFI_ArrowSchema::empty();
                stream.call(stream.get_schema, &mut schema)?;
                Ok(Some(Self::Stream(stream, schema)))
            });
        }
        let Some(export) = object.getattr_opt("__arrow_c_array__")? else {
            return Ok(None);
        };
        let (schema, array): (Bound<'_, PyCapsule>, Bound<'_, PyCapsule>) =
            export.call0()?.extract()?;
        let (schema_at, array_at) = (
            schema.pointer_checked(Some(SCHEMA))?,
            array.pointer_checked(Some(ARRAY))?,
        );
        // SAFETY: capsules of these names hold an `ArrowSchema` and an `ArrowArray`, and live until this returns.
        let (schema, array) = unsafe {
            (
                schema_at.cast().as_ref(),
                FFI_ArrowArray::from_raw(array_at.cast().as_ptr()),
            )
        };
        match import(array, schema)? {
            None => Err(released()),
            array => Ok(Some(Self::One(array))),
        }
    }

    /// It may wait for the producer, so call it without the interpreter's lock.
    pub fn next(&mut self) -> PyResult<Option<ArrayRef>> {
        match self {
            Self::One(array) => Ok(array.take()),
            Self::Stream(stream, schema) => {
                let mut array = FFI_ArrowArray::empty();
                stream.call(stream.get_next, &mut array)?;
                import(array, schema)
            }
        }
    }
}

/// `array` and `schema` must come from one producer. `None` if the array is released, as at the end of a stream.
fn import(mut array: FFI_ArrowArray, schema: &FFI_ArrowSchema) -> PyResult<Option<ArrayRef>> {
    if array.is_released() {
        return Ok(None);
    }
    // SAFETY: an `ArrowArray` starts as `Head` does, and this one is ours, with its children.
    unsafe { drop_null_buffers((&raw mut array).cast(), schema) };
    // SAFETY: both callers pass what a producer has made for each other.
    let data = unsafe { from_ffi(array, schema) }.map_err(failed)?;
    // Other packages can make arrays whose offsets, or whose UTF-8, arrow-rs must not trust.
    data.validate_full().map_err(failed)?;
    Ok(Some(make_array(data)))
}

/// The start of an `ArrowArray`.
#[repr(C)]
struct Head {
    counts: [i64; 3],
    n_buffers: i64,
    n_children: i64,
    buffers: *mut c_void,
    children: *mut *mut Head,
}

/// Polars gives an array of the type null a buffer, for which arrow-rs refuses it.
///
/// # Safety
///
/// `array` must be a live `ArrowArray` that nobody else uses.
unsafe fn drop_null_buffers(array: *mut Head, schema: &FFI_ArrowSchema) {
    // SAFETY: the caller has promised that.
    let array = unsafe { &mut *array };
    if schema.format() == "n" {
        array.n_buffers = 0;
    }
    for (nth, inner) in schema
        .children()
        .take(array.n_children as usize)
        .enumerate()
    {
        // SAFETY: it has so many children, which belong to it alone.
        unsafe { drop_null_buffers(*array.children.add(nth), inner) };
    }
}

type Getter<T> = Option<unsafe extern "C" fn(*mut Stream, *mut T) -> c_int>;

/// `ArrowArrayStream`
#[repr(C)]
pub struct Stream {
    get_schema: Getter<FFI_ArrowSchema>,
    get_next: Getter<FFI_ArrowArray>,
    get_last_error: Option<unsafe extern "C" fn(*mut Self) -> *const c_char>,
    release: Option<unsafe extern "C" fn(*mut Self)>,
    private_data: *mut c_void,
}

// SAFETY: the interface lets any thread use a stream, as long as calls do not overlap, which `&mut self` sees to.
unsafe impl Send for Stream {}

impl Stream {
    const RELEASED: Self = Self {
        get_schema: None,
        get_next: None,
        get_last_error: None,
        release: None,
        private_data: std::ptr::null_mut(),
    };

    /// `getter` is one of its own.
    fn call<T>(&mut self, getter: Getter<T>, out: &mut T) -> PyResult<()> {
        let getter = self.release.and(getter).ok_or_else(released)?;
        // SAFETY: the stream is not released, and `out` is an empty struct for the producer to fill.
        let code = unsafe { getter(self, out) };
        if code == 0 {
            return Ok(());
        }
        // SAFETY: this may be called after a failure.
        let text = self
            .get_last_error
            .map(|last_error| unsafe { last_error(self) });
        // SAFETY: unless it is null, it is a C string that lasts until the next call.
        let text = text
            .filter(|text| !text.is_null())
            .map(|text| unsafe { CStr::from_ptr(text) });
        let text = text.unwrap_or_default().to_string_lossy();
        Err(PyValueError::new_err(format!(
            "the Arrow stream has failed with the code {code}: {text}"
        )))
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            // SAFETY: this is its only owner, and it has not been released.
            unsafe { release(self) }
        }
    }
}

fn released() -> PyErr {
    PyValueError::new_err("the Arrow data has been taken already")
}

fn failed(error: ArrowError) -> PyErr {
    PyValueError::new_err(error.to_string())
}
