//! The choices that both formats have.

use crate::schema::registered::Registered;
use crate::view::table_of;
use crate::{Limits, Message};

/// How to print and read the format `F`. Build it once and share it: conversions only borrow it.
#[derive(Clone, Debug)]
pub struct Options<F> {
    pub(crate) ignore_unknown: bool,
    pub(crate) indent: u8,
    pub(crate) limits: Limits,
    pub(crate) registered: Registered,
    /// The choices that only this format has.
    pub(crate) own: F,
}

impl<F> Options<F> {
    pub(crate) const fn of(own: F, indent: u8) -> Self {
        Self {
            ignore_unknown: false,
            indent,
            limits: Limits::new(),
            registered: Registered::new(),
            own,
        }
    }

    /// Skips unknown fields and unknown enum values when reading, instead of failing. Text format then
    /// also leaves unknown fields out when printing, as JSON always does.
    #[must_use]
    pub const fn with_ignore_unknown(mut self, ignore_unknown: bool) -> Self {
        self.ignore_unknown = ignore_unknown;
        self
    }

    /// Prints a line for each value, indented by this many spaces a level. Zero prints all on one line,
    /// with no line break.
    #[must_use]
    pub const fn with_indent(mut self, spaces: u8) -> Self {
        self.indent = spaces;
        self
    }

    /// Sets the limits for text that is read and for owned messages that are printed. A view keeps
    /// those that it was parsed with.
    #[must_use]
    pub const fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Lets an `Any` hold an `M`, under the name in its `#[wire(name = "...")]`. The well-known
    /// types need no such call.
    #[must_use]
    pub fn with_type<M: Message>(mut self) -> Self {
        self.registered.add_message(table_of::<M>());
        self
    }

    /// Prints and reads the fields of `E`, a struct with `#[wire(extends = "...")]`, as extensions
    /// of that message, whose names have brackets. Any other struct stops the build.
    #[must_use]
    pub fn with_extensions<E: Message>(mut self) -> Self {
        const {
            assert!(
                !table_of::<E>().extends.is_empty(),
                "this struct holds no extensions: add `#[wire(extends = \"pkg.Message\")]` to it"
            );
        }
        self.registered.add_extensions(table_of::<E>());
        self
    }
}
