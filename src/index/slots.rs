//! What one slot holds, for each kind of field.

use crate::split::Ends;
use crate::wire::{Raw, Span, varint};

/// One word of an index. Its field's type says how to read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub(super) u64);

impl Slot {
    /// The slot of an absent field.
    pub(crate) const EMPTY: Self = Self(0);

    /// Whether a payload or a list is absent. For a number it only says that it is zero.
    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The slot of a number, a string or bytes is the value of its last occurrence.
    #[inline(always)]
    pub(crate) const fn raw(self) -> Raw {
        Raw::from_bits(self.0)
    }

    #[inline(always)]
    pub(crate) const fn message(self) -> MessageSlot {
        MessageSlot(self.0)
    }

    #[inline(always)]
    pub(crate) const fn list(self) -> ListSlot {
        ListSlot(self.0)
    }
}

/// For a field that occurs once, the slot is just that occurrence's [`Raw`], whether it is a value, a
/// message or a packed run.
impl From<Raw> for Slot {
    #[inline(always)]
    fn from(raw: Raw) -> Self {
        Self(raw.bits())
    }
}

/// A position takes 31 bits, which leaves the top bit of each half of a slot for a flag.
const POSITION: u64 = (1 << 31) - 1;

/// The slot of a singular message or group: the [`Raw`] of its only occurrence, or its [`Ends`].
///
/// If it is split, the low half is the start of the first fragment and the high half that of the last.
#[derive(Clone, Copy)]
pub(crate) struct MessageSlot(u64);

impl MessageSlot {
    const HAS_MORE: u64 = 1 << 31;
    const IS_SPLIT: u64 = 1 << 63;

    /// The slot after one more occurrence.
    #[inline(always)]
    pub(crate) const fn merged(self, fragment: Raw) -> Slot {
        if self.0 == 0 {
            return Slot(fragment.bits());
        }
        let has_more = if self.0 & Self::IS_SPLIT == 0 {
            0
        } else {
            Self::HAS_MORE
        };
        Slot((self.0 & POSITION) | has_more | (fragment.bits() << 32) | Self::IS_SPLIT)
    }

    /// The only occurrence, unless the message is split or absent.
    #[inline(always)]
    pub(crate) const fn contiguous(self) -> Option<Raw> {
        if self.0 as i64 > 0 {
            Some(Raw::from_bits(self.0))
        } else {
            None
        }
    }

    /// The first and the last fragment, if the message is split.
    pub(crate) fn ends(self) -> Option<Ends> {
        (self.0 & Self::IS_SPLIT != 0).then_some(Ends {
            first: self.start(),
            last: ((self.0 >> 32) & POSITION) as usize,
            has_more: self.0 & Self::HAS_MORE != 0,
        })
    }

    /// Where the first field would start.
    pub(crate) const fn start(self) -> usize {
        (self.0 & POSITION) as usize
    }
}

/// The slot of a list or a map.
///
/// A list of numbers that is one packed run, as nearly all are, has the [`Raw`] of that run. Any
/// other has the position of its first tag, and how often the field occurs.
///
/// | Bytes from position 0 | Slot |
/// |---|---|
/// | `0a 02 01 02` | the run of 2 bytes at position 2 |
/// | `08 01 08 02` | counted: 2 occurrences, the first tag at position 0 |
/// | `0a 01 01 08 02` | counted and starts packed: 2 occurrences, the first element at position 2 |
#[derive(Clone, Copy)]
pub(crate) struct ListSlot(u64);

impl ListSlot {
    /// The first occurrence is a packed run, and the position is that of its elements.
    const STARTS_PACKED: u64 = 1 << 31;
    /// The unit of the count, which takes bits 32 to 61. A message has fewer than 2^30 occurrences.
    const ONE: u64 = 1 << 32;
    /// Some occurrence is a packed run.
    const HAS_PACKED: u64 = 1 << 62;
    /// The slot holds a position and a count. Without this flag it is the [`Raw`] of the list's only run.
    const IS_COUNTED: u64 = 1 << 63;

    /// The slot of a list that is this packed run. An empty run gives that of an absent list.
    #[inline(always)]
    pub(crate) const fn of_run(run: Span) -> Self {
        Self(if run.start < run.end {
            Raw::from_span(run).bits()
        } else {
            0
        })
    }

    /// The slot after `count` occurrences with one element each, whose first tag lies at `first_tag`.
    #[inline(always)]
    pub(crate) const fn with_elements(
        self,
        first_tag: usize,
        count: u64,
        may_be_packed: bool,
    ) -> Self {
        let before = if self.0 == 0 {
            Self(first_tag as u64 | Self::IS_COUNTED)
        } else if may_be_packed {
            self.counted()
        } else {
            self
        };
        before.with_more(count)
    }

    #[inline(always)]
    const fn with_more(self, count: u64) -> Self {
        Self(self.0.wrapping_add(count * Self::ONE))
    }

    /// The slot after a packed run.
    #[inline(always)]
    pub(crate) const fn with_run(self, run: Raw) -> Self {
        if self.0 == 0 {
            return Self(run.bits());
        }
        crate::wire::rarely();
        Self(self.counted().with_more(1).0 | Self::HAS_PACKED)
    }

    /// The same list as a position and a count, if it was the only run so far.
    #[inline(always)]
    const fn counted(self) -> Self {
        if self.0 & Self::IS_COUNTED != 0 {
            return self;
        }
        let flags = Self::STARTS_PACKED | Self::HAS_PACKED | Self::IS_COUNTED;
        Self((self.0 & POSITION) | Self::ONE | flags)
    }

    #[inline(always)]
    pub(crate) const fn is_absent(self) -> bool {
        self.0 == 0
    }

    /// The packed run, if the list is nothing else. An absent list is an empty run.
    #[inline(always)]
    pub(crate) const fn only_run(self) -> Option<Span> {
        if self.0 & Self::IS_COUNTED == 0 {
            Some(Raw::from_bits(self.0).span())
        } else {
            None
        }
    }

    /// The packed run that starts a list of numbers, or an empty one. Also gives the position from
    /// which to look for further occurrences, and how many there are.
    #[inline(always)]
    pub(crate) fn split_first_run(self, buffer: &[u8]) -> (Span, usize, u32) {
        if let Some(run) = self.only_run() {
            return (run, 0, 0);
        }
        let start = self.first_tag();
        if self.0 & Self::STARTS_PACKED == 0 {
            return (Span::new(0, 0), start, self.occurrences());
        }
        let end = varint::payload_end(buffer, start);
        (
            Span::new(start, end),
            end,
            self.occurrences().saturating_sub(1),
        )
    }

    /// Whether a list of numbers has a packed run, or is absent.
    #[inline(always)]
    pub(crate) const fn has_packed(self) -> bool {
        self.0 & (Self::IS_COUNTED | Self::HAS_PACKED) != Self::IS_COUNTED
    }

    /// Where the first tag lies or, if the list starts with a packed run, its first element.
    #[inline(always)]
    pub(crate) const fn first_tag(self) -> usize {
        (self.0 & POSITION) as usize
    }

    /// How often the field occurs, in a list that is not one packed run.
    #[inline(always)]
    pub(crate) const fn occurrences(self) -> u32 {
        ((self.0 & !(Self::HAS_PACKED | Self::IS_COUNTED)) >> 32) as u32
    }
}

impl From<ListSlot> for Slot {
    #[inline(always)]
    fn from(list: ListSlot) -> Self {
        Self(list.0)
    }
}
