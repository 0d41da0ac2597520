//! What the stages share: every declaration of every file, in one list.

mod exports;
mod features;
mod field;
mod file;
mod item;
mod values;

use std::collections::HashMap;

pub use exports::Passed;
pub use features::{Feature, Features};
pub use field::{Field, Label, Type};
pub use file::{Edition, File, FileId, Import, ImportKind};
pub use item::{Body, Item, Kind, Method, Range, Visibility};
pub use values::{Literal, NamePart, Reference, Setting, Text, Value, Values, WrittenOption};

/// A position in [`Pool::items`].
pub type Id = usize;

/// The highest number of a field.
pub const MAX_NUMBER: i32 = (1 << 29) - 1;

/// The field numbers that protobuf keeps for itself.
pub const SET_ASIDE: std::ops::RangeInclusive<i32> = 19_000..=19_999;

/// The files and their declarations.
#[derive(Default)]
pub struct Pool {
    pub files: Vec<File>,
    /// The items of one file are adjacent, and each comes after its parent.
    pub items: Vec<Item>,
    /// The field or extension that first took each number of each message.
    pub numbers: HashMap<(Id, i32), Id>,
    pub exports: exports::Exports,
}

impl Pool {
    /// Adds an item. One that has no `parent` becomes its own.
    pub fn add(
        &mut self,
        kind: Kind,
        name: String,
        file: FileId,
        at: usize,
        parent: Option<Id>,
    ) -> Id {
        let id = self.items.len();
        if let Some(parent) = parent {
            self.items[parent].children.push(id);
        }
        self.items.push(Item {
            kind,
            name,
            file,
            at,
            parent: parent.unwrap_or(id),
            children: Vec::new(),
            scope: id,
            members: HashMap::new(),
            written_options: Vec::new(),
            options: Values::default(),
            features: parent.map_or(Features::default(), |parent| self.items[parent].features),
        });
        id
    }

    /// The name with those of its scopes, and no dot in front.
    pub fn full_name(&self, mut id: Id) -> String {
        let mut parts = Vec::new();
        while self.items[id].scope != id {
            parts.push(self.items[id].name.as_str());
            id = self.items[id].scope;
        }
        parts.reverse();
        parts.join(".")
    }

    pub fn children(&self, id: Id) -> impl Iterator<Item = (Id, &Item)> {
        self.items[id]
            .children
            .iter()
            .map(|&child| (child, &self.items[child]))
    }

    /// The fields of a message, without the extensions that are written in it.
    pub fn fields(&self, message: Id) -> impl Iterator<Item = (Id, &Field)> {
        let fields = self
            .children(message)
            .filter_map(|(id, item)| Some((id, item.field()?)));
        fields.filter(|(_, field)| field.extendee.is_none())
    }

    /// The values of an enum, with their numbers.
    pub fn enum_values(&self, enumeration: Id) -> impl Iterator<Item = (&Item, i32)> {
        self.children(enumeration)
            .filter_map(|(_, item)| Some((item, item.enum_number()?)))
    }

    /// The number of the value of `enumeration` that is called `name`.
    pub fn enum_number(&self, enumeration: Id, name: &str) -> Option<i32> {
        let value = &self.items[*self.items[self.items[enumeration].scope]
            .members
            .get(name)?];
        value.enum_number().filter(|_| value.parent == enumeration)
    }

    /// The message whose numbers the field or extension `id` uses.
    pub fn owner(&self, id: Id) -> Option<Id> {
        match &self.items[id].field()?.extendee {
            Some(extendee) => extendee.target,
            None => Some(self.items[id].parent),
        }
    }

    /// The extension range, if any, that holds the number of the extension `id`.
    pub fn range_of(&self, id: Id) -> Option<Id> {
        let ranges = &self.items[self.owner(id)?].body()?.extension_ranges;
        Range::find(ranges, self.items[id].field()?.number).map(|(_, range)| range)
    }

    /// The item that the words of `path` lead to from `scope`, whether or not it is imported.
    pub fn member(&self, scope: Id, path: &str) -> Option<Id> {
        path.split('.').try_fold(scope, |scope, name| {
            self.items[scope].members.get(name).copied()
        })
    }

    /// The outermost package around `id`.
    pub fn top(&self, mut id: Id) -> Id {
        while self.items[id].scope != id {
            id = self.items[id].scope;
        }
        id
    }

    pub fn edition(&self, id: Id) -> Edition {
        self.files[self.items[id].file].edition
    }
}
