//! Names for what accessors return.

use super::{field, oneof};
use crate::encoding::Plain;

/// The view of the oneof enum `O`: an enum with the same variants, holding what accessors give.
pub type OneofViewOf<'a, O> = <O as oneof::Oneof>::View<'a>;

/// What the accessor of a field declared as `T` returns.
///
/// It appears where the derive cannot tell an enum from a message, or cannot see through an alias.
///
/// | `T` | `FieldOf<'a, T>` |
/// |---|---|
/// | `Option<M>` for a message | `Result<Option<MView<'a>>>` |
/// | `Vec<M>` for a message | `Repeated<'a, MView<'a>>` |
/// | `Option<K>` for an enum | `Option<K>` |
/// | `Vec<K>` for an enum | `Result<Repeated<'a, K>>` |
pub type FieldOf<'a, T, E = Plain> = <T as field::ViewField<'a, E>>::Output;

/// As [`FieldOf`], in a [`Validated`](crate::Validated) view, which has a table of them.
pub type ValidFieldOf<'a, T, E = Plain> = <T as field::ViewField<'a, E>>::Valid;

/// As [`OneofViewOf`], in a [`Validated`](crate::Validated) view.
pub type ValidOneofOf<'a, O> = <O as oneof::Oneof>::Valid<'a>;
