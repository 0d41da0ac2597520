//! Writing oneofs. The member that is set goes out in number order among the other fields.

use super::field::Effect;
use super::{Step, Visitor};
use crate::schema::Type;

/// An enum with `#[derive(Encode)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a oneof that can be written",
    note = "it must be an enum with `#[derive(wireview::Encode)]` and `#[wire(N)]` on each variant"
)]
pub trait EncodeOneof {
    /// The enum itself, also for a reference to it.
    type Enum;
    /// The numbers of its members.
    const NUMBERS: &'static [u32];
    /// The types of its members.
    const TYPES: &'static [Type];

    /// The number of the member that is set.
    fn number(&self) -> u32;

    /// Shows that member.
    fn visit<V: Visitor>(&self, visitor: &mut V) -> Step;
}

#[diagnostic::do_not_recommend]
impl<O: EncodeOneof> EncodeOneof for &O {
    type Enum = O::Enum;
    const NUMBERS: &'static [u32] = O::NUMBERS;
    const TYPES: &'static [Type] = O::TYPES;

    #[inline(always)]
    fn number(&self) -> u32 {
        O::number(self)
    }

    #[inline(always)]
    fn visit<V: Visitor>(&self, visitor: &mut V) -> Step {
        O::visit(self, visitor)
    }
}

/// The type of a `#[wire(oneof)]` field that is being written.
#[diagnostic::on_unimplemented(
    message = "a oneof field of type `{Self}` cannot be written",
    note = "declare it as an `Option` of an enum with `#[derive(wireview::Encode)]`"
)]
pub trait OneofField {
    /// The enum.
    type Oneof: EncodeOneof;

    /// The member to write.
    fn member(&self) -> Option<&Self::Oneof>;

    /// What it does in a patch.
    fn effect(&self) -> Effect;

    /// Stores the number of the member that is set, or [`NONE`], in `member`. Then it calls
    /// [`Visitor::oneof`], and says whether writing goes on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn announce<V: Visitor>(&self, visitor: &mut V, member: &mut u32) -> bool {
        *member = self.member().map_or(NONE, EncodeOneof::number);
        visitor.oneof(Self::Oneof::NUMBERS, self.effect()).is_ok()
    }

    /// Shows the member, if there is one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<V: Visitor>(&self, visitor: &mut V) -> Step {
        self.member().map_or(Ok(()), |member| member.visit(visitor))
    }
}

impl<O: EncodeOneof> OneofField for Option<O> {
    type Oneof = O;

    #[inline(always)]
    fn member(&self) -> Option<&O> {
        self.as_ref()
    }

    #[inline(always)]
    fn effect(&self) -> Effect {
        if self.is_some() {
            Effect::Set
        } else {
            Effect::Clear
        }
    }
}

/// Above every field number.
pub const NONE: u32 = u32::MAX;

/// The lowest of `members` above `done`, or [`NONE`]. `members` holds the number that is set in each
/// oneof of a message, and `done` is the last field number that was written.
#[inline(always)]
pub fn next_member<const N: usize>(members: &[u32; N], done: u32) -> u32 {
    members
        .iter()
        .copied()
        .filter(|&number| number > done)
        .min()
        .unwrap_or(NONE)
}
