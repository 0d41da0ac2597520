//! How the command and the Python package get from files to schemas and messages. It is no API, and prints nothing.
//!
//! `read` takes off the layers that a `form` names, down to the `envelope`. `schema` finds the type of the messages.
//! `record` and `survey` look at a message as it lies on the wire, to say what is wrong with it.

#![doc(hidden)]
#![forbid(unsafe_code)]

pub mod envelope;
pub mod escape;
pub mod failure;
pub mod form;
pub mod outline;
pub mod read;
pub mod record;
pub mod scalar;
pub mod schema;
pub mod schema_files;
pub mod survey;
pub mod words;
