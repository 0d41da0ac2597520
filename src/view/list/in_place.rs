//! Lists of fixed-width numbers as slices of the buffer.

use zerocopy::little_endian as le;

use super::repeated::Repeated;
use crate::encoding::{Fixed, Plain};
use crate::view::codec::Readable;

impl<'a, T: Readable<'a, E>, E> Repeated<'a, T, E> {
    /// The floats or fixed-width integers as a slice of the buffer, in constant time.
    ///
    /// It is `None` unless they lie side by side, as they do in one packed field. An absent list is an
    /// empty slice.
    ///
    /// The items are zerocopy's [`little_endian`](crate::little_endian) types, which need no alignment.
    ///
    /// ```
    /// # use wireview::View;
    /// #[derive(View)]
    /// struct Tensor<'a> {
    ///     #[wire(1)]
    ///     values: &'a [f32],
    /// }
    ///
    /// let tensor = TensorView::parse(b"\x0a\x08\0\0\x80\x3f\0\0\0\x40")?;
    /// assert_eq!(tensor.values()?.as_slice().unwrap()[1].get(), 2.0);
    /// # Ok::<(), wireview::Error>(())
    /// ```
    #[inline]
    pub fn as_slice(&self) -> Option<&'a [T::LittleEndian]>
    where
        T: FixedWidth<E>,
    {
        let run = match self.slot.only_run() {
            Some(run) => run,
            None if self.slot.occurrences() == 1 => self.runs().next()?,
            None => return None,
        };
        zerocopy::FromBytes::ref_from_bytes(run.of(self.field.source.buffer)).ok()
    }
}

/// A number whose packed run is an array.
pub trait FixedWidth<E> {
    /// The type of that array's items.
    type LittleEndian: zerocopy::FromBytes + zerocopy::Immutable + zerocopy::KnownLayout;
}

macro_rules! fixed_width {
    ($($rust:ty, $encoding:ty => $le:ty;)*) => {$(
        impl FixedWidth<$encoding> for $rust {
            type LittleEndian = $le;
        }
    )*};
}

fixed_width! {
    f32, Plain => le::F32;
    f64, Plain => le::F64;
    u32, Fixed => le::U32;
    u64, Fixed => le::U64;
    i32, Fixed => le::I32;
    i64, Fixed => le::I64;
}
