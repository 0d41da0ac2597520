//! The choices of a conversion.

use crate::convert::{assert_extends, table_of};
use crate::schema::registered::Registered;
use crate::{Limits, Message};

/// How to print and read text format. Build it once and share it: conversions only borrow it.
///
/// ```
/// use wireview::text::Options;
/// use wireview::{Encode, View, well_known::Any};
///
/// #[derive(View, Encode)]
/// #[wire(name = "shop.Order")]
/// struct Order {
///     #[wire(1)]
///     item_count: u32,
/// }
///
/// let options = Options::new().with_indent(0).with_type::<Order>();
/// assert_eq!(
///     options.to_string(&Any::pack(&Order { item_count: 2 })?)?,
///     "[type.googleapis.com/shop.Order] { item_count: 2 }",
/// );
/// # Ok::<(), wireview::text::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    pub(super) ignore_unknown: bool,
    pub(super) indent: u8,
    pub(super) utf8: bool,
    pub(super) zero_is_absent: bool,
    pub(super) limits: Limits,
    pub(super) registered: Registered,
}

impl Options {
    /// The choices that protoc makes: a line for each value, two spaces a level, and strict reading.
    pub const fn new() -> Self {
        Self {
            ignore_unknown: false,
            indent: 2,
            utf8: false,
            zero_is_absent: false,
            limits: Limits::new(),
            registered: Registered::new(),
        }
    }

    /// Lets a field without presence be given again while it is zero, as protoc does in an option.
    #[doc(hidden)]
    #[must_use]
    pub const fn __with_zero_as_absent(mut self) -> Self {
        self.zero_is_absent = true;
        self
    }

    /// Leaves unknown fields out when printing. When reading, it skips unknown names, field numbers
    /// and unknown enum values, instead of failing.
    ///
    /// ```
    /// use wireview::{text::Options, well_known::Duration};
    ///
    /// let lenient = Options::new().with_ignore_unknown(true);
    /// assert_eq!(lenient.to_wire::<Duration>("seconds: 7 minutes: 1")?, b"\x08\x07");
    /// # Ok::<(), wireview::text::Error>(())
    /// ```
    #[must_use]
    pub const fn with_ignore_unknown(mut self, ignore_unknown: bool) -> Self {
        self.ignore_unknown = ignore_unknown;
        self
    }

    /// Indents each level by this many spaces. Zero prints everything on one line, with no line break.
    #[must_use]
    pub const fn with_indent(mut self, spaces: u8) -> Self {
        self.indent = spaces;
        self
    }

    /// Prints the characters of strings beyond ASCII as they are, as Python does, and not as octal
    /// escapes. Control characters and `bytes` fields stay escaped.
    ///
    /// ```
    /// use wireview::{text::Options, well_known::StringValue};
    ///
    /// let word = StringValue { value: "thé".into() };
    /// assert_eq!(Options::new().with_utf8(true).to_string(&word)?, "value: \"thé\"\n");
    /// # Ok::<(), wireview::text::Error>(())
    /// ```
    #[must_use]
    pub const fn with_utf8(mut self, utf8: bool) -> Self {
        self.utf8 = utf8;
        self
    }

    /// Sets the limits for text that is read and for owned messages that are printed. A view keeps
    /// those that it was parsed with.
    #[must_use]
    pub const fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Lets an `Any` that holds an `M` be expanded, under the name in its `#[wire(name = "...")]`.
    /// The well-known types need no such call.
    #[must_use]
    pub fn with_type<M: Message>(mut self) -> Self {
        self.registered.add_message(table_of::<M>());
        self
    }

    /// Prints and reads the fields of `E`, a struct with `#[wire(extends = "...")]`, as extensions
    /// of that message. Any other struct stops the build.
    ///
    /// Such a struct alone is an ordinary message, whose names have no brackets.
    ///
    /// ```
    /// use wireview::{View, text};
    ///
    /// #[derive(View)]
    /// #[wire(name = "shop.Order")]
    /// struct Order { #[wire(1)] id: u32 }
    ///
    /// #[derive(View)]
    /// #[wire(extends = "shop.Order")]
    /// struct Gift { #[wire(15, name = "shop.wrapped")] wrapped: Option<bool> }
    ///
    /// let order = OrderView::parse(b"\x08\x07\x78\x01")?;
    /// assert_eq!(text::to_string(&order)?, "id: 7\n15: 1\n");
    /// let options = text::Options::new().with_extensions::<Gift>();
    /// assert_eq!(options.to_string(&order)?, "id: 7\n[shop.wrapped]: true\n");
    /// # Ok::<(), text::Error>(())
    /// ```
    #[must_use]
    pub fn with_extensions<E: Message>(mut self) -> Self {
        const { assert_extends::<E>() };
        self.registered.add_extensions(table_of::<E>());
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
