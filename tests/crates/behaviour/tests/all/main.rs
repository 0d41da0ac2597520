//! Views, encoding, decoding and patches, as a user sees them.

mod abort;
mod allocation;
mod build;
mod build_over_base;
mod by_value;
mod decode;
mod encode;
mod errors;
mod forged;
mod lists;
mod masks;
mod masks_python;
mod memory;
mod output;
mod patch;
mod properties;
mod raw;
mod redact;
mod shared;
mod standard_traits;
mod support;
mod validated;
mod views;
mod visitors;
mod windows;
mod wire_cases;
