//! Reading and rewriting a message by its table, instead of by generated code.
//!
//! It is written once for every message: exact errors, split messages, `Debug`, comparing, and the base
//! of JSON, text format, masks and reflection. It is also the plain twin that the generated passes must
//! agree with. Each rule has one place:
//!
//! | Module | Rule |
//! |---|---|
//! | `merge` | what one more occurrence does to a field: the last value wins, messages merge, a oneof has one member |
//! | `fields` | which fields are set, and what values they hold |
//! | `map` | what an entry is, and that the last of each key counts |
//! | `check` | whether a message is valid |
//! | `rewrite` | writing a message again, with a selection or with changes |
//! | `visit` | one pass in wire order, for messages in which nothing needs merging |

pub(crate) mod check;
pub(crate) mod compare;
mod debug;
mod elements;
mod fields;
#[cfg(feature = "alloc")]
pub(crate) mod gather;
pub(crate) mod hash;
#[cfg(feature = "alloc")]
mod index;
mod key;
mod map;
mod merge;
mod message_set;
mod node;
#[cfg(feature = "alloc")]
mod pass;
mod path;
#[cfg(feature = "alloc")]
pub(crate) mod rewrite;
mod scattered;
mod sorted;
mod unknown;
mod value;
#[cfg(any(feature = "json", feature = "reflect"))]
pub(crate) mod visit;
mod window;

#[cfg(any(feature = "json", feature = "reflect"))]
pub(crate) use key::Key;
#[cfg(feature = "_registry")]
pub(crate) use map::Entry;
#[cfg(feature = "json")]
pub(crate) use map::rank_of_bytes;
pub(crate) use node::Node;
pub use path::FieldPath;
pub use unknown::Unknowns;
#[cfg(feature = "reflect")]
pub(crate) use {elements::Elements, index::Occurring};
#[cfg(feature = "alloc")]
pub(crate) use {fields::Held, index::Index, value::Value};
