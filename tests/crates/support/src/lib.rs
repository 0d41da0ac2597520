//! What the tests share: a derive that calls every accessor, an allocation counter, and the wire
//! cases with their schemas. `behaviour/tests/all/support.rs` shows them in use.

// Lets the derive be used inside this crate.
extern crate self as wireview_test_support;

pub mod cases;
#[allow(missing_docs)]
pub mod cases2;
#[allow(missing_docs)]
pub mod cases3;
mod fill;
mod heap;
mod rebuild;
mod visit;
mod well_known;

pub use fill::{Holds, fill, unknown_fields_of};
pub use heap::{allocations, peak_bytes};
pub use rebuild::{Rebuild, rebuild};
pub use visit::{Tally, Visit, check_map, visit};
#[doc(hidden)]
pub use wireview;
pub use wireview_test_read_all::{Fill, ReadAll};
