//! Views that have been checked once, so that no read gives a `Result`.
//!
//! They read by the same code as other views, and drop an error that cannot occur. Nothing here is
//! trusted for safety: a hidden trait item that is written by hand can cause a panic, and no more.

mod codec;
mod map;

use core::fmt;
use core::ops::Deref;

pub use self::codec::trust;
use super::traits::{Message, View};
use crate::encode::{Step, Visitor};
use crate::index::{Pass, Slot};
use crate::schema::Table;
use crate::source::Source;
use crate::{Encode, Result};

/// Checks a view once, as [`View::validate`] does. After that no accessor, element, map entry or oneof
/// is a `Result`, at any depth. It allocates nothing.
///
/// ```
/// use wireview::{View, validated};
///
/// #[derive(View)]
/// struct Order {
///     #[wire(1)]
///     boxes: Vec<Parcel>,
/// }
///
/// #[derive(View)]
/// struct Parcel {
///     #[wire(1)]
///     skus: Vec<String>,
/// }
///
/// let order = validated(OrderView::parse(b"\x0a\x05\x0a\x03tea\x0a\x05\x0a\x03jam")?)?;
/// let skus: Vec<&str> = order.boxes().iter().flat_map(|parcel| parcel.skus()).collect();
/// assert_eq!(skus, ["tea", "jam"]);
///
/// assert!(validated(OrderView::parse(b"\x0a\x03\x0a\x01\xff")?).is_err());
/// # Ok::<(), wireview::Error>(())
/// ```
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn validated<'a, V: View<'a>>(view: V) -> Result<Validated<V>> {
    view.validate()?;
    Ok(Validated(view))
}

/// A view, or a map of one, that is known to be well formed at every depth. [`validated`] makes one.
///
/// It has the accessors of the view, without their `Result`s.
///
/// | The view gives | A validated one gives |
/// |---|---|
/// | `Result<&str>` | `&str` |
/// | `Result<Option<LineView>>` | `Option<Validated<LineView>>` |
/// | a [`Repeated`](crate::Repeated), or a `Result` of one | a `Repeated` of plain values |
/// | a [`Map`](crate::Map) | a `Validated<Map>`, whose entries are plain pairs |
/// | `Result<Option<KindView>>` for a oneof | `Option<ValidatedKindView>`, with the same variants |
///
/// It is a [`View`] itself, so it goes wherever one does. Parsing it validates too:
/// `Validated::<OrderView>::parse(bytes)`, or `Shared::<Validated<Order>>::parse(bytes)`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Validated<V>(pub(in crate::view) V);

impl<V> Validated<V> {
    /// The plain view. This is no method, so that it takes no accessor's name.
    #[inline(always)]
    pub fn into_inner(this: Self) -> V {
        this.0
    }
}

/// A view, which holds the struct that has the accessors of its validated form.
///
/// Only the crate that derives a view can give a type methods. Holding that struct lets [`Validated`]
/// lend it with no cast, and stay covariant.
pub trait HasAccessors {
    /// That struct.
    type Accessors;

    /// Lends it.
    #[doc(hidden)]
    fn __accessors(&self) -> &Self::Accessors;
}

impl<V: HasAccessors> HasAccessors for Validated<V> {
    type Accessors = V::Accessors;

    #[inline(always)]
    fn __accessors(&self) -> &V::Accessors {
        self.0.__accessors()
    }
}

impl<V: HasAccessors> Deref for Validated<V> {
    type Target = V::Accessors;

    #[inline(always)]
    fn deref(&self) -> &V::Accessors {
        self.0.__accessors()
    }
}

impl<'a, V: View<'a>> View<'a> for Validated<V> {
    type Message = Validated<V::Message>;
    type __Index = V::__Index;
    type __Specs = V::__Specs;
    type __RequiredFields = V::__RequiredFields;
    const __TABLE: &'static Table<'static> = V::__TABLE;
    const __REQUIRED: &'static [u32] = V::__REQUIRED;
    const __WIDE: bool = V::__WIDE;

    #[cfg(feature = "serde")]
    fn __serde_options() -> &'static crate::json::Options {
        V::__serde_options()
    }

    #[inline(always)]
    fn __scan<const CHECKS: bool>(index: &mut [Slot], pass: &mut Pass<'a>) {
        V::__scan::<CHECKS>(index, pass);
    }

    #[inline(always)]
    fn __is_well_formed(source: Source<'a>, index: &[Slot]) -> bool {
        V::__is_well_formed(source, index)
    }

    #[inline(always)]
    fn __new(source: Source<'a>, index: V::__Index) -> Self {
        Self(V::__new(source, index))
    }

    #[inline(always)]
    fn __opened(source: Source<'a>, index: V::__Index) -> Result<Self> {
        validated(V::__new(source, index))
    }

    #[inline(always)]
    fn __parts(&self) -> (Source<'a>, &V::__Index) {
        self.0.__parts()
    }
}

impl<M: Message> Message for Validated<M> {
    type View<'a> = Validated<M::View<'a>>;
    type __Index = M::__Index;
    type __Struct = M::__Struct;
}

impl<'a, V: View<'a>> Encode for Validated<V> {
    #[inline]
    fn __visit<W: Visitor>(&self, visitor: &mut W) -> Step {
        self.0.__visit(visitor)
    }
}

/// The empty message. A `required` message of it reads as empty too.
impl<'a, V: View<'a>> Default for Validated<V> {
    #[inline]
    fn default() -> Self {
        Self(V::default())
    }
}

impl<'a, V: View<'a>> fmt::Debug for Validated<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
