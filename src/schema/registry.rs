//! Where links and names lead.

#[cfg(feature = "_registry")]
use super::registered::Registered;
use super::{EnumTable, Table};

/// The types that reading or writing a message can come to: those of a schema loaded at run time,
/// and the derived ones that a program has registered for an `Any` or as extensions.
#[derive(Clone, Copy)]
pub(crate) struct Registry<'s> {
    /// What a `Link::Loaded` is a position in.
    pub(crate) messages: &'s [Table<'s>],
    pub(crate) enums: &'s [EnumTable<'s>],
    /// Whether `required` fields may be absent, as they are from a selection of fields.
    pub(crate) is_partial: bool,
    /// Positions in `messages` in name order, without the entries of maps.
    #[cfg(feature = "_registry")]
    pub(crate) by_name: &'s [u32],
    /// Tells loaded schemas apart, even one that has the address of a dropped one.
    #[cfg(feature = "_registry")]
    pub(crate) id: usize,
    #[cfg(feature = "_registry")]
    pub(crate) registered: &'s Registered,
}

impl Registry<'_> {
    /// Has no types of its own, which is all that derived tables need.
    pub(crate) fn empty() -> &'static Registry<'static> {
        #[cfg(feature = "_registry")]
        static NONE: Registered = Registered::new();
        static EMPTY: Registry<'static> = Registry {
            messages: &[],
            enums: &[],
            is_partial: false,
            #[cfg(feature = "_registry")]
            by_name: &[],
            #[cfg(feature = "_registry")]
            id: 0,
            #[cfg(feature = "_registry")]
            registered: &NONE,
        };
        &EMPTY
    }
}

#[cfg(feature = "_registry")]
impl<'s> Registry<'s> {
    /// The same loaded types, with these derived ones.
    #[cfg(any(feature = "json", feature = "text"))]
    pub(crate) fn with(self, registered: &'s Registered) -> Self {
        Self { registered, ..self }
    }

    /// The position in `messages` of the one with this full name.
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        let name_at = |&at: &u32| self.messages[at as usize].names.message;
        let found = self.by_name.binary_search_by_key(&name, name_at).ok()?;
        Some(self.by_name[found] as usize)
    }

    /// The message with this full name: a loaded one, or else a registered one.
    #[cfg(any(feature = "json", feature = "text"))]
    pub(crate) fn find(&self, name: &str) -> Option<&'s Table<'s>> {
        let loaded = self.position(name).map(|at| &self.messages[at]);
        loaded.or_else(|| self.registered.message(name))
    }
}
