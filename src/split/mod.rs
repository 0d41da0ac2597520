//! Split messages, read without a heap. Nothing here is on the path of an ordinary message.
//!
//! A singular message that occurs more than once is *split*: it is the merge of those occurrences,
//! its *fragments*. Here field 1 has two, and reads as `{x: 7, y: 9}`:
//!
//! ```text
//! 0a 02 [08 07]   18 01   0a 02 [10 09]
//! ```
//!
//! A view has a fixed size, with room for the positions of four fragments. A message with up to four
//! is *listed*, and reading it touches only its fragments, however much lies between them. The slot in
//! the parent's index holds the first and the last. Finding a third or fourth takes one pass over the parent.
//!
//! A message with more fragments is *scattered*. Its view holds an *anchor*, the nearest ancestor that
//! is contiguous or listed, and finds the fragments by reading the fields from there down again. The
//! steps from the anchor down to the message are its *levels*. In five copies of `0a 02 [0a 00]` the root
//! is the anchor, its field 1 is at level 1, and the field 1 inside that at level 2.
//!
//! Many scattered messages below one large anchor would take quadratic time, and no view of a fixed size
//! can prevent that. So whoever opens one at level 1 first finds out what reading all of it would cost
//! (`table::scattered`), and refuses it if that is out of proportion.
//!
//! Code with a heap has no such limits: it notes all the fragments in one pass (`table::gather`).

mod fragments;
mod open;
#[cfg(all(test, feature = "alloc"))]
mod tests;

pub(crate) use fragments::{Fragments, MAX_LEVELS, Trail};
pub(crate) use open::{Ends, open};
