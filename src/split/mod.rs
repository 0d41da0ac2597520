//! Split messages, read without a heap. Nothing here is on the path of an ordinary message.
//!
//! A singular message that occurs more than once is *split*: it is the merge of those occurrences,
//! its *fragments*. Here field 1 has two, and reads as `{x: 7, y: 9}`:
//!
//! ```text
//! 0a 02 [08 07]   18 01   0a 02 [10 09]
//! ```
//!
//! A view has a fixed size, so it can *list* four fragments. Reading a listed message touches only
//! its fragments, however much lies between them. The slot tells of two, and listing three or four
//! takes one pass over the parent.
//!
//! A message with more is *scattered*. Its view holds an *anchor*, the nearest ancestor that is
//! contiguous or listed, and finds the fragments by reading the fields from there down again. Many
//! scattered messages below one large anchor would take quadratic time, and nothing of a fixed size
//! can prevent that. So `validate` adds up this rereading against an [`Allowance`] that is in
//! proportion to the input, and a walk over what it accepts is linear.
//!
//! A walk that has not validated is bounded more coarsely, by the *levels* from the anchor down and
//! by *branches*: if a scattered message has 3 split fields, and one of those has 4 in turn, each of
//! the 4 has 12 branches.
//!
//! Code with a heap has no such limit: it notes all the fragments in one pass (`dynamic::gather`).

mod allowance;
mod fragments;
mod open;
#[cfg(all(test, feature = "alloc"))]
mod tests;

pub(crate) use allowance::{Allowance, count_fields};
pub(crate) use fragments::{Fragments, Trail};
pub(crate) use open::{Ends, open};
