//! Ranges of the outermost buffer, and the value of a field in one word.

/// The size of the largest message. Every position and every length therefore fits 31 bits.
pub(crate) const MAX_LEN: usize = i32::MAX as usize;

/// A range of the outermost buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    #[inline(always)]
    pub(crate) const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    #[inline(always)]
    pub(crate) const fn len(self) -> usize {
        self.end - self.start
    }

    /// The bytes. Spans come from a pass over `buffer`, so they lie within it.
    #[inline(always)]
    pub(crate) fn of(self, buffer: &[u8]) -> &[u8] {
        match buffer.get(self.start..self.end) {
            Some(payload) => payload,
            None => {
                rarely();
                &[]
            }
        }
    }
}

/// What follows one tag, before its field's type gives it a meaning: the bits of a number, or the
/// start and the length of a payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Raw(u64);

impl Raw {
    /// The number zero, or an empty payload at position zero. That stands for an absent payload: one
    /// that was sent follows a tag, and so starts later even if it is empty.
    pub(crate) const ZERO: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub(crate) const fn payload(start: u32, len: u32) -> Self {
        Self(start as u64 | ((len as u64) << 32))
    }

    #[inline(always)]
    pub(crate) const fn from_span(span: Span) -> Self {
        Self::payload(span.start as u32, span.len() as u32)
    }

    /// The bits of a number.
    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Where a payload lies. The compiler can see that it does not end before it starts, so
    /// slicing by it takes one comparison.
    #[inline(always)]
    pub(crate) const fn span(self) -> Span {
        let start = self.0 as u32 as usize;
        Span::new(start, start.saturating_add((self.0 >> 32) as usize))
    }
}

/// The `N` bytes from `pos` on.
#[inline(always)]
pub(super) fn bytes_at<const N: usize>(bytes: &[u8], pos: usize) -> Option<&[u8; N]> {
    // Every position fits 32 bits. The cast shows the compiler that, so on a 64-bit processor it need
    // not test the sum for overflow.
    let pos = pos as u32 as usize;
    bytes.get(pos..pos.wrapping_add(N))?.first_chunk()
}

/// Tells the compiler that the branch which calls it is rarely taken.
#[cold]
#[inline(always)]
pub(crate) const fn rarely() {}
