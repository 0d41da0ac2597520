//! Packed runs: numbers of one wire type, back to back.

#[cfg(feature = "alloc")]
mod arrays;
mod block;
mod check;
mod kernel;
mod packing;
mod run;

#[cfg(feature = "alloc")]
pub(crate) use arrays::copy_out;
pub(crate) use block::Block;
pub(crate) use check::{count, error, is_well_formed};
pub(crate) use kernel::name as kernel_name;
pub(crate) use packing::{Packing, width};
pub(crate) use run::Run;
