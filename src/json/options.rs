//! The choices of a conversion.

use crate::convert::table_of;
use crate::schema::registered::Registered;
use crate::{Limits, Message};

/// How to print and read JSON. Build it once and share it: conversions only borrow it.
///
/// ```
/// use wireview::json::Options;
/// use wireview::{Encode, View, well_known::Any};
///
/// #[derive(View, Encode)]
/// #[wire(name = "shop.Order")]
/// struct Order {
///     #[wire(1)]
///     item_count: u32,
/// }
///
/// let options = Options::new().with_proto_names(true).with_type::<Order>();
/// assert_eq!(
///     options.to_string(&Any::pack(&Order { item_count: 2 })?)?,
///     r#"{"@type":"type.googleapis.com/shop.Order","item_count":2}"#,
/// );
/// # Ok::<(), wireview::json::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) proto_names: bool,
    pub(super) defaults: bool,
    pub(super) ignore_unknown: bool,
    pub(super) indent: u8,
    pub(super) limits: Limits,
    pub(super) registered: Registered,
}

impl Options {
    /// The choices that the specification makes: compact, lowerCamelCase and strict.
    pub const fn new() -> Self {
        Self {
            proto_names: false,
            defaults: false,
            ignore_unknown: false,
            indent: 0,
            limits: Limits::new(),
            registered: Registered::new(),
        }
    }

    /// Prints fields by their names in the schema. Reading always takes both spellings.
    #[must_use]
    pub const fn with_proto_names(mut self, proto_names: bool) -> Self {
        self.proto_names = proto_names;
        self
    }

    /// Prints zero values, empty lists and empty maps too. An unset field with presence stays out.
    #[must_use]
    pub const fn with_defaults(mut self, defaults: bool) -> Self {
        self.defaults = defaults;
        self
    }

    /// Skips unknown keys and unknown enum values when reading, instead of failing.
    #[must_use]
    pub const fn with_ignore_unknown(mut self, ignore_unknown: bool) -> Self {
        self.ignore_unknown = ignore_unknown;
        self
    }

    /// Prints a line for each value, indented by this many spaces a level. Zero is compact.
    #[must_use]
    pub const fn with_indent(mut self, spaces: u8) -> Self {
        self.indent = spaces;
        self
    }

    /// Sets the limits for JSON that is read and for owned messages that are printed. A view keeps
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
    /// of that message. Any other struct stops the build.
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
