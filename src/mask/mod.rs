//! Field masks: checking one against a type, and reading or updating the fields that it selects.
//!
//! Nothing is decoded: the results are written straight from the bytes of views. The answers are
//! those of `IsValidForDescriptor` and `MergeMessage` in Google's Python package.
//!
//! ```
//! use wireview::mask::Mask;
//! use wireview::{Encode, View};
//!
//! #[derive(View, Encode)]
//! struct User<'a> {
//!     #[wire(1)]
//!     id: u32,
//!     #[wire(2)]
//!     name: &'a str,
//! }
//!
//! let stored = User { id: 7, name: "Ada" }.encode_to_vec()?;
//! let sent = User { id: 9, name: "Grace" }.encode_to_vec()?;
//! let (stored, sent) = (UserView::parse(&stored)?, UserView::parse(&sent)?);
//!
//! let mask = Mask::<User>::new(["name"])?;
//! assert_eq!(mask.project(stored)?, User { id: 0, name: "Ada" }.encode_to_vec()?);
//! assert_eq!(mask.update(stored, sent)?, User { id: 7, name: "Grace" }.encode_to_vec()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod merge;
mod selection;
mod typed;

pub use error::Error;
#[cfg(feature = "reflect")]
pub(crate) use selection::Selection;
pub use typed::Mask;
