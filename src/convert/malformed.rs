//! A fault in wire bytes, with the path to it.

use alloc::string::{String, ToString};

use crate::dynamic::{FieldPath, Node, check};
use crate::source::Source;
use crate::{Decode, Error, Limits, Message, error_path};

pub(crate) struct Malformed {
    pub(crate) error: Error,
    pub(crate) path: String,
}

impl From<Error> for Malformed {
    fn from(error: Error) -> Self {
        let path = String::new();
        Self { error, path }
    }
}

/// Validates a message that the one around it does not know of: the payload of an `Any`.
#[cfg(feature = "json")]
pub(crate) fn validate(node: Node<'_, '_>) -> Result<(), Malformed> {
    check::validate(node).map_err(|error| with_path(node, error))
}

/// Adds the path to what validating `node` has found. Paths start at the root of a buffer, so this
/// finds the fault again in the message's own bytes. A split message gets no path.
#[cold]
pub(super) fn with_path(node: Node<'_, '_>, error: Error) -> Malformed {
    let path = || {
        let bytes = node.source.span()?.of(node.source.buffer);
        let source = Source::root(bytes, Limits::new().with_max_depth(node.source.depth())).ok()?;
        let error = check::validate(Node::new(node.message_type, source)).err()?;
        Some(FieldPath::new(node.message_type, bytes, error).to_string())
    };
    let path = path().unwrap_or_default();
    Malformed { error, path }
}

/// Decodes what was read from a text of `input_len` bytes, in the memory that `wire` leaves.
pub(crate) fn decode<M: Message + Decode>(
    wire: &[u8],
    input_len: usize,
    limits: Limits,
) -> Result<M, Malformed> {
    let memory = limits.max_memory(input_len).saturating_sub(wire.len());
    M::decode_with(wire, limits.with_max_memory(memory)).map_err(|error| Malformed {
        error,
        path: error_path::<M>(wire, error).to_string(),
    })
}
