//! Writing a `build!`, alone or over a base.

use core::marker::PhantomData;
use core::ops::Deref;

use super::entries::{Entries, Summary, Surroundings, show_all};
use super::spec::Kind;
use super::{Built, Checked};
use crate::encode::field::Effect;
use crate::encode::oneof::NONE;
use crate::encode::{Step, Visitor};
use crate::patch::copier::{Copier, next_field};
use crate::schema::Field;
use crate::source::Source;
use crate::wire::item;
use crate::{Encode, Message, View};

/// The base of a `build!` that has none.
#[derive(Clone, Copy)]
pub struct NoBase;

/// The base of a `build!`, which is a `Base` in the way `How`.
pub struct Over<B, How> {
    /// The base as it was given.
    pub base: B,
    /// The proof that it is the right message.
    pub checked: Checked<(B, How)>,
}

impl<B: Clone, How> Clone for Over<B, How> {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            base: self.base.clone(),
            checked: PhantomData,
        }
    }
}

impl<B: Copy, How> Copy for Over<B, How> {}

/// What holds the bytes of the message `M`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the base of `{M}`",
    label = "not a view of this message",
    note = "after `..` comes a view of the same struct, a `Shared` of it, or a reference to either"
)]
pub trait BaseOf<M, How> {}

#[diagnostic::do_not_recommend]
impl<B: Base<How, Struct = M>, M, How> BaseOf<M, How> for B {}

/// What holds the bytes of a message. The compiler infers `How`, which keeps the impls apart.
pub trait Base<How> {
    /// Which message that is.
    type Struct;

    /// Lends those bytes.
    fn with_source(&self, write: impl FnOnce(Source<'_>) -> Step) -> Step;
}

/// The base is a view.
pub enum IsView {}

impl<'a, V: View<'a> + Message> Base<IsView> for V {
    type Struct = V::__Struct;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_source(&self, write: impl FnOnce(Source<'_>) -> Step) -> Step {
        write(self.__parts().0)
    }
}

/// The base is a `Shared`.
#[cfg(feature = "bytes")]
pub enum IsShared {}

#[cfg(feature = "bytes")]
impl<M: Message> Base<IsShared> for crate::Shared<M> {
    type Struct = M::__Struct;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_source(&self, write: impl FnOnce(Source<'_>) -> Step) -> Step {
        write(self.view().__parts().0)
    }
}

/// The base points to one.
pub struct PointsTo<How>(PhantomData<How>);

impl<P: Deref<Target: Base<How>>, How> Base<PointsTo<How>> for P {
    type Struct = <P::Target as Base<How>>::Struct;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_source(&self, write: impl FnOnce(Source<'_>) -> Step) -> Step {
        P::Target::with_source(self, write)
    }
}

impl Surroundings for NoBase {
    #[inline(always)]
    fn before<V: Visitor>(&mut self, _: Summary, _: &mut V) -> Step {
        Ok(())
    }
}

#[doc(hidden)]
impl<M: Message, F: Entries> Encode for Built<M, F, NoBase> {
    #[inline]
    fn __visit<V: Visitor>(&self, visitor: &mut V) -> Step {
        show_all(&self.__entries, &mut NoBase, visitor)
    }
}

/// The part of a base that is still to be copied, but for what the entries replace.
struct Remainder<'a, 'e, F> {
    copier: Copier<'a>,
    entries: &'e F,
}

impl<F: Entries> Remainder<'_, '_, F> {
    #[inline]
    fn copy_through<V: Visitor>(&mut self, last: u32, visitor: &mut V) -> Step {
        let (entries, source) = (self.entries, self.copier.source());
        self.copier.copy_through(last, visitor, |record| {
            entries.any(&mut |entry| {
                let found = if entry.kind == Kind::Item && record.tag == item::START {
                    item::open(source.cursor(record.payload())).map_or(NONE, |(number, _)| number)
                } else {
                    record.number()
                };
                entry.numbers.contains(&found) && entry.effect != Effect::Keep
            })
        })
    }
}

impl<F: Entries> Surroundings for Remainder<'_, '_, F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn before<V: Visitor>(&mut self, entry: Summary, visitor: &mut V) -> Step {
        match entry.numbers {
            // An appended member has to follow every member that it overrides.
            [.., last] if entry.appends => self.copy_through(*last, visitor),
            _ if entry.effect == Effect::Set => self.copy_through(entry.number, visitor),
            _ => Ok(()),
        }
    }
}

/// Whether the message has only these fields, in number order.
#[inline]
fn is_declared_and_sorted(source: Source<'_>, mut fields: &[Field]) -> bool {
    source.fragments().all(|fragment| {
        let mut cursor = source.cursor(fragment);
        while let Some(record) = next_field(&mut cursor) {
            loop {
                match fields {
                    [field, ..] if field.number == record.number() => break,
                    [_, later @ ..] => fields = later,
                    [] => return false,
                }
            }
        }
        true
    })
}

#[doc(hidden)]
impl<M: Message, F: Entries, B: Base<How>, How> Encode for Built<M, F, Over<B, How>> {
    #[inline]
    fn __visit<V: Visitor>(&self, visitor: &mut V) -> Step {
        let entries = &self.__entries;
        self.__base.base.with_source(|source| {
            if !entries.any(&mut |entry| entry.appends || entry.effect != Effect::Keep) {
                return visitor.source(source);
            }
            let mut remainder = Remainder {
                copier: Copier::new(source),
                entries,
            };
            // Nothing that could override a new value may follow it. For an appended value that is
            // an old occurrence out of order. For a singular one it is also any undeclared field,
            // which may be another member of a oneof that the struct knows only in part.
            let must_win = entries.any(&mut |entry| {
                entry.appends || (entry.effect == Effect::Set && entry.kind != Kind::List)
            });
            if must_win && !is_declared_and_sorted(source, M::View::__TABLE.fields) {
                remainder.copy_through(NONE, visitor)?;
            }
            show_all(entries, &mut remainder, visitor)?;
            remainder.copy_through(NONE, visitor)
        })
    }
}
