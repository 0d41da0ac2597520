//! The state of one conversion. `object`, `field`, `map` and `special` hold its steps.

use alloc::vec::Vec;

use super::json::Json;
use super::names::Names;
use super::target::Target;
use crate::encode::{Stop, VecSink};
use crate::index::SlotId;
use crate::json::error::{Error, Result};
use crate::json::scope::Scope;

/// A key of an object, its field and its value.
pub(super) type Member<'s, 't> = (&'t str, Target<'s>, Json<'t>);

/// An entry of a map: a number to sort it by, and the position of its key on the tape.
pub(super) type Entry = (u64, usize);

pub(super) struct Parser<'s, 't> {
    pub(super) scope: Scope<'s>,
    pub(super) names: Names<'s>,
    /// How many levels may still lie below the message that is being written.
    depth: u16,
    /// The members of the open objects, as one stack.
    pub(super) members: Vec<Member<'s, 't>>,
    /// The slot of each oneof that is set in an open object, and the key that set it.
    pub(super) oneofs: Vec<(SlotId, &'t str)>,
    /// The lists that finished maps have used, for later maps to use again.
    pub(super) spare_entries: Vec<Vec<Entry>>,
    /// Room for decoded base64.
    pub(super) scratch: Vec<u8>,
}

impl<'s> Parser<'s, '_> {
    pub(super) fn new(scope: Scope<'s>) -> Self {
        Self {
            scope,
            names: Names::new(scope.options.proto_names),
            depth: scope.options.limits.max_depth(),
            members: Vec::new(),
            oneofs: Vec::new(),
            spare_entries: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// Runs `write` one level further down.
    #[inline]
    pub(super) fn below<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth = self.depth.checked_sub(1).ok_or_else(Error::too_deep)?;
        let written = write(self);
        self.depth += 1;
        written
    }
}

/// Collects the message that `write` writes.
pub(super) fn encode(write: impl FnOnce(&mut VecSink) -> Result<()>) -> Result<Vec<u8>> {
    let (mut out, mut failure) = (Vec::with_capacity(128), None);
    let finished = VecSink::run(&mut out, |sink| {
        failure = write(sink).err();
        failure.as_ref().map_or(Ok(()), |_| Err(Stop))
    });
    failure.map_or(finished.map_err(Error::from), Err)?;
    Ok(out)
}

/// A `VecSink` stops by itself for only one reason.
#[doc(hidden)]
impl From<Stop> for Error {
    fn from(_: Stop) -> Self {
        crate::Error::new(crate::ErrorKind::TooLarge, crate::wire::MAX_LEN).into()
    }
}
