//! The files of a schema, and what they declare in which order.

use core::ops::Range;
use core::{fmt, ptr};

use super::{EnumType, Field, MessageType, Schema, Service};

/// One `.proto` file of a [`Schema`]. It lists what it declares in the order of the source, each
/// list after a logarithmic search. Two are equal if they are the same file of the same schema.
///
/// ```
#[doc = include_str!("example.md")]
/// let file = schema.files().next().unwrap();
/// assert_eq!((file.name(), file.package()), ("user.proto", ""));
/// assert_eq!(Vec::from_iter(file.messages()), [user_type]);
/// assert_eq!(file.enums().next(), schema.enum_type("Role"));
/// assert_eq!(user_type.file(), Some(file));
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct File<'s> {
    pub(super) schema: &'s Schema,
    pub(super) id: usize,
}

impl Schema {
    /// The files in the order of the set.
    pub fn files(&self) -> impl ExactSizeIterator<Item = File<'_>> + Clone {
        (0..self.model.files.len()).map(|id| File { schema: self, id })
    }

    /// The file that is imported by this name, by a linear search.
    pub fn file(&self, name: &str) -> Option<File<'_>> {
        self.files().find(|file| file.name() == name)
    }
}

impl<'s> File<'s> {
    /// The name by which it is imported, such as `shop/order.proto`.
    pub fn name(self) -> &'s str {
        &self.schema.model.files[self.id].name
    }

    /// Its package, which may be empty.
    pub fn package(self) -> &'s str {
        &self.schema.model.files[self.id].package
    }

    /// The names of the files that it imports, which the set need not hold.
    pub fn imports(self) -> impl ExactSizeIterator<Item = &'s str> + Clone {
        (self.schema.model.files[self.id].imports.iter()).map(|name| &**name)
    }

    /// Its messages, without the nested ones.
    pub fn messages(self) -> impl Iterator<Item = MessageType<'s>> + Clone {
        self.messages_in(None)
    }

    /// Its enums, without the nested ones.
    pub fn enums(self) -> impl Iterator<Item = EnumType<'s>> + Clone {
        self.enums_in(None)
    }

    /// Its extensions, as fields of the messages that they extend. Those that are declared inside
    /// messages come first.
    pub fn extensions(self) -> impl Iterator<Item = Field<'s>> + Clone {
        let all = &self.schema.model.extensions;
        all[self.part_of(all, |extension| extension.file)]
            .iter()
            .filter_map(move |extension| {
                (self.schema.at(extension.extendee)).field(&extension.field.json_name)
            })
    }

    /// Its services.
    pub fn services(self) -> impl ExactSizeIterator<Item = Service<'s>> + Clone {
        let schema = self.schema;
        (self.part_of(&schema.model.services, |service| service.file))
            .map(move |id| Service { schema, id })
    }

    /// Where its own declarations lie among `all`, which are in the order of their files.
    fn part_of<T>(self, all: &[T], file: fn(&T) -> usize) -> Range<usize> {
        all.partition_point(|one| file(one) < self.id)
            ..all.partition_point(|one| file(one) <= self.id)
    }

    fn messages_in(self, parent: Option<usize>) -> impl Iterator<Item = MessageType<'s>> + Clone {
        let all = &self.schema.model.messages;
        // A message is followed by all that lies inside it.
        let own = self.part_of(all, |message| message.file);
        (parent.map_or(own.start, |id| id + 1)..own.end)
            .take_while(move |&id| all[id].parent >= parent)
            .filter(move |&id| all[id].parent == parent && !all[id].map_entry)
            .map(move |id| self.schema.at(id))
    }

    fn enums_in(self, parent: Option<usize>) -> impl Iterator<Item = EnumType<'s>> + Clone {
        let all = &self.schema.model.enums;
        (self.part_of(all, |enumeration| enumeration.file))
            .filter(move |&id| all[id].parent == parent)
            .map(move |id| self.schema.enum_at(id))
    }
}

impl<'s> MessageType<'s> {
    /// The file that declares it, unless it is a derived type.
    pub fn file(self) -> Option<File<'s>> {
        let (schema, id) = (self.schema, self.schema.model.messages[self.id()?].file);
        Some(File { schema, id })
    }

    /// Its own fields in the order of the source, without extensions. Those of a derived type come
    /// in number order.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// let names = user_type.declared_fields().map(|field| field.name());
    /// assert!(names.eq(["id", "tags", "role", "scores"]));
    /// // The entry of the map `scores` does not count.
    /// assert_eq!(user_type.nested_messages().count(), 0);
    /// # Ok::<(), wireview::reflect::Error>(())
    /// ```
    pub fn declared_fields(self) -> impl Iterator<Item = Field<'s>> + Clone {
        let loaded = self.id().map(|id| &self.schema.model.messages[id].fields);
        let len = loaded.map_or(self.table.fields.len(), |fields| fields.len());
        (0..len).filter_map(move |nth| {
            self.field_by_number(
                loaded.map_or(self.table.fields[nth].number, |fields| fields[nth].number),
            )
        })
    }

    /// The messages that are declared in its body, in their order, without the entries of maps.
    pub fn nested_messages(self) -> impl Iterator<Item = MessageType<'s>> + Clone {
        (self.file().into_iter()).flat_map(move |file| file.messages_in(self.id()))
    }

    /// The enums that are declared in its body, in their order. It searches those of its file.
    pub fn nested_enums(self) -> impl Iterator<Item = EnumType<'s>> + Clone {
        (self.file().into_iter()).flat_map(move |file| file.enums_in(self.id()))
    }
}

impl PartialEq for File<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.schema, other.schema) && self.id == other.id
    }
}

impl Eq for File<'_> {}

impl fmt::Debug for File<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
