//! The choices of a conversion.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;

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
pub type Options = crate::format::Options<Json>;

/// ProtoJSON, as a [`Format`](crate::format::Format).
#[derive(Clone, Debug)]
pub struct Json {
    pub(super) proto_names: bool,
    pub(super) defaults: bool,
    pub(super) enum_numbers: bool,
    pub(super) otlp: bool,
    pub(super) opaque_any: bool,
    pub(crate) selected: Option<Arc<Selected>>,
}

/// Which of a field's two names is its key.
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    Json,
    Proto,
}

/// Some fields of a message, by number. Each has the same for its own fields, unless it is all of them.
#[derive(Clone, Debug)]
pub(crate) struct Selected(pub(crate) BTreeMap<u32, Option<Self>>);

/// Making and dropping options would take a tenth of the time for a small message.
pub(crate) static DEFAULT: Options = Options::new();

impl Options {
    /// The choices that the specification makes: compact, lowerCamelCase and strict.
    pub const fn new() -> Self {
        let own = Json {
            proto_names: false,
            defaults: false,
            enum_numbers: false,
            otlp: false,
            opaque_any: false,
            selected: None,
        };
        Self::of(own, 0)
    }

    /// Prints fields by their names in the schema. Reading always takes both spellings.
    #[must_use]
    pub const fn with_proto_names(mut self, proto_names: bool) -> Self {
        self.own.proto_names = proto_names;
        self
    }

    /// Prints zero values, empty lists and empty maps too. An unset field with presence stays out.
    #[must_use]
    pub const fn with_defaults(mut self, defaults: bool) -> Self {
        self.own.defaults = defaults;
        self
    }

    /// Prints the values of enums as numbers. Reading always takes both names and numbers.
    ///
    /// ```
    /// # #[derive(wireview::Enum, Clone, Copy)]
    /// # enum Role { Guest = 0, Admin = 1 }
    /// # #[derive(wireview::View)]
    /// # struct User { #[wire(1)] role: wireview::Open<Role> }
    /// use wireview::{View, json::Options};
    ///
    /// let user = UserView::parse(b"\x08\x01")?;
    /// assert_eq!(Options::new().with_enum_numbers(true).to_string(&user)?, r#"{"role":1}"#);
    /// # Ok::<(), wireview::json::Error>(())
    /// ```
    #[must_use]
    pub const fn with_enum_numbers(mut self, enum_numbers: bool) -> Self {
        self.own.enum_numbers = enum_numbers;
        self
    }

    /// Prints and reads OpenTelemetry's dialect, OTLP/JSON.
    ///
    /// Fields of bytes named `trace_id`, `span_id`, `parent_span_id` or `profile_id` are hex, enums are
    /// printed as numbers, and reading skips unknown keys and enum names. An id that is not hex is an error.
    ///
    /// ```
    /// # #[derive(wireview::View)]
    /// # struct Span { #[wire(2)] span_id: Vec<u8> }
    /// use wireview::{View, json::Options};
    ///
    /// let otlp = Options::new().with_otlp(true);
    /// let bytes = otlp.to_wire::<Span>(r#"{"spanId": "EEE19B7EC3C1B174", "new": 1}"#)?;
    /// assert_eq!(otlp.to_string(&SpanView::parse(&bytes)?)?, r#"{"spanId":"eee19b7ec3c1b174"}"#);
    /// # Ok::<(), wireview::json::Error>(())
    /// ```
    #[must_use]
    pub const fn with_otlp(mut self, otlp: bool) -> Self {
        self.own.otlp = otlp;
        self
    }

    /// Prints an `Any` of a type that is not known as its URL and its bytes, instead of failing, and
    /// reads that form back. The bytes are base64 under the key `"@value"`, and are not checked.
    ///
    /// ```
    /// use wireview::{json::Options, well_known::Any};
    ///
    /// let options = Options::new().with_opaque_any(true);
    /// let any = Any { type_url: "x/shop.Order".into(), value: vec![8, 2] };
    /// let text = options.to_string(&any)?;
    /// assert_eq!(text, r#"{"@type":"x/shop.Order","@value":"CAI="}"#);
    /// assert_eq!(options.from_str::<Any>(&text)?, any);
    /// # Ok::<(), wireview::json::Error>(())
    /// ```
    #[must_use]
    pub const fn with_opaque_any(mut self, opaque_any: bool) -> Self {
        self.own.opaque_any = opaque_any;
        self
    }

    #[inline]
    pub(super) fn skips_unknown(&self) -> bool {
        self.ignore_unknown || self.own.otlp
    }

    #[inline]
    pub(super) fn spelling(&self) -> Spelling {
        if self.own.proto_names {
            Spelling::Proto
        } else {
            Spelling::Json
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
