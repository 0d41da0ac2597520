//! Keeping the values of `debug_redact` fields out of `Debug`.

use core::fmt::{self, Debug, Formatter};

/// A type whose `Debug` hides the fields that have `#[wire(debug_redact)]`.
///
/// A view hides them by itself. On the struct or the oneof, derive this in place of `Debug`. It prints
/// what the standard derive does, with `[REDACTED]` for each such value, set or not. Unknown fields
/// are hidden too, since extensions lie among them, and so is the payload of an `Any`. It costs no more than `Debug`.
///
/// ```
/// use wireview::{Encode, RedactedDebug, View};
///
/// #[derive(View, Encode, RedactedDebug)]
/// struct Login {
///     #[wire(1)]
///     user: String,
///     #[wire(2, debug_redact)]
///     password: String,
/// }
///
/// let login = Login { user: "ada".into(), password: "hush".into() };
/// let shown = r#"Login { user: "ada", password: [REDACTED] }"#;
/// assert_eq!(format!("{login:?}"), shown);
/// assert_eq!(format!("{:?}", LoginView::parse(&login.encode_to_vec()?)?), shown);
/// # Ok::<(), wireview::Error>(())
/// ```
///
/// A type that has such a field and any other `Debug` does not compile. If you write its `Debug` by
/// hand, say that it keeps the secret with `impl RedactedDebug for Login {}`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has a `debug_redact` field, which its `Debug` would print",
    label = "derive `wireview::RedactedDebug` in place of `Debug`",
    note = "if your own `Debug` hides the field, add `impl wireview::RedactedDebug for {Self} {{}}`"
)]
pub trait RedactedDebug: Debug {}

/// What stands for a hidden value. The text is that of Google's implementations.
pub struct Redacted;

impl Debug for Redacted {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("[REDACTED]")
    }
}

/// What stands for the bytes of the message in an `Any`, whose secrets nobody can tell apart there.
pub struct Payload<'a>(pub &'a [u8]);

impl Debug for Payload<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "[{} bytes]", self.0.len())
    }
}

/// What stands for the unknown fields with these bytes.
pub fn redacted_unknown(bytes: &[u8]) -> &'static dyn Debug {
    match bytes {
        [] => &[(); 0],
        _ => &Redacted,
    }
}

/// Finds out whether a type has `Debug`, which a derive cannot see.
///
/// Rust prefers an inherent method to a trait's, but only where its bounds hold. So
/// `DebugProbe(value).debug()` is `value` for a type with `Debug`, and otherwise a `NoDebug`.
pub struct DebugProbe<'a, T>(pub &'a T);

impl<'a, T: Debug> DebugProbe<'a, T> {
    /// The value itself.
    pub fn debug(self) -> &'a T {
        self.0
    }
}

/// Gives [`DebugProbe`] its answer for a type without `Debug`.
pub trait WithoutDebug: Sized {
    /// Something that [`assert_redacts`] accepts.
    fn debug(self) -> &'static NoDebug {
        &NoDebug
    }
}

impl<T> WithoutDebug for DebugProbe<'_, T> {}

/// Stands for a type that cannot be printed at all.
#[derive(Debug)]
pub struct NoDebug;

#[diagnostic::do_not_recommend]
impl RedactedDebug for NoDebug {}

/// Stops the build if `T` could print a hidden field.
pub fn assert_redacts<T: RedactedDebug>(_: &T) {}
