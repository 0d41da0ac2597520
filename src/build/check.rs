//! The functions whose signatures check a `build!`. They do nothing, and call none of their closures.
//!
//! For `build!(User { id: 7 })` the macro writes, in short:
//!
//! ```text
//! Entry {
//!     value: 7,
//!     checked: subject(|User { .. }| None).field(|user| &user.id, |specs| specs.id).takes(),
//! }
//! ```
//!
//! A pattern names the struct, so its lifetimes are inferred. The field is first named in that struct,
//! so one that is misspelt, private or deprecated is reported as in a struct literal.

use core::marker::PhantomData;
use core::ops::Deref;

use super::Checked;
use super::base::BaseOf;
use super::field::FieldValue;
use super::list::{Iterated, MaybeIterated};
use super::required::AreAmong;
use super::spec::{List, Spec};
use crate::view::oneof::Oneof;
use crate::{Message, View, ViewOf};

type SpecsOf<M> = <ViewOf<'static, M> as View<'static>>::__Specs;
type RequiredOf<M> = <ViewOf<'static, M> as View<'static>>::__RequiredFields;

/// A field that has the spec `F` and is declared with the type `Declared`.
pub struct Named<F, Declared>(PhantomData<(F, Declared)>);

/// Gives `T` once `Self` is known. If a field is misspelt its type never is, so the compiler does not
/// go on to miss it among the specs too.
pub trait Then<T> {
    /// `T`.
    type Next;
}

impl<Declared, T> Then<T> for Declared {
    type Next = T;
}

impl<F, Declared> Named<F, Declared> {
    /// Checks the type of the field's value.
    #[inline(always)]
    pub fn takes<V: Fits<F, Declared, Shape, How>, Shape, How>(self) -> Checked<(F, Shape, V)> {
        PhantomData
    }

    /// As [`Named::takes`], for a value such as `x.into()`, which gets the declared type.
    #[inline(always)]
    pub fn takes_declared<Shape, How>(self) -> Checked<(F, Shape, Declared)>
    where
        Declared: Fits<F, Declared, Shape, How>,
    {
        PhantomData
    }
}

/// A value for a field with the spec `F`.
///
/// The compiler infers `How`, which keeps the impls apart, and `Shape`. After a mistake that stays
/// unknown, so no second error follows where the message is used.
#[diagnostic::on_unimplemented(
    message = "a field declared as `{Declared}` cannot take a value of type `{Self}`",
    label = "wrong type for this field",
    note = "numbers are not converted, a list takes a collection or an iterator that is `Clone`, a \
            required field takes no `Option` or `Edit`, and unknown fields take no value",
    note = "a message `M` takes `build!(M {{ .. }})`, a view of `M`, or an `M` that derives `Encode`; \
            a function returns one as `impl wireview::EncodeAs<M>`",
    note = "a oneof `O` takes `build!(O::Variant(value))`, a view of `O`, or an `O` that derives `Encode`"
)]
pub trait Fits<F, Declared, Shape, How> {}

/// The value has the field's own shape.
pub enum AsItIs {}

/// The value is a bare iterator, or holds one.
pub enum AsIterator {}

#[diagnostic::do_not_recommend]
impl<V, F, Declared, Shape> Fits<F, Declared, Shape, AsItIs> for V
where
    F: Spec<Shape = Shape>,
    V: FieldValue<Shape>,
{
}

#[diagnostic::do_not_recommend]
impl<I, F, Declared, E> Fits<F, Declared, Iterated<E>, AsIterator> for I
where
    F: Spec<Shape = List<E>>,
    I: FieldValue<Iterated<E>>,
{
}

#[diagnostic::do_not_recommend]
impl<V, F, Declared, E> Fits<F, Declared, MaybeIterated<E>, AsIterator> for V
where
    F: Spec<Shape = List<E>>,
    V: FieldValue<MaybeIterated<E>>,
{
}

/// The struct or the enum that is built.
pub struct Subject<M>(Checked<M>);

/// Finds it by a pattern.
#[inline(always)]
pub fn subject<M>(_: impl FnOnce(&M) -> Option<()>) -> MaybeView<M> {
    MaybeView(Subject(PhantomData))
}

/// Refuses a view in the place of its struct. Rust tries this type's `here` first, which exists only
/// for views, and otherwise finds that of [`Subject`] through `Deref`.
pub struct MaybeView<M>(Subject<M>);

impl<'a, V: View<'a>> MaybeView<V> {
    /// Never compiles. The type of its result then stays unknown, so no error follows for each field.
    pub fn here<Unknown>(&self) -> Unknown
    where
        V: NoView<Unknown>,
    {
        V::subject()
    }
}

impl<M> Deref for MaybeView<M> {
    type Target = Subject<M>;

    #[inline(always)]
    fn deref(&self) -> &Subject<M> {
        &self.0
    }
}

/// Nothing implements this. It is there for its error.
#[diagnostic::on_unimplemented(
    message = "`build!` takes the name of a struct, and `{Self}` is a view",
    label = "name the struct that derives this view",
    note = "to change a view, give it as the base: `build!(User {{ id: 7, ..view }})`"
)]
pub trait NoView<Subject> {
    /// What `here` would give.
    fn subject() -> Subject;
}

impl<M> Subject<M> {
    /// Itself. The compiler blames the receiver for a bound on `M`, and this call has a useful place.
    #[inline(always)]
    pub fn here(&self) -> Self {
        Self(PhantomData)
    }

    /// Finds a field of a struct.
    #[inline(always)]
    pub fn field<Declared: Then<SpecsOf<M>>, F>(
        self,
        _: impl FnOnce(&M) -> &Declared,
        _: impl FnOnce(Declared::Next) -> F,
    ) -> Named<F, Declared>
    where
        M: Message,
    {
        Named(PhantomData)
    }

    /// Finds a variant of a oneof's enum.
    #[inline(always)]
    pub fn variant<Declared, F>(
        self,
        _: impl FnOnce(&M) -> Option<&Declared>,
        _: impl FnOnce(M::Specs) -> F,
    ) -> Named<F, Declared>
    where
        M: Oneof,
    {
        Named(PhantomData)
    }

    /// Checks that the entries `F` include every required field.
    #[inline(always)]
    pub fn complete<F, Paths>(self) -> Checked<(M, F)>
    where
        M: Message,
        RequiredOf<M>: AreAmong<F, Paths>,
    {
        PhantomData
    }

    /// Asks nothing of the entries.
    #[inline(always)]
    pub fn partial<F>(self) -> Checked<(M, F)> {
        PhantomData
    }

    /// Checks the type of the base.
    #[inline(always)]
    pub fn has_base<B, How>(self) -> Checked<(B, How)>
    where
        M: Message,
        B: BaseOf<M::__Struct, How>,
    {
        PhantomData
    }
}
