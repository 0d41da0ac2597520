//! Fields without a schema, and the coding of varints.
//!
//! ```
//! use wireview::raw::{self, Value};
//!
//! let mut fields = raw::fields(b"\x08\x96\x01\x12\x02hi");
//! assert_eq!(fields.next().unwrap()?.value(), Value::Varint(150));
//! let second = fields.next().unwrap()?;
//! assert_eq!((second.number(), second.value()), (2, Value::Len(b"hi")));
//! assert!(fields.next().is_none());
//! # Ok::<(), wireview::Error>(())
//! ```

use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

pub use crate::wire::varint::{decode_zigzag, encode_zigzag};
use crate::wire::{self, Cursor, Record, Span, varint};
use crate::{Error, ErrorKind, Limits, Result};

/// The value of a field, by its wire type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value<'a> {
    /// An integer, bool or enum.
    Varint(u64),
    /// A `fixed64`, `sfixed64` or `double`.
    I64(u64),
    /// A string, bytes, a message or a packed run.
    Len(&'a [u8]),
    /// The fields between a group's start and end tags.
    Group(&'a [u8]),
    /// A `fixed32`, `sfixed32` or `float`.
    I32(u32),
}

/// One occurrence of a field.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub(crate) buffer: &'a [u8],
    pub(crate) record: Record,
    pub(crate) depth: u16,
}

impl<'a> Field<'a> {
    /// The field number.
    pub fn number(&self) -> u32 {
        self.record.number()
    }

    /// The value.
    pub fn value(&self) -> Value<'a> {
        let bits = self.record.value.bits();
        match self.record.wire_type() {
            wire::VARINT => Value::Varint(bits),
            wire::I64 => Value::I64(bits),
            wire::I32 => Value::I32(bits as u32),
            wire::LEN => Value::Len(self.record.payload().of(self.buffer)),
            _ => Value::Group(self.record.payload().of(self.buffer)),
        }
    }

    /// Where the field lies in the outermost buffer, tags included.
    ///
    /// An undeclared number in a packed closed enum has no tag of its own, so its range is just
    /// its varint.
    pub fn range(&self) -> Range<usize> {
        self.record.extent.start..self.record.extent.end
    }

    /// Reads a group or a length-delimited value as a message; `None` for a number.
    ///
    /// Offsets go on counting from the outermost buffer, and the depth limit holds.
    ///
    /// ```
    /// let outer = wireview::raw::fields(b"\x0a\x02\x08\x07").next().unwrap()?;
    /// let inner = outer.fields().unwrap().next().unwrap()?;
    /// assert_eq!(inner.range(), 2..4);
    /// # Ok::<(), wireview::Error>(())
    /// ```
    pub fn fields(&self) -> Option<Fields<'a>> {
        matches!(self.record.wire_type(), wire::LEN | wire::START_GROUP).then(|| {
            let depth = self.depth.checked_sub(1);
            let cursor = depth.map(|depth| Cursor::new(self.buffer, self.record.payload(), depth));
            Fields(cursor.ok_or(Some(Error::new(
                ErrorKind::TooDeep,
                self.record.extent.start,
            ))))
        })
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("number", &self.number())
            .field("value", &self.value())
            .finish()
    }
}

/// The fields of a message in wire order. It ends after the first error.
#[derive(Clone)]
pub struct Fields<'a>(Result<Cursor<'a>, Option<Error>>);

/// Reads the fields of a message. Each step costs one field, or the whole of a group.
pub fn fields(buffer: &[u8]) -> Fields<'_> {
    fields_with(buffer, Limits::new())
}

/// As [`fields`], with other limits.
pub fn fields_with(buffer: &[u8], limits: Limits) -> Fields<'_> {
    Fields(if buffer.len() > wire::MAX_LEN {
        Err(Some(Error::new(ErrorKind::TooLarge, wire::MAX_LEN)))
    } else {
        Ok(Cursor::new(
            buffer,
            Span {
                start: 0,
                end: buffer.len(),
            },
            limits.max_depth(),
        ))
    })
}

impl<'a> Iterator for Fields<'a> {
    type Item = Result<Field<'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let cursor = match &mut self.0 {
            Ok(cursor) => cursor,
            Err(error) => return error.take().map(Err),
        };
        let record = cursor.record().map_err(|fault| fault.error).transpose()?;
        Some(record.map(|record| Field {
            buffer: cursor.buffer(),
            record,
            depth: cursor.depth(),
        }))
    }
}

impl FusedIterator for Fields<'_> {}

impl fmt::Debug for Fields<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// Reads the varint that starts `bytes`, and gives its value and its length.
///
/// Fails if it is cut short or has more than ten bytes. Bits beyond the 64th are dropped.
///
/// ```
/// assert_eq!(wireview::raw::decode_varint(b"\x96\x01rest"), Ok((150, 2)));
/// ```
#[inline(always)]
pub fn decode_varint(bytes: &[u8]) -> Result<(u64, usize)> {
    if let Some(&byte @ ..0x80) = bytes.first() {
        return Ok((byte.into(), 1));
    }
    let word = bytes.first_chunk().map(|&word| u64::from_le_bytes(word));
    word.and_then(varint::decode_word)
        .or_else(|| varint::decode(bytes))
        .ok_or_else(|| {
            let cut = bytes.len() < varint::MAX_BYTES;
            Error::new(
                if cut {
                    ErrorKind::Truncated
                } else {
                    ErrorKind::InvalidVarint
                },
                0,
            )
        })
}

/// Writes the shortest varint of `value` to the start of `buffer`, and gives its length.
///
/// Fails if the buffer is too small; ten bytes always do.
///
/// ```
/// let mut buffer = [0; 10];
/// let len = wireview::raw::encode_varint(150, &mut buffer)?;
/// assert_eq!(buffer[..len], [0x96, 0x01]);
/// # Ok::<(), wireview::Error>(())
/// ```
pub fn encode_varint(value: u64, buffer: &mut [u8]) -> Result<usize> {
    let (bytes, len) = varint::encode(value);
    let target = buffer
        .get_mut(..len)
        .ok_or_else(|| Error::new(ErrorKind::BufferTooSmall, 0))?;
    target.copy_from_slice(&bytes[..len]);
    Ok(len)
}

/// The name of the code that decodes packed varints here: `"avx2"`, `"neon"` or `"portable"`.
/// It is for reports, and later releases may add names.
///
/// With the feature `std` AVX2 is detected at run time. Without it, it must be enabled at compile time.
///
/// ```
/// assert!(["avx2", "neon", "portable"].contains(&wireview::raw::varint_kernel()));
/// ```
pub fn varint_kernel() -> &'static str {
    wire::packed::kernel_name()
}

/// How many bytes [`encode_varint`] writes for `value`.
///
/// ```
/// assert_eq!([0, 127, 128, u64::MAX].map(wireview::raw::varint_len), [1, 1, 2, 10]);
/// ```
pub const fn varint_len(value: u64) -> usize {
    varint::len(value)
}
