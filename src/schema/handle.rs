//! One handle for derived messages and for those loaded at run time.

#[cfg(feature = "reflect")]
use super::loaded::{LoadedEnum, LoadedMessage, Pool};
use super::{EnumTable, Field, Link, Table};
use crate::error::ErrorNames;

/// A message type. Fields are named by their position in [`MessageRef::fields`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum MessageRef<'s> {
    Derived(&'static Table, core::marker::PhantomData<&'s ()>),
    #[cfg(feature = "reflect")]
    Loaded(&'s Pool, &'s LoadedMessage),
}

/// An enum type.
#[derive(Clone, Copy, Debug)]
pub(crate) enum EnumRef<'s> {
    Derived(&'s EnumTable),
    #[cfg(feature = "reflect")]
    Loaded(&'s LoadedEnum),
}

/// The types of a field that has no link, so that asking for one need not fail.
static NO_MESSAGE: Table = Table::new("", &[], 1);
static NO_ENUM: EnumTable = EnumTable::new("", &[]);

impl From<&'static Table> for MessageRef<'_> {
    #[inline]
    fn from(table: &'static Table) -> Self {
        Self::Derived(table, core::marker::PhantomData)
    }
}

impl<'s> MessageRef<'s> {
    /// The full name, if one was given, or else the Rust one.
    pub(crate) fn name(self) -> &'s str {
        match self {
            Self::Derived(table, _) => table.names.message,
            #[cfg(feature = "reflect")]
            Self::Loaded(_, message) => &message.name,
        }
    }

    /// The fields in number order.
    #[inline]
    pub(crate) fn fields(self) -> &'s [Field] {
        match self {
            Self::Derived(table, _) => table.fields,
            #[cfg(feature = "reflect")]
            Self::Loaded(_, message) => &message.fields,
        }
    }

    /// The structs of extensions that a derived message lists. A loaded one has them among its fields.
    pub(crate) fn extensions(self) -> &'static [fn() -> &'static Table] {
        match self {
            Self::Derived(table, _) => table.extended_by,
            #[cfg(feature = "reflect")]
            Self::Loaded(..) => &[],
        }
    }

    /// How many fields are required.
    #[inline]
    pub(crate) fn required(self) -> u32 {
        match self {
            Self::Derived(table, _) => table.required,
            #[cfg(feature = "reflect")]
            Self::Loaded(_, message) => message.required,
        }
    }

    pub(crate) fn field_name(self, position: usize) -> &'s str {
        match self {
            Self::Derived(table, _) => table.fields[position].names.field,
            #[cfg(feature = "reflect")]
            Self::Loaded(_, message) => &message.names[position].name,
        }
    }

    /// The position of the field with this number.
    #[inline]
    pub(crate) fn position(self, number: u32) -> Option<usize> {
        let fields = self.fields();
        let guess = (number as usize).wrapping_sub(1);
        if fields
            .get(guess)
            .is_some_and(|field| field.number == number)
        {
            return Some(guess);
        }
        fields
            .binary_search_by_key(&number, |field| field.number)
            .ok()
    }

    /// The position of the field that takes values with this tag.
    #[inline]
    pub(crate) fn taker(self, tag: u32) -> Option<usize> {
        self.position(tag >> 3)
            .filter(|&position| self.fields()[position].takes(tag & 7))
    }

    /// The names for an error in the field with this number. Zero names only the message.
    #[cold]
    pub(crate) fn error_names(self, number: u32) -> Option<&'static ErrorNames> {
        match self {
            Self::Derived(table, _) if !table.names.message.is_empty() => Some(
                self.position(number)
                    .map_or(&table.names, |at| &table.fields[at].names),
            ),
            _ => None,
        }
    }

    /// The type of a message, group or map field.
    #[inline]
    pub(crate) fn message_of(self, field: &Field) -> Self {
        match (field.link, self) {
            (Link::Message(table), _) => table().into(),
            #[cfg(feature = "reflect")]
            (Link::Loaded(at), Self::Loaded(pool, _)) => {
                Self::Loaded(pool, &pool.messages[at as usize])
            }
            _ => (&NO_MESSAGE).into(),
        }
    }

    /// The type of an enum field.
    pub(crate) fn enum_of(self, field: &Field) -> EnumRef<'s> {
        match (field.link, self) {
            (Link::Enum(table), _) => EnumRef::Derived(table),
            #[cfg(feature = "reflect")]
            (Link::Loaded(at), Self::Loaded(pool, _)) => EnumRef::Loaded(&pool.enums[at as usize]),
            _ => EnumRef::Derived(&NO_ENUM),
        }
    }

    /// Whether `bits` is a value of the field: only a closed enum refuses any.
    #[inline]
    pub(crate) fn admits(self, field: &Field, bits: u64) -> bool {
        field.ty != super::Type::ClosedEnum || self.enum_of(field).name_of(bits as i32).is_some()
    }
}

impl<'s> EnumRef<'s> {
    /// The first name declared for `number`.
    pub(crate) fn name_of(self, number: i32) -> Option<&'s str> {
        match self {
            Self::Derived(table) => table
                .values
                .iter()
                .find(|value| value.1 == number)
                .map(|value| value.0),
            #[cfg(feature = "reflect")]
            Self::Loaded(loaded) => loaded.names.get(&number).map(|name| &**name),
        }
    }
}

/// What only code with a heap asks for.
#[cfg(any(feature = "json", feature = "reflect"))]
#[cfg_attr(not(all(feature = "json", feature = "reflect")), allow(dead_code))]
impl<'s> MessageRef<'s> {
    /// How many slots an index takes.
    pub(crate) fn slots(self) -> usize {
        match self {
            Self::Derived(table, _) => table.slots as usize,
            #[cfg(feature = "reflect")]
            Self::Loaded(_, message) => message.slots as usize,
        }
    }

    pub(crate) fn json_name(self, position: usize) -> &'s str {
        match self {
            Self::Derived(table, _) => table.fields[position].json_name,
            #[cfg(feature = "reflect")]
            Self::Loaded(_, message) => &message.names[position].json_name,
        }
    }
}

#[cfg(any(feature = "json", feature = "reflect"))]
#[cfg_attr(not(all(feature = "json", feature = "reflect")), allow(dead_code))]
impl<'s> EnumRef<'s> {
    pub(crate) fn name(self) -> &'s str {
        match self {
            Self::Derived(table) => table.name,
            #[cfg(feature = "reflect")]
            Self::Loaded(loaded) => &loaded.name,
        }
    }

    pub(crate) fn number_of(self, name: &str) -> Option<i32> {
        match self {
            Self::Derived(table) => table
                .values
                .iter()
                .find(|value| value.0 == name)
                .map(|value| value.1),
            #[cfg(feature = "reflect")]
            Self::Loaded(loaded) => loaded.numbers.get(name).copied(),
        }
    }
}
