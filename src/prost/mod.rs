//! What views on prost's structs need beyond those on other structs.

#[cfg(feature = "prost-0_14")]
mod api;
#[cfg(feature = "prost-0_14")]
mod types;
#[cfg(feature = "prost-0_14")]
mod values;
pub(crate) mod wrappers;
