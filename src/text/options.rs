//! The choices of a conversion.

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
pub type Options = crate::format::Options<Text>;

/// Text format, as a [`Format`](crate::format::Format).
#[derive(Clone, Debug)]
pub struct Text {
    pub(super) utf8: bool,
    /// Lets a field without presence be given again while it is zero, as protoc does in an option.
    pub(crate) zero_is_absent: bool,
}

impl Options {
    /// The choices that protoc makes: a line for each value, two spaces a level, and strict reading.
    pub const fn new() -> Self {
        let (utf8, zero_is_absent) = (false, false);
        Self::of(
            Text {
                utf8,
                zero_is_absent,
            },
            2,
        )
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
        self.own.utf8 = utf8;
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
