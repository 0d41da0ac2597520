//! Writes the descriptor of a file that has no mistakes. Fields go in the order of their numbers,
//! so the bytes are those of protoc.

use wireview::reflect::__internal::descriptor::json_name;

use super::model::{Body, Edition, Field, File, Id, ImportKind, Item, Kind, Pool, Range};
use super::numbers::{
    NAME, enum_value, enumeration, field, file, message, method, oneof, range, service,
};
use super::options;
use super::wire::Writer;

/// Adds `source` to the `FileDescriptorSet` in `out`.
pub fn file(pool: &Pool, source: &File, out: &mut Writer) {
    let start = out.open(1);
    Descriptor { pool, out }.file(source);
    out.close(start);
}

struct Descriptor<'a> {
    pool: &'a Pool,
    out: &'a mut Writer,
}

fn is_field(item: &Item) -> bool {
    item.field().is_some_and(|field| field.extendee.is_none())
}

fn is_extension(item: &Item) -> bool {
    item.field().is_some_and(|field| field.extendee.is_some())
}

fn is_enum(item: &Item) -> bool {
    matches!(item.kind, Kind::Enum(_))
}

impl Descriptor<'_> {
    fn file(&mut self, source: &File) {
        let root = &self.pool.items[source.root()];
        self.out.string(NAME, &source.name);
        if !root.name.is_empty() {
            self.out.string(file::PACKAGE, &root.name);
        }
        let (ordinary, for_options) = source.imports.split_at(
            source
                .imports
                .partition_point(|import| import.kind != ImportKind::Option),
        );
        ordinary
            .iter()
            .for_each(|import| self.out.string(file::IMPORT, &import.name));
        self.children(root, file::MESSAGE, Item::is_message);
        self.children(root, file::ENUM, is_enum);
        self.children(root, file::SERVICE, |item| {
            matches!(item.kind, Kind::Service)
        });
        self.children(root, file::EXTENSION, is_extension);
        self.options(root, file::OPTIONS);
        // The lines of a built-in file would mean nothing to anyone.
        if source.path.is_some() {
            let start = self.out.open(file::LOCATIONS);
            source.locations.write(self.out);
            self.out.close(start);
        }
        for (number, kind) in [
            (file::PUBLIC_IMPORT, ImportKind::Public),
            (file::WEAK_IMPORT, ImportKind::Weak),
        ] {
            for (position, _) in ordinary
                .iter()
                .enumerate()
                .filter(|(_, import)| import.kind == kind)
            {
                self.out.int(number, position as i32);
            }
        }
        match source.edition {
            Edition::Proto2 => {}
            Edition::Proto3 => self.out.string(file::SYNTAX, "proto3"),
            edition => {
                self.out.string(file::SYNTAX, "editions");
                self.out.int(file::EDITION, edition as i32);
            }
        }
        for_options
            .iter()
            .for_each(|import| self.out.string(file::OPTION_IMPORT, &import.name));
    }

    /// Writes the children that are `wanted` as the list `number`.
    fn children(&mut self, parent: &Item, number: u32, wanted: fn(&Item) -> bool) {
        for &id in &parent.children {
            let item = &self.pool.items[id];
            if wanted(item) {
                let start = self.out.open(number);
                self.item(item);
                self.out.close(start);
            }
        }
    }

    fn item(&mut self, item: &Item) {
        if !item.name.is_empty() {
            self.out.string(NAME, &item.name);
        }
        match &item.kind {
            Kind::Message(body) => self.message(item, body),
            Kind::Field(field) => self.field(item, field),
            Kind::Oneof => self.options(item, oneof::OPTIONS),
            Kind::ExtensionRange(numbers) => {
                self.range(*numbers, 1);
                self.options(item, range::OPTIONS);
            }
            Kind::Enum(body) => {
                self.children(item, enumeration::VALUE, |_| true);
                self.options(item, enumeration::OPTIONS);
                self.body(
                    body,
                    [
                        enumeration::RESERVED,
                        enumeration::RESERVED_NAME,
                        enumeration::VISIBILITY,
                    ],
                    0,
                );
            }
            Kind::EnumValue { number, .. } => {
                self.out.int(enum_value::NUMBER, *number);
                self.options(item, enum_value::OPTIONS);
            }
            Kind::Service => {
                self.children(item, service::METHOD, |_| true);
                self.options(item, service::OPTIONS);
            }
            Kind::Method(rpc) => {
                (0..2).for_each(|side| self.type_name(method::TYPES[side], rpc.types[side].target));
                self.options(item, method::OPTIONS);
                if rpc.has_body && item.written_options.is_empty() {
                    self.out.bytes(method::OPTIONS, &[]);
                }
                (0..2)
                    .filter(|&side| rpc.streams[side])
                    .for_each(|side| self.out.int(method::STREAMS[side], 1));
            }
            Kind::Package | Kind::File => {}
        }
    }

    fn message(&mut self, item: &Item, body: &Body) {
        const MAP_ENTRY: u32 = 7;
        self.children(item, message::FIELD, is_field);
        self.children(item, message::MESSAGE, Item::is_message);
        self.children(item, message::ENUM, is_enum);
        self.children(item, message::EXTENSION_RANGE, |item| {
            matches!(item.kind, Kind::ExtensionRange(_))
        });
        self.children(item, message::EXTENSION, is_extension);
        self.options(item, message::OPTIONS);
        if body.is_map_entry {
            let start = self.out.open(message::OPTIONS);
            self.out.int(MAP_ENTRY, 1);
            self.out.close(start);
        }
        self.children(item, message::ONEOF, |item| {
            matches!(item.kind, Kind::Oneof)
        });
        self.body(
            body,
            [
                message::RESERVED,
                message::RESERVED_NAME,
                message::VISIBILITY,
            ],
            1,
        );
    }

    fn body(&mut self, body: &Body, [ranges, names, visibility]: [u32; 3], past_end: i32) {
        for &range in &body.reserved {
            let start = self.out.open(ranges);
            self.range(range, past_end);
            self.out.close(start);
        }
        body.reserved_names
            .iter()
            .for_each(|name| self.out.bytes(names, &name.bytes));
        if let Some(keyword) = body.visibility {
            self.out.int(visibility, keyword as i32);
        }
    }

    /// The ranges of a message end one past their last number, and those of an enum at it.
    fn range(&mut self, numbers: Range, past_end: i32) {
        self.out.int(range::START, numbers.first);
        self.out.int(range::END, numbers.last + past_end);
    }

    fn field(&mut self, item: &Item, source: &Field) {
        self.type_name(
            field::EXTENDEE,
            source
                .extendee
                .as_ref()
                .and_then(|extendee| extendee.target),
        );
        self.out.int(field::NUMBER, source.number);
        self.out.int(field::LABEL, source.label as i32);
        self.out.int(field::TYPE, source.ty as i32);
        self.type_name(field::TYPE_NAME, source.type_name.target);
        if let Some(default) = &source.default {
            self.out.bytes(field::DEFAULT, &default.bytes);
        }
        self.options(item, field::OPTIONS);
        if let Some(index) = source.oneof_index {
            self.out.int(field::ONEOF_INDEX, index as i32);
        }
        match &source.json_name {
            Some(name) => self.out.bytes(field::JSON_NAME, &name.bytes),
            None => self.out.string(field::JSON_NAME, &json_name(&item.name)),
        }
        if source.is_proto3_optional {
            self.out.int(field::PROTO3_OPTIONAL, 1);
        }
    }

    fn type_name(&mut self, number: u32, target: Option<Id>) {
        if let Some(target) = target {
            let start = self.out.open(number);
            self.out.0.push(b'.');
            self.out
                .0
                .extend_from_slice(self.pool.full_name(target).as_bytes());
            self.out.close(start);
        }
    }

    fn options(&mut self, item: &Item, number: u32) {
        if options::is_kept(self.pool, &item.options) {
            let start = self.out.open(number);
            options::write(self.pool, &item.options, true, self.out);
            self.out.close(start);
        }
    }
}
