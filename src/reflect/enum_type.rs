//! The enum types of a schema.

use alloc::borrow::Cow;
use core::{fmt, ptr};

use super::Schema;
use super::schema::position_in;
use crate::descriptor::TypeId;
use crate::schema::EnumTable;

impl Schema {
    /// The enum with this full name, by a logarithmic search.
    pub fn enum_type(&self, full_name: &str) -> Option<EnumType<'_>> {
        match *self.model.types.get(full_name)? {
            TypeId::Enum(id) => Some(self.enum_at(id)),
            TypeId::Message(_) => None,
        }
    }

    pub(super) fn enum_at(&self, id: usize) -> EnumType<'_> {
        EnumType {
            schema: self,
            table: &self.registry().enums[id],
        }
    }
}

/// An enum type of a [`Schema`], from [`Kind::Enum`](super::Kind::Enum). Its searches are
/// logarithmic. Two are equal if they are the same type of the same schema.
///
/// ```
#[doc = include_str!("example.md")]
/// let Kind::Enum(role) = user_type.field("role").unwrap().kind() else { unreachable!() };
/// assert_eq!(role.value_name(1), Some("ADMIN"));
/// assert_eq!(role.value_number("GUEST"), Some(0));
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct EnumType<'s> {
    pub(super) schema: &'s Schema,
    pub(super) table: &'s EnumTable<'s>,
}

impl<'s> EnumType<'s> {
    /// The full name, such as `shop.Status`.
    pub fn name(self) -> &'s str {
        self.table.name
    }

    /// Whether a number that it does not declare is an unknown field, as in proto2. For a derived enum
    /// that depends on the field, so this is false.
    pub fn is_closed(self) -> bool {
        self.id()
            .is_some_and(|id| self.schema.model.enums[id].closed)
    }

    /// The first name declared for `number`.
    pub fn value_name(self, number: i32) -> Option<&'s str> {
        self.table.name_of(number)
    }

    /// The number of the value with this name or alias.
    pub fn value_number(self, name: &str) -> Option<i32> {
        self.table.number_of(name)
    }

    /// Each declared number in ascending order, with its first name.
    pub fn values(self) -> impl ExactSizeIterator<Item = (i32, &'s str)> + Clone {
        let mut order = Cow::Borrowed(self.table.by_number);
        // A derived enum has no order of its own.
        if order.is_empty() {
            order = self.table.number_order().into();
        }
        (0..order.len()).map(move |nth| {
            let (name, number) = self.table.values[order[nth] as usize];
            (number, name)
        })
    }

    /// Each value in the order of the source, aliases included.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// let role = schema.enum_type("Role").unwrap();
    /// assert!(role.declared_values().eq([(0, "GUEST"), (1, "ADMIN")]));
    /// # Ok::<(), wireview::reflect::Error>(())
    /// ```
    pub fn declared_values(self) -> impl ExactSizeIterator<Item = (i32, &'s str)> + Clone {
        (self.table.values.iter()).map(|&(name, number)| (number, name))
    }

    /// Its index in the model, unless it is a derived type.
    pub(super) fn id(self) -> Option<usize> {
        position_in(self.schema.registry().enums, self.table)
    }
}

impl PartialEq for EnumType<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.table, other.table)
    }
}

impl Eq for EnumType<'_> {}

impl fmt::Debug for EnumType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
