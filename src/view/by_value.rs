//! Equality and hashing of views by what they hold.

use core::hash::{Hash, Hasher};

use super::traits::{View, node};
use crate::table::{compare, hash};

/// Makes a view, a `Shared` or a `reflect::Message` equal to those that hold the same values,
/// however they were encoded, and hashes it to match.
///
/// These make no difference: the order of fields, padded varints, packed or not, how a message is
/// split, values that a later one replaces, a zero that is written for a field without presence, the
/// order of a map's entries, and entries that a later one replaces.
///
/// | | |
/// |---|---|
/// | presence | An optional field that is set to its default differs from an absent one. |
/// | floats | Every NaN equals every other, so that a message equals itself. `-0.0` differs from `0.0`. |
/// | unknown fields, extensions | They count. Their order matters only among those with the same number and wire type, which may be a list. Varints and groups are compared by value, and payloads as bytes. In a MessageSet the order of different extensions does not matter, provided that its type was generated together with at least one extension. |
/// | `Any` | Its type URL and the bytes of its payload are compared. The payload is not opened. |
/// | malformed data | A message that [`validate`](View::validate) refuses equals only another such message with the same bytes. Validate first if that should be an error. |
///
/// Each comparison or hash validates the message and then reads it, in time in proportion to its
/// size, and recurses once for each level. Equal bytes are seen to be equal at once. A hash may
/// differ between platforms and releases, so do not store it.
///
/// It allocates only to sort more than 32 entries of a map, or more than 1,024 unknown fields of one
/// message, that arrived out of order. Without the feature `alloc` it sorts those too with no heap,
/// by one pass for every 32 of them. That is quadratic, so bound the size of untrusted input there.
///
/// ```
/// use std::collections::HashSet;
/// use wireview::{ByValue, View};
///
/// #[derive(View)]
/// struct Row<'a> {
///     #[wire(1)]
///     id: u32,
///     #[wire(2)]
///     cells: &'a [u32],
/// }
///
/// let packed = RowView::parse(b"\x08\x07\x12\x02\x01\x02")?;
/// let scattered = RowView::parse(b"\x10\x01\x08\x87\x00\x10\x02")?;
/// assert_eq!(ByValue(packed), ByValue(scattered));
///
/// let distinct = HashSet::from([packed, scattered, RowView::default()].map(ByValue));
/// assert_eq!(distinct.len(), 2);
/// # Ok::<(), wireview::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct ByValue<T>(pub T);

impl<'a, V: View<'a>> PartialEq for ByValue<V> {
    fn eq(&self, other: &Self) -> bool {
        let views = [&self.0, &other.0];
        compare::equal(views.map(node), || {
            views.map(|view| view.validate().is_ok())
        })
    }
}

impl<'a, V: View<'a>> Eq for ByValue<V> {}

impl<'a, V: View<'a>> Hash for ByValue<V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash::hash(node(&self.0), self.0.validate().is_ok(), state);
    }
}

#[cfg(feature = "bytes")]
macro_rules! by_its_view {
    ($($shared:ty),*) => {$(
        impl<M: crate::Message> PartialEq for ByValue<$shared> {
            fn eq(&self, other: &Self) -> bool {
                ByValue(self.0.view()) == ByValue(other.0.view())
            }
        }

        impl<M: crate::Message> Eq for ByValue<$shared> {}

        impl<M: crate::Message> Hash for ByValue<$shared> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                ByValue(self.0.view()).hash(state);
            }
        }
    )*};
}
#[cfg(feature = "bytes")]
by_its_view!(crate::Shared<M>, &crate::Shared<M>);
