//! Ending a write or a visit with the program's own error.

use core::cell::Cell;
use core::fmt;

use crate::{Error, ErrorKind, Result};

/// Carries an error of your own from an [`Iter`](crate::Iter) or a visitor's method to the caller.
///
/// An [`Error`] is `Copy` and has no room for another. So [`check`](Self::check) keeps yours here,
/// and ends the writing with [`ErrorKind::Aborted`]; [`finish`](Self::finish) then swaps it back
/// in. It needs no heap, and works at any depth of derived structs, patches and `build!`.
///
/// ```
/// use std::error::Error;
/// use wireview::{Abort, Encode, Iter, View, build};
///
/// #[derive(View)]
/// struct Row<'a> { #[wire(1)] cells: &'a [u32] }
///
/// fn row(line: &str, out: &mut [u8]) -> Result<usize, Box<dyn Error>> {
///     let abort = Abort::new();
///     let cells = Iter(line.split(',').map(|cell| abort.check(cell.parse::<u32>())));
///     abort.finish(build!(Row { cells }).encode_to_slice(out))
/// }
///
/// assert_eq!(row("1,2", &mut [0; 8])?, 4);
/// assert!(row("1,x", &mut [0; 8]).unwrap_err().is::<std::num::ParseIntError>());
/// # Ok::<(), Box<dyn Error>>(())
/// ```
pub struct Abort<E>(Cell<Option<E>>);

impl<E> Abort<E> {
    /// One that holds no error.
    pub const fn new() -> Self {
        Self(Cell::new(None))
    }

    /// Passes a value on. An error is kept, unless an earlier one is, and gives [`ErrorKind::Aborted`].
    #[inline]
    pub fn check<T>(&self, item: Result<T, E>) -> Result<T> {
        item.map_err(|error| {
            self.0.set(self.take().or(Some(error)));
            Error::new(ErrorKind::Aborted, 0)
        })
    }

    /// The outcome of an encoding, with the kept error in place of [`ErrorKind::Aborted`].
    ///
    /// Afterwards this holds no error, and can serve again.
    pub fn finish<T, F: From<E> + From<Error>>(&self, outcome: Result<T>) -> Result<T, F> {
        let kept = self.take();
        outcome.map_err(|error| match kept {
            Some(own) if error.kind() == ErrorKind::Aborted => own.into(),
            _ => error.into(),
        })
    }

    /// Removes the kept error, for a caller that has no one type for both kinds.
    pub fn take(&self) -> Option<E> {
        self.0.take()
    }
}

impl<E> Default for Abort<E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<E> fmt::Debug for Abort<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Abort").finish_non_exhaustive()
    }
}
