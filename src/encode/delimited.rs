//! Writing a message after its length.

use super::{Encode, Step, Visitor};
use crate::Result;

/// A message with its length in front as a varint, as in a stream of messages.
///
/// Its methods cost and fail as those of [`Encode`] do. It does not implement that trait, since
/// it is no message: as a field it would have two lengths.
///
/// ```
/// use wireview::{Delimited, Encode};
///
/// #[derive(Encode)]
/// struct Ping {
///     #[wire(1)]
///     id: u32,
/// }
///
/// let mut buffer = [0; 8];
/// let len = Delimited(&Ping { id: 7 }).encode_to_slice(&mut buffer)?;
/// assert_eq!(buffer[..len], [2, 8, 7]);
/// # Ok::<(), wireview::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Delimited<M>(pub M);

struct Prefixed<'m, M>(&'m M);

impl<M: Encode> Encode for Prefixed<'_, M> {
    #[inline]
    fn __visit<V: Visitor>(&self, visitor: &mut V) -> Step {
        visitor.delimited(self.0)
    }
}

impl<M: Encode> Delimited<M> {
    /// How many bytes the length and the message take.
    pub fn encoded_len(&self) -> Result<usize> {
        Prefixed(&self.0).encoded_len()
    }

    /// Writes both to the start of `buffer`, and gives their length.
    pub fn encode_to_slice(&self, buffer: &mut [u8]) -> Result<usize> {
        Prefixed(&self.0).encode_to_slice(buffer)
    }

    /// Writes both to a new `Vec`.
    #[cfg(feature = "alloc")]
    pub fn encode_to_vec(&self) -> Result<alloc::vec::Vec<u8>> {
        Prefixed(&self.0).encode_to_vec()
    }

    /// Adds both to the end of `out`.
    #[cfg(feature = "alloc")]
    pub fn encode_append(&self, out: &mut alloc::vec::Vec<u8>) -> Result<()> {
        Prefixed(&self.0).encode_append(out)
    }

    /// Adds both to `out`.
    #[cfg(feature = "bytes")]
    pub fn encode(&self, out: &mut impl bytes::BufMut) -> Result<()> {
        Prefixed(&self.0).encode(out)
    }
}
