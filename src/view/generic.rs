//! The traits that the signatures of lists, maps, accessors and visitors mention.
//!
//! Code that is generic over lists usually needs only [`Element`], and over maps also [`MapEncoding`].
//! These traits are only for bounds. Do not implement them by hand: they have hidden items, and may
//! gain more.
//!
//! ```
//! use std::collections::BTreeMap;
//! use wireview::generic::MapEncoding;
//! use wireview::{Element, Map, Result, View};
//!
//! fn sorted<'a, K, V, E: MapEncoding>(map: Map<'a, K, V, E>) -> Result<BTreeMap<K, V>>
//! where
//!     K: Element<'a, E::Key> + Ord,
//!     V: Element<'a, E::Value>,
//! {
//!     map.iter().collect()
//! }
//!
//! #[derive(View)]
//! struct Scores<'a> {
//!     #[wire(1, value = sint)]
//!     by_name: &'a [(&'a str, i32)],
//! }
//!
//! let scores = ScoresView::parse(b"\x0a\x05\x0a\x01a\x10\x01")?;
//! assert_eq!(sorted(scores.by_name())?["a"], -1);
//! # Ok::<(), wireview::Error>(())
//! ```
//!
//! [`Element`]: crate::Element

pub use super::aliases::{ValidFieldOf, ValidOneofOf};
pub use super::codec::{Checked, Codec, Failure, Readable, ValidOf};
pub use super::field::{Required, ViewField};
pub use super::list::{FixedWidth, ItemOf};
pub use super::oneof::Oneof;
pub use super::validated::HasAccessors;
pub use crate::schema::{MapEncoding, MessageEncoding};
pub use crate::visit::{VisitField, VisitOneof};
