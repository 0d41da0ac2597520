//! From the errors of the crates to the exceptions in `wireview/_errors.py`.

use std::fmt::Display;

use pyo3::exceptions::PyOSError;
use pyo3::import_exception;
use pyo3::prelude::*;
use wireview::{json, reflect};
use wireview_input::failure::Failure;

import_exception!(wireview, DecodeError);
import_exception!(wireview, EncodeError);
import_exception!(wireview, SchemaError);

/// The hints of the crates name the command's flags. These are the arguments that do the same.
const ARGUMENTS: [(&str, &str); 14] = [
    ("--delimited", "framing=\"delimited\""),
    ("--grpc", "framing=\"grpc\""),
    ("--framing be16", "framing=\"be16\""),
    ("--framing be32", "framing=\"be32\""),
    ("--framing le32", "framing=\"le32\""),
    ("--framing tfrecord", "framing=\"tfrecord\""),
    ("--snappy", "snappy=True"),
    ("--confluent", "confluent=True"),
    ("--as-is", "as_is=True"),
    ("--max-frame", "max_frame"),
    ("--max-decompressed", "max_decompressed"),
    ("--time-unit us", "time_unit=\"us\""),
    ("--ignore-unknown", "ignore_unknown_fields=True"),
    ("-I DIR", "`includes`"),
];

pub fn decoding(error: reflect::Error) -> PyErr {
    DecodeError::new_err((
        error.to_string(),
        error.path().map(String::from),
        error.offset(),
    ))
}

/// Why `message` has no JSON. The error of validating has the whole path.
pub fn printing(error: json::Error, message: &reflect::Message<'_, '_>) -> PyErr {
    let other =
        || DecodeError::new_err((error.to_string(), error.path().to_owned(), error.offset()));
    message.validate().err().map_or_else(other, decoding)
}

pub fn encoding(problem: impl Display, path: &str) -> PyErr {
    EncodeError::new_err((problem.to_string(), path.to_owned()))
}

pub fn parsing(error: json::Error) -> PyErr {
    encoding(&error, error.path())
}

pub fn schema(problem: impl Display) -> PyErr {
    SchemaError::new_err(problem.to_string())
}

/// The message of `failure`, and its hint if that can be followed in Python.
pub fn describe(failure: &Failure) -> String {
    let translated = |hint: &str| {
        (ARGUMENTS.iter()).fold(hint.to_owned(), |hint, (flag, name)| {
            hint.replace(flag, name)
        })
    };
    match failure
        .advice()
        .map(translated)
        .filter(|hint| !hint.contains("--"))
    {
        Some(hint) => format!("{failure}; {hint}"),
        None => failure.to_string(),
    }
}

/// What has gone wrong in reading records or files.
pub fn reading(failure: Failure) -> PyErr {
    let spot = failure.spot();
    match failure.is_data() {
        true => DecodeError::new_err((
            describe(&failure),
            spot.map(|spot| spot.path.clone()),
            spot.map(|spot| spot.offset),
        )),
        false => PyOSError::new_err(describe(&failure)),
    }
}

pub fn warn_of_unknown_fields(py: Python<'_>, text: &str) -> PyResult<()> {
    let category = py.import("wireview")?.getattr("UnknownFieldsWarning")?;
    py.import("warnings")?
        .call_method1("warn", (text, category))
        .map(drop)
}
