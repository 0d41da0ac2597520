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
//! is contiguous or listed, and finds the fragments by reading the fields from there down again. Many
//! scattered messages below one large anchor would take quadratic time, and no view of a fixed size
//! can prevent that. So `validate` counts the fields that would be read again, and refuses a message
//! that exceeds an [`Allowance`] in proportion to the input. Reading what it accepts takes linear time.
//!
//! Accessors keep no such count, so for a message that was not validated there are two coarser bounds.
//! One is on *levels*, the steps from the anchor down to the message. The other is on *branches*: the
//! product of the numbers of split fields in the scattered messages between the two. Take five copies of
//!
//! ```text
//! 0a 04 [0a 00   12 00]
//! ```
//!
//! The root is the anchor. Its field 1 is scattered, at level 1 with one branch. That has two split
//! fields, so each of those is at level 2 with two branches. If one of them had three split fields in
//! turn, each of the three would be at level 3 with six branches.
//!
//! Code with a heap has no such limits: it notes all the fragments in one pass (`dynamic::gather`).

mod allowance;
mod fragments;
mod open;
#[cfg(all(test, feature = "alloc"))]
mod tests;

pub(crate) use allowance::{Allowance, count_fields};
pub(crate) use fragments::{Fragments, Trail};
pub(crate) use open::{Ends, open};
