//! How much more memory an editor may take.

use alloc::vec::Vec;

use crate::wire::MAX_LEN;
use crate::{Error, ErrorKind, Result};

/// About what the nodes of a draft take for one field or value that is changed, beside its bytes.
pub(super) const NODE: usize = 128;

/// The bytes that are left under the limit.
#[derive(Clone, Copy)]
pub(super) struct Room(pub(super) usize);

impl Room {
    pub(super) fn take(&mut self, bytes: usize) -> Result<()> {
        let left = self.0.checked_sub(bytes);
        self.0 = left.ok_or(Error::new(ErrorKind::TooMuchMemory, 0))?;
        Ok(())
    }

    pub(super) fn give_back(&mut self, bytes: usize) {
        self.0 = self.0.saturating_add(bytes);
    }

    /// Adds `bytes` to `out`, which grows by a quarter at a time so that little of it is spare.
    pub(super) fn extend(&mut self, out: &mut Vec<u8>, bytes: &[u8]) -> Result<()> {
        if out.len() + bytes.len() > MAX_LEN {
            return Err(Error::new(ErrorKind::TooLarge, MAX_LEN));
        }
        self.take(bytes.len())?;
        if out.capacity() - out.len() < bytes.len() {
            out.reserve_exact(bytes.len().max(out.len() / 4).max(32));
        }
        out.extend_from_slice(bytes);
        Ok(())
    }
}
