//! The choices of a conversion, and the way from Rust types to tables and bytes.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;
use std::io;

use super::scope::{Resolver, Scope};
use super::{Result, Value};
use crate::dynamic::{Node, Source};
use crate::encode::field::{EncodeField, Style};
use crate::encode::{Step, Stop, Visitor};
use crate::schema::Table;
use crate::view::load;
use crate::{Decode, Encode, Limits, Message, View};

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
#[derive(Clone, Default)]
pub struct Options {
    pub(super) proto_names: bool,
    pub(super) defaults: bool,
    pub(super) ignore_unknown: bool,
    pub(super) indent: u8,
    pub(super) limits: Limits,
    /// What an `Any` may hold, by full name.
    pub(super) types: BTreeMap<&'static str, &'static Table>,
    /// Structs of extensions, by the full name of the message that they extend.
    pub(super) extensions: BTreeMap<&'static str, Vec<&'static Table>>,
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
            types: BTreeMap::new(),
            extensions: BTreeMap::new(),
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
        let table = table_of::<M>();
        self.types.insert(table.names.message, table);
        self
    }

    /// Prints and reads the fields of `E`, a struct with `#[wire(extends = "...")]`, as extensions
    /// of that message. Any other struct stops the build.
    ///
    /// Printing takes two more passes over each such message for each struct that extends it.
    #[must_use]
    pub fn with_extensions<E: Message>(mut self) -> Self {
        const {
            assert!(
                !table_of::<E>().extends.is_empty(),
                "this struct holds no extensions: add `#[wire(extends = \"pkg.Message\")]` to it"
            );
        }
        let table = table_of::<E>();
        self.extensions
            .entry(table.extends)
            .or_default()
            .push(table);
        self
    }

    /// [`to_string`](super::to_string) with these options.
    pub fn to_string<M: Message + Encode>(&self, message: &M) -> Result<String> {
        self.print(message, |scope, node| scope.string(node))
    }

    /// [`to_writer`](super::to_writer) with these options.
    pub fn to_writer<M: Message + Encode>(
        &self,
        mut writer: impl io::Write,
        message: &M,
    ) -> Result<()> {
        self.print(message, |scope, node| scope.write(node, &mut writer))
    }

    /// [`to_value`](super::to_value) with these options.
    pub fn to_value<M: Message + Encode>(&self, message: &M) -> Result<Value> {
        self.print(message, |scope, node| scope.value(node))
    }

    /// [`to_wire`](super::to_wire) with these options.
    pub fn to_wire<M: Message>(&self, json: &str) -> Result<Vec<u8>> {
        self.derived().parse_str(table_of::<M>().into(), json)
    }

    /// [`from_str`](super::from_str) with these options.
    pub fn from_str<M: Message + Decode>(&self, json: &str) -> Result<M> {
        Ok(M::decode_with(&self.to_wire::<M>(json)?, self.limits)?)
    }

    /// [`from_value`](super::from_value) with these options.
    pub fn from_value<M: Message + Decode>(&self, value: impl Borrow<Value>) -> Result<M> {
        let bytes = self
            .derived()
            .parse_value(table_of::<M>().into(), value.borrow())?;
        Ok(M::decode_with(&bytes, self.limits)?)
    }

    /// The entry for any schema. `resolver` is asked first for the type in an `Any`.
    pub(crate) fn scope<'s>(&'s self, resolver: Resolver<'s>) -> Scope<'s> {
        Scope {
            options: self,
            resolver,
            is_validated: false,
        }
    }

    fn derived(&self) -> Scope<'_> {
        self.scope(&|_| None)
    }

    /// Runs `print` on the bytes that a view has, or else on the encoded message.
    fn print<M: Message + Encode, T>(
        &self,
        message: &M,
        mut print: impl for<'s> FnMut(Scope<'s>, Node<'s, '_>) -> Result<T>,
    ) -> Result<T> {
        let mut run = |source: Source<'_>| {
            // The generated check is faster than the table's, which is left to explain a failure.
            let is_well_formed =
                |span| load::is_well_formed_at::<M::View<'_>>(source.buffer, span, source.depth());
            let scope = Scope {
                is_validated: source.span().is_some_and(is_well_formed),
                ..self.derived()
            };
            print(scope, Node::new(table_of::<M>(), source))
        };
        let mut printed = None;
        let _ = message.__visit(&mut OnView(|source: Source<'_>| {
            printed = Some(run(source))
        }));
        printed.unwrap_or_else(|| run(Source::root(&message.encode_to_vec()?, self.limits)?))
    }
}

pub(super) const fn table_of<M: Message>() -> &'static Table {
    M::View::__TABLE
}

/// Calls its function if the message is a view, and stops at the first field of any other.
struct OnView<F>(F);

impl<C: FnMut(Source<'_>)> Visitor for OnView<C> {
    fn field<E, F: EncodeField<E>>(&mut self, _: &F, _: u32, _: Style) -> Step {
        Err(Stop)
    }

    fn encoded(&mut self, _: &[u8]) -> Step {
        Err(Stop)
    }

    fn source(&mut self, source: Source<'_>) -> Step {
        self.0(source);
        Ok(())
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("proto_names", &self.proto_names)
            .field("defaults", &self.defaults)
            .field("ignore_unknown", &self.ignore_unknown)
            .field("indent", &self.indent)
            .field("limits", &self.limits)
            .field("types", &self.types.keys())
            .field("extended", &self.extensions.keys())
            .finish()
    }
}
