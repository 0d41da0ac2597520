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
}

impl Limits {
    /// The limits of Google's parsers: 100 levels below the root.
    pub const fn new() -> Self {
        Self { max_depth: 100 }
    }

    /// Sets how many levels of messages, groups and map entries may lie below the root.
    ///
    /// Validating, decoding and printing recurse once a level, so a limit in the thousands needs
    /// a stack to match.
    #[must_use]
    pub const fn with_max_depth(self, max_depth: u16) -> Self {
        Self { max_depth }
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
