//! What the user chose, and how a path picks out declarations.

use wireview::reflect::__internal::descriptor::{Cardinality, Field, Message, Pool, Type};

use crate::Error;

/// The options that shape the generated code.
#[derive(Debug, Clone, Default)]
pub(crate) struct Options {
    /// Full protobuf names, each with the Rust path that stands for it.
    pub externs: Vec<(String, String)>,
    pub attributes: Vec<(Target, Selector, String)>,
    pub bytes: Vec<Selector>,
    pub strings_as_bytes: Vec<Selector>,
    pub btree_maps: Vec<Selector>,
    pub boxed: Vec<Selector>,
    pub prune_imports: bool,
    pub embed_descriptor_set: bool,
    pub file_per_package: bool,
    pub views_only: bool,
    pub no_std: bool,
    pub serde: bool,
    pub visitors: bool,
    pub drop_unknown_fields: bool,
    pub own_well_known_types: bool,
    pub tonic_clients: bool,
    pub tonic_servers: bool,
    #[cfg(feature = "tonic-0_14")]
    pub no_tonic_transport: bool,
}

/// What an extra attribute goes on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Target {
    Message,
    Oneof,
    Enum,
    Field,
}

/// A path that picks out declarations, and all that is inside them.
#[derive(Debug, Clone)]
pub(crate) struct Selector(pub String);

impl Selector {
    pub fn matches(&self, full_name: &str) -> bool {
        match self.0.strip_prefix('.') {
            Some(scope) => is_within(full_name, scope),
            None => format!(".{full_name}.").contains(&format!(".{}.", self.0)),
        }
    }

    /// Whether this picks out `field` of `owner`, and it is one that can be boxed. A member of a
    /// oneof is also found under the name of that oneof, where prost-build has it.
    pub fn boxes(&self, owner: Option<&Message>, field: &Field) -> bool {
        let name = &field.item.name;
        let is_list = matches!(
            field.cardinality,
            Cardinality::Repeated { .. } | Cardinality::Map
        );
        if is_list || !matches!(field.ty, Type::Message(_) | Type::Group(_)) {
            return false;
        }
        let Some(Message { item, oneofs, .. }) = owner else {
            return self.matches(name);
        };
        let in_oneof = match field.cardinality {
            Cardinality::Oneof(at) => {
                Some(format!("{}.{}.{name}", item.name, oneofs[at].item.name))
            }
            _ => None,
        };
        self.matches(&format!("{}.{name}", item.name))
            || in_oneof.is_some_and(|name| self.matches(&name))
    }
}

/// Whether any of `selectors` picks out `full_name`.
pub(crate) fn selected(selectors: &[Selector], full_name: &str) -> bool {
    selectors.iter().any(|selector| selector.matches(full_name))
}

/// Whether `full_name` is `scope` or lies inside it.
pub(crate) fn is_within(full_name: &str, scope: &str) -> bool {
    let rest = full_name.strip_prefix(scope);
    scope.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

impl Options {
    /// The extra attributes of the declaration `full_name`.
    pub fn attributes(&self, target: Target, full_name: &str) -> Vec<String> {
        let all = self.attributes.iter();
        all.filter(|(on, selector, _)| *on == target && selector.matches(full_name))
            .map(|(_, _, attribute)| attribute.clone())
            .collect()
    }

    /// Refuses options that contradict each other.
    pub fn check_conflicts(&self) -> Result<(), Error> {
        if (self.views_only || self.no_std) && (self.tonic_clients || self.tonic_servers) {
            return Err(Error::new(
                "tonic clients and servers need std and owned messages: \
                 turn off `views_only` and `no_std`",
            ));
        }
        if self.views_only && !(self.bytes.is_empty() && self.btree_maps.is_empty()) {
            return Err(Error::new(
                "`views_only` makes every field a slice, so `bytes` and `btree_map` cannot apply",
            ));
        }
        if self.views_only && !self.boxed.is_empty() {
            return Err(Error::new(
                "`views_only` uses no heap, so `boxed` cannot apply",
            ));
        }
        Ok(())
    }

    /// Refuses paths that match nothing in `pool`.
    pub fn check_paths(&self, pool: &Pool) -> Result<(), Error> {
        let boxes_nothing = |selector: &&Selector| {
            let mut extensions = pool.extensions.iter();
            let mut messages = pool.messages.iter().filter(|message| !message.map_entry);
            selector.0 != "."
                && !extensions.any(|extension| selector.boxes(None, &extension.field))
                && !messages.any(|owner| {
                    (owner.fields.iter()).any(|field| selector.boxes(Some(owner), field))
                })
        };
        if let Some(Selector(path)) = self.boxed.iter().find(boxes_nothing) {
            return Err(Error::new(format_args!(
                "the path `{path}` matches no field that holds one message, and only those can be \
                 boxed; paths use protobuf names, as in `.package.Message.field`"
            )));
        }
        let externs = (self.externs.iter()).map(|(name, _)| Selector(format!(".{name}")));
        let attributes = self.attributes.iter().map(|(_, selector, _)| selector);
        let fields = [&self.bytes, &self.strings_as_bytes, &self.btree_maps];
        let mut selectors =
            (attributes.chain(fields.into_iter().flatten()).cloned()).chain(externs);
        let unused = |selector: &Selector| {
            selector.0 != "." && !full_names(pool).any(|name| selector.matches(&name))
        };
        match selectors.find(unused) {
            Some(Selector(path)) => Err(Error::new(format_args!(
                "the path `{path}` matches nothing in the schema; paths use protobuf names, \
                 as in `.package.Message.field`"
            ))),
            None => Ok(()),
        }
    }
}

/// Every name that a [`Selector`] is tried on.
fn full_names(pool: &Pool) -> impl Iterator<Item = String> {
    let members = pool.messages.iter().flat_map(|message| {
        let fields = message.fields.iter().map(|field| &field.item);
        let members = fields.chain(message.oneofs.iter().map(|oneof| &oneof.item));
        members.map(|member| format!("{}.{}", message.item.name, member.name))
    });
    let values = pool.enums.iter().flat_map(|enumeration| {
        let values = enumeration.values.iter();
        values.map(|value| format!("{}.{}", enumeration.item.name, value.item.name))
    });
    let extensions = pool
        .extensions
        .iter()
        .map(|extension| &extension.field.item.name);
    let packages = pool.files.iter().map(|file| &file.package);
    let named = pool.types.keys().chain(extensions).chain(packages);
    named.cloned().chain(members).chain(values)
}
