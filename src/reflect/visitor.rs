//! The trait of those who read every field by a loaded type.

use super::{Error, Field, Numbers, Unread, Value};

/// Takes the values of a message in one pass. It is the fastest way to read by a loaded type, and the
/// twin of what [`derive@crate::Visit`] makes. [`Unread::visit`] says what is called, and when it fails.
///
/// ```
#[doc = include_str!("example.md")]
/// use wireview::reflect::{Error, Field, Unread, Visitor};
///
/// /// Adds up the lengths of all strings, at any depth.
/// struct Letters(usize);
///
/// impl<'s, 'a> Visitor<'s, 'a> for Letters {
///     type Error = Error;
///
///     fn value(&mut self, _: Field<'s>, value: Value<'s, 'a>) -> Result<(), Error> {
///         if let Value::String(text) = value {
///             self.0 += text.len();
///         }
///         Ok(())
///     }
/// }
///
/// let mut letters = Letters(0);
/// Unread::new(user_type, b"\x08\x07\x12\x03new\x12\x02ok")?.visit(&mut letters)?;
/// assert_eq!(letters.0, 5);
///
/// // Here `id` comes twice, which only a merging visit takes.
/// let twice = Unread::new(user_type, b"\x08\x07\x08\x09")?;
/// assert_eq!(twice.visit(&mut letters).unwrap_err().kind(), Some(wireview::ErrorKind::OccursAgain));
/// twice.merged().visit(&mut letters)?;
/// # Ok::<(), Error>(())
/// ```
#[allow(unused_variables, reason = "the names show in the docs")]
pub trait Visitor<'s, 'a> {
    /// What a visit fails with: a fault in the data, or a reason of the visitor's own.
    type Error: From<Error>;

    /// Whether to read an occurrence of this field. One that is not wanted is stepped over unchecked.
    #[inline]
    fn wants(&mut self, field: Field<'s>) -> bool {
        true
    }

    /// Takes a number, a bool, an enum, a string or bytes: that of a singular field, one element of a list,
    /// or the value of a map's entry. With `#[inline(always)]`, a `match` on `value` costs nothing.
    fn value(&mut self, field: Field<'s>, value: Value<'s, 'a>) -> Result<(), Self::Error>;

    /// The same for a message or a group, which by default it visits too.
    #[inline]
    fn message(&mut self, field: Field<'s>, message: Unread<'s, 'a>) -> Result<(), Self::Error> {
        message.visit(self)
    }

    /// Takes many elements of a packed list at once. By default each goes to [`value`](Self::value), as
    /// do all elements that are not packed, and all bools and closed enums.
    #[inline]
    fn numbers(&mut self, field: Field<'s>, numbers: Numbers<'_>) -> Result<(), Self::Error> {
        macro_rules! each {
            ($($kind:ident)*) => {
                match numbers {
                    $(Numbers::$kind(all) => all.iter().try_for_each(|one| self.value(field, Value::$kind(one.get()))),)*
                }
            };
        }
        each!(I32 I64 U32 U64 F32 F64 Enum)
    }

    /// Takes the key of a map's entry. One call of [`value`](Self::value) or [`message`](Self::message)
    /// follows, with the same `field`.
    #[inline]
    fn key(&mut self, field: Field<'s>, key: Value<'s, 'a>) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Is called after the last value of a `message` that has unknown fields.
    /// [`Message::unknown_fields`](super::Message::unknown_fields) lists them.
    #[inline]
    fn unknown(&mut self, message: Unread<'s, 'a>) -> Result<(), Self::Error> {
        Ok(())
    }
}
