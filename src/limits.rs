//! The limits that a caller can set.

/// Bounds on what a reader accepts.
///
/// ```
/// use wireview::{ErrorKind, Limits, View};
///
/// #[derive(View)]
/// struct Node<'a> {
///     #[wire(1)]
///     child: Option<&'a Node<'a>>,
/// }
///
/// let root = NodeView::parse_with(b"\x0a\x02\x0a\x00", Limits::new().with_max_depth(1))?;
/// assert_eq!(root.validate().unwrap_err().kind(), ErrorKind::TooDeep);
/// # Ok::<(), wireview::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    max_depth: u16,
    max_memory: Option<usize>,
}

impl Limits {
    /// The defaults: 100 levels below the root as in Google's parsers, and for decoding 64 MiB of
    /// memory and 256 bytes more for each byte of the input.
    pub const fn new() -> Self {
        Self {
            max_depth: 100,
            max_memory: None,
        }
    }

    /// Sets how many levels of messages, groups and map entries may lie below the root.
    ///
    /// Validating, decoding and printing recurse once a level, so a limit in the thousands needs
    /// a stack to match.
    #[must_use]
    pub const fn with_max_depth(self, max_depth: u16) -> Self {
        Self { max_depth, ..self }
    }

    /// Sets how many bytes one call of `decode` or `merge` may allocate, also when it reads JSON,
    /// and how many an editor of `reflect` may hold.
    ///
    /// A struct can be far larger than its encoding: an empty element of a list takes two bytes.
    /// What counts is the capacity that is asked for, before it is allocated, also for values that a
    /// later field replaces. Views allocate nothing and do not keep this limit, so `TryFrom` a view has
    /// the default. For another, pass `view.encode_to_vec()` to `decode_with`.
    ///
    /// ```
    /// use wireview::{Decode, ErrorKind, Limits};
    ///
    /// #[derive(Decode, Debug)]
    /// struct Words {
    ///     #[wire(1)]
    ///     words: Vec<String>,
    /// }
    ///
    /// let (input, limits) = (b"\x0a\x00".repeat(1000), Limits::new().with_max_memory(4096));
    /// assert_eq!(Words::decode_with(&input, limits).unwrap_err().kind(), ErrorKind::TooMuchMemory);
    /// ```
    #[must_use]
    pub const fn with_max_memory(self, bytes: usize) -> Self {
        Self {
            max_memory: Some(bytes),
            ..self
        }
    }

    /// How many bytes may be allocated for an input of this length.
    pub const fn max_memory(&self, input_len: usize) -> usize {
        match self.max_memory {
            Some(bytes) => bytes,
            None => input_len.saturating_mul(256).saturating_add(64 << 20),
        }
    }

    /// How many levels may lie below the root.
    pub const fn max_depth(&self) -> u16 {
        self.max_depth
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}
