//! Proving by types that a `build!` names every required field, so that `cargo check` sees a gap.
//!
//! Both the entries and the required fields are trees of pairs. For each required field the
//! compiler infers the path to its entry, and fails if there is none.

use core::marker::PhantomData;

use super::entries::Entry;
use super::spec::Numbered;

/// The required field with the number `N`. `Name` is a type with the field's name, for the error.
pub struct Needs<const N: u32, Name>(PhantomData<Name>);

/// A tree of required fields that all have one of the `Entries`, at these paths.
pub trait AreAmong<Entries, Paths> {}

impl<T> AreAmong<T, ()> for () {}

impl<T: Has<N, Name, Path>, const N: u32, Name, Path> AreAmong<T, Path> for Needs<N, Name> {}

impl<T, A: AreAmong<T, P>, B: AreAmong<T, Q>, P, Q> AreAmong<T, (P, Q)> for (A, B) {}

/// A tree of entries with one for the number `N`, at this path.
#[diagnostic::on_unimplemented(
    message = "the required field `{Name}` is missing",
    label = "field {N} has no value",
    note = "give it a value, or copy it from a base with `..view`"
)]
pub trait Has<const N: u32, Name, Path> {}

/// The path ends.
pub enum Here {}

/// The path goes on in the first half of a pair.
pub struct Left<Path>(PhantomData<Path>);

/// The path goes on in the second half.
pub struct Right<Path>(PhantomData<Path>);

#[diagnostic::do_not_recommend]
impl<const N: u32, Name, T, E, Shape, V> Has<N, Name, Here> for Entry<Numbered<N, T, E>, Shape, V> {}

#[diagnostic::do_not_recommend]
impl<const N: u32, Name, A: Has<N, Name, Path>, B, Path> Has<N, Name, Left<Path>> for (A, B) {}

#[diagnostic::do_not_recommend]
impl<const N: u32, Name, A, B: Has<N, Name, Path>, Path> Has<N, Name, Right<Path>> for (A, B) {}
