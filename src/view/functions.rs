//! Operations on views that are free functions, so that they take no accessor's name.

use core::fmt::Debug;

use super::traits::{Message, View, node, open};
use crate::schema::Table;
use crate::source::Source;
use crate::table::{FieldPath, Node, check};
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
    let source = view.__parts().0;
    if source.span().is_none() {
        Node::new(V::__TABLE, source).check_scattering()?;
    }
    open(source)
}

/// As [`View::validate`], and checks the declared extensions too, of every message at every depth.
///
/// To a view its extensions are unknown fields, so `validate` does not look inside them, while
/// Google's parsers do. Generated code lists the extensions that were generated with it, and a
/// struct written by hand lists its own with `extended_by`.
///
/// It allocates nothing. It reads by tables, which is slower than `validate`, and makes one more
/// pass over a message's own fields for each struct that extends it.
///
/// ```
/// use wireview::View;
///
/// #[derive(View)]
/// #[wire(extended_by = Tracking)]
/// struct Order { #[wire(1)] id: u32 }
///
/// #[derive(View)]
/// struct Tracking<'a> { #[wire(15, fixed)] stops: &'a [u64] }
///
/// // Four bytes are no run of `fixed64`.
/// let order = OrderView::parse(b"\x08\x07\x7a\x04abcd")?;
/// assert!(order.validate().is_ok());
/// let error = wireview::validate_with_extensions(order).unwrap_err();
/// assert!(error.to_string().contains("Tracking.stops"));
/// # Ok::<(), wireview::Error>(())
/// ```
pub fn validate_with_extensions<'a>(view: impl View<'a>) -> Result<()> {
    check::validate_with_extensions(node(&view))
}

/// The full name of a message or of its view: the one in its `#[wire(name = "pkg.Name")]`, which
/// generated code has, or else its Rust name.
///
/// It is a constant. prost's attributes lose the name, so for those structs it stops the build.
///
/// ```
/// use wireview::{View, full_name};
///
/// #[derive(View)]
/// #[wire(name = "shop.Order")]
/// struct Order { #[wire(1)] id: u32 }
///
/// const NAME: &str = full_name::<Order>();
/// assert_eq!((NAME, full_name::<OrderView>()), ("shop.Order", "shop.Order"));
/// ```
pub const fn full_name<M: Message>() -> &'static str {
    name_of::<M::View<'static>>()
}

/// The URL that names a message in an `Any`: `type.googleapis.com/` and its [`full_name`].
///
/// ```
/// use wireview::{type_url, well_known::Empty};
///
/// assert_eq!(type_url::<Empty>(), "type.googleapis.com/google.protobuf.Empty");
/// ```
#[cfg(feature = "alloc")]
pub fn type_url<M: Message>() -> alloc::string::String {
    ["type.googleapis.com/", full_name::<M>()].concat()
}

/// As [`full_name`], given only a view.
pub(crate) const fn name_of<'a, V: View<'a>>() -> &'static str {
    const {
        assert!(
            V::__TABLE.named,
            "a prost struct has no protobuf name here: use `prost::Name`, and set or compare \
             `type_url` yourself"
        );
        V::__TABLE.names.message
    }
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
    table: &'static Table<'static>,
    source: Source<'_>,
    f: &mut core::fmt::Formatter<'_>,
) -> core::fmt::Result {
    Node::new(table, source).fmt(f)
}
