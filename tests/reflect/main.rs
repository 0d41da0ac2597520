//! Loading descriptor sets that no compiler would write, and reading by loaded types.
//!
//! Tests on compiled schemas are in `tests/crates/schemas`.

#![cfg(feature = "reflect")]

mod descriptor;
#[cfg(feature = "json")]
mod json;
mod loading;
mod reading;
