//! What the tests share: a derive that calls every accessor, an allocation counter, and the wire
//! cases with their schemas.
//!
//! ```
//! use wireview::View;
//! use wireview_test_support::{ReadAll, allocations, rebuild, visit};
//!
//! #[derive(View, ReadAll, Debug, PartialEq)]
//! struct Row {
//!     #[wire(1)]
//!     cells: Vec<u32>,
//! }
//!
//! let buffer = b"\x0a\x02\x01\x02";
//! assert_eq!(rebuild::<Row>(buffer)?, Row { cells: vec![1, 2] });
//! let (tally, count) = allocations(|| visit(RowView::parse(buffer)?));
//! assert_eq!((tally?.values, count), (2, 0));
//! # Ok::<(), wireview::Error>(())
//! ```

// Lets the derive be used inside this crate.
extern crate self as wireview_test_support;

pub mod cases;
#[allow(missing_docs)]
pub mod cases2;
#[allow(missing_docs)]
pub mod cases3;
mod heap;
mod rebuild;
mod visit;
mod well_known;

pub use heap::{allocations, peak_bytes};
pub use rebuild::{Rebuild, rebuild};
pub use visit::{Tally, Visit, check_map, visit};
#[doc(hidden)]
pub use wireview;
pub use wireview_test_read_all::ReadAll;
