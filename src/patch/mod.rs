//! Changing a message without decoding it.

pub(crate) mod check;
pub(crate) mod copier;
mod edit;

pub use edit::Edit;

use self::copier::Copier;
use crate::encode::field::{Effect, EncodeField, Style};
use crate::encode::oneof::NONE;
use crate::encode::{Step, Stop, Visitor};
use crate::index::Slot;
use crate::schema::{Field, Label, MessageRef};
use crate::wire::Record;
use crate::{Encode, Message, View};

/// The message of `view` with some fields changed, ready to [`Encode`].
///
/// `changes` is a struct that derives `Encode`, a reference to one, or an `Option` of either, where
/// `None` changes nothing. Each of its fields replaces every occurrence of its number and of the
/// other members of its oneof. A field that is `None` drops its number, and an [`Edit`] chooses at
/// run time. Every other byte is copied as it is, unchecked, and the new fields follow.
///
/// Changes that are already bytes, such as a view or unknown fields, replace nothing: they merge.
/// A oneof is treated as one only if the view or the changes declare it. Nothing checks that
/// required fields remain.
///
/// Nothing ties `changes` to the view's type. `#[wire(patches = M)]` checks that `M` has each number,
/// with the same protobuf type, and as a list or not. It checks no names, not which message or enum
/// a field holds, not a map's keys and values, and not that the view is one of `M`.
/// [`build!`](crate::build!) checks all that, so prefer it for fields that the struct declares.
///
/// A patch can be a field of other changes, which is how a nested message is reached. Writing one
/// costs a pass over the view's own fields, and allocates nothing itself.
///
/// ```
/// use wireview::{Encode, View, patch};
///
/// #[derive(View)]
/// struct User<'a> {
///     #[wire(1)]
///     id: i32,
///     #[wire(2)]
///     email: &'a str,
/// }
///
/// #[derive(Encode)]
/// #[wire(patches = User)] // Checks the numbers and types below at compile time.
/// struct Redact<'a> {
///     #[wire(2)]
///     email: &'a str,
/// }
///
/// let user = UserView::parse(b"\x12\x05a@b.c\x08\x07")?;
/// let mut buffer = [0; 16];
/// let len = patch(user, Redact { email: "*" }).encode_to_slice(&mut buffer)?;
/// assert_eq!(&buffer[..len], b"\x08\x07\x12\x01*");
/// # Ok::<(), wireview::Error>(())
/// ```
#[inline]
pub fn patch<'a, V: View<'a>, C: Changes>(view: V, changes: C) -> Patch<V, C> {
    Patch { view, changes }
}

/// A view and changes to it, from [`patch`].
#[derive(Clone, Copy, Debug)]
#[must_use = "a patch does nothing until it is encoded"]
pub struct Patch<V, C> {
    view: V,
    changes: C,
}

/// What [`patch`] takes as changes: anything that is [`Encode`], or an `Option` of it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the changes of a patch",
    note = "pass a struct with `#[derive(wireview::Encode)]`, a reference to one, or an `Option` of either"
)]
pub trait Changes {
    #[doc(hidden)]
    type __Fields: Encode;

    /// The struct, unless nothing changes.
    #[doc(hidden)]
    fn __fields(&self) -> Option<&Self::__Fields>;
}

impl<C: Encode> Changes for C {
    type __Fields = C;

    #[inline(always)]
    fn __fields(&self) -> Option<&C> {
        Some(self)
    }
}

impl<C: Encode> Changes for Option<C> {
    type __Fields = C;

    #[inline(always)]
    fn __fields(&self) -> Option<&C> {
        self.as_ref()
    }
}

impl<V: Message, C> Message for Patch<V, C> {
    type View<'a> = V::View<'a>;
    type __Index = V::__Index;
    type __Struct = V::__Struct;
}

impl<'a, V: View<'a>, C: Changes> Encode for Patch<V, C> {
    #[inline]
    fn __visit<T: Visitor>(&self, visitor: &mut T) -> Step {
        let (source, index) = self.view.__parts();
        let Some(changes) = self.changes.__fields() else {
            return visitor.source(source);
        };
        let message_type = MessageRef::from(V::__TABLE);
        Copier::new(source).copy_through(NONE, visitor, |record| {
            let member = message_type
                .position(record.number())
                .map(|at| &message_type.fields()[at])
                .filter(|f| f.slot.is_oneof());
            match member {
                Some(member) => drops_member(changes, message_type, index.as_ref(), member, record),
                None => effect(changes, record.number()) != Effect::Keep,
            }
        })?;
        changes.__visit(&mut Applying {
            visitor,
            message_type,
        })
    }
}

/// Whether an occurrence of a oneof's member is dropped.
///
/// Dropping only the cleared member would change what the others mean. Let fields 1 and 2 be members,
/// and clear 2:
///
/// - `1: {a}  2: 7` has member 2 set. Field 1 must go too, or it would come back.
/// - `1: {a}  2: 7  1: {b}` reads as `1: {b}`. The first occurrence must go too, or it would merge with the last.
fn drops_member(
    changes: &impl Encode,
    message_type: MessageRef<'_>,
    index: &[Slot],
    member: &Field,
    record: Record,
) -> bool {
    let (set, slot) = (member.slot.member(index), member.slot.get(index));
    let (mut any_cleared, mut live_from) = (false, 0);
    for other in message_type
        .fields()
        .iter()
        .filter(|other| other.slot == member.slot)
    {
        let is_live = other.number == set;
        match effect(changes, other.number) {
            Effect::Keep if is_live && other.ty.is_message() => live_from = slot.message().start(),
            Effect::Keep => {}
            Effect::Clear if !is_live && other.number != member.number => any_cleared = true,
            Effect::Clear | Effect::Set => return true,
        }
    }
    any_cleared && record.extent.end < live_from
}

/// What `changes` does to a number.
#[inline(always)]
fn effect(changes: &impl Encode, number: u32) -> Effect {
    let mut probe = Probe {
        number,
        effect: Effect::Keep,
    };
    // It stops as soon as it has the answer.
    let _ = changes.__visit(&mut probe);
    probe.effect
}

/// Visits the changes without writing them, to learn what they do to one field number.
struct Probe {
    number: u32,
    effect: Effect,
}

impl Visitor for Probe {
    #[inline(always)]
    fn field<E, F: EncodeField<E>>(&mut self, field: &F, number: u32, _: Style) -> Step {
        self.oneof(&[number], field.effect())
    }

    #[inline(always)]
    fn encoded(&mut self, _: &[u8]) -> Step {
        Ok(())
    }

    #[inline(always)]
    fn oneof(&mut self, numbers: &[u32], effect: Effect) -> Step {
        if !numbers.contains(&self.number) {
            return Ok(());
        }
        self.effect = effect;
        Err(Stop)
    }
}

/// Writes the fields of the changes. A zero is written too, unless the patched message declares the field
/// without presence, where zero and absent are the same.
struct Applying<'v, T> {
    visitor: &'v mut T,
    message_type: MessageRef<'static>,
}

impl<T: Visitor> Visitor for Applying<'_, T> {
    #[inline(always)]
    fn field<E, F: EncodeField<E>>(&mut self, field: &F, number: u32, style: Style) -> Step {
        let target = self
            .message_type
            .position(number)
            .map(|at| self.message_type.fields()[at].label);
        let always = style.always || target != Some(Label::Implicit);
        self.visitor.field(field, number, Style { always, ..style })
    }

    #[inline(always)]
    fn encoded(&mut self, bytes: &[u8]) -> Step {
        self.visitor.encoded(bytes)
    }
}
