//! Operations on views that are free functions, so that they take no accessor's name.

use core::fmt::Debug;

use super::traits::{Message, View, open};
use crate::dynamic::{FieldPath, Node};
use crate::schema::Table;
use crate::source::Source;
use crate::{Error, Result};

/// Reads the message of one view as another type, in one pass.
///
/// This is how extensions are read, and how a narrow view that was enough for routing becomes a
/// full one. It works on split messages too, and fails as [`View::parse`] does.
///
/// ```
/// use wireview::View;
///
/// #[derive(View)]
/// struct Header { #[wire(1)] route: u32 }
///
/// #[derive(View)]
/// struct Body<'a> { #[wire(2)] text: &'a str }
///
/// let header = HeaderView::parse(b"\x08\x01\x12\x02hi")?;
/// let body: BodyView = wireview::reparse(header)?;
/// assert_eq!(body.text()?, "hi");
/// # Ok::<(), wireview::Error>(())
/// ```
pub fn reparse<'a, V: View<'a>>(view: impl View<'a>) -> Result<V> {
    open(view.__parts().0)
}

/// The path from the root of a message of type `M` to the field that `error` points at.
///
/// `buffer` is the outermost buffer that the error came from. Printing the path costs a few passes
/// over each message on the way, and allocates nothing.
///
/// ```
/// use wireview::View;
///
/// #[derive(View)]
/// struct Node<'a> {
///     #[wire(1)]
///     label: &'a str,
///     #[wire(2)]
///     kids: &'a [Node<'a>],
/// }
///
/// let buffer = b"\x12\x00\x12\x03\x0a\x01\xff";
/// let error = NodeView::parse(buffer)?.validate().unwrap_err();
/// assert_eq!(wireview::error_path::<Node>(buffer, error).to_string(), "kids[1].label");
/// # Ok::<(), wireview::Error>(())
/// ```
pub fn error_path<M: Message>(buffer: &[u8], error: Error) -> FieldPath<'_> {
    FieldPath::new(M::View::__TABLE.into(), buffer, error)
}

/// `Debug` for a derived view.
pub fn debug(
    table: &'static Table,
    source: Source<'_>,
    f: &mut core::fmt::Formatter<'_>,
) -> core::fmt::Result {
    Node::new(table, source).fmt(f)
}
