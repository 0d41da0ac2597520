//! Maps and groups: fields that also declare a message.

use wireview::reflect::__internal::descriptor::json_name;

use super::field::FieldIn;
use super::{Block, Parsed, Parser};
use crate::built_in::locations::Place;
use crate::built_in::model::{Body, Edition, Field, Id, Kind, Label, Type};
use crate::built_in::numbers::{NAME, field};
use crate::built_in::tokens::Token;

/// The name of the message that holds one entry of the map `field`.
pub fn entry_name(field: &str) -> String {
    json_name(&format!("_{field}")) + "Entry"
}

impl Parser<'_> {
    /// Reads `map<K, V>` if it comes next, and returns the fields of its entry.
    pub(super) fn map_types(
        &mut self,
        label: Option<Label>,
        within: FieldIn<'_>,
    ) -> Parsed<Option<[Field; 2]>> {
        if !self.is("map") || self.text_ahead(1) != b"<" {
            return Ok(None);
        }
        let at = self.advance().start;
        let wrap = "wrap the map in a message";
        match (within, label) {
            (FieldIn::Oneof(..), _) => {
                return Err(self.stop(at, "a oneof cannot hold a map", wrap));
            }
            (FieldIn::Extend(_), _) => {
                return Err(self.stop(at, "an extension cannot be a map", wrap));
            }
            (_, Some(_)) => {
                _ = self
                    .report
                    .add(at, "a map has no label", "remove the label")
            }
            _ => {}
        }
        self.advance();
        let key = self.field_type()?;
        self.expect(",")?;
        let value = self.field_type()?;
        if self.is("<") || value.type_name.name == "repeated" && !self.is(">") {
            return Err(self.stop(
                value.type_name.at,
                "a map cannot hold a map or a list",
                "wrap that in a message",
            ));
        }
        self.expect(">")?;
        if key.ty == Type::Group || value.ty == Type::Group {
            return Err(self.stop(at, "a map cannot hold a group", "use a message"));
        }
        Ok(Some([key, value]))
    }

    pub(super) fn map_entry(&mut self, block: &mut Block, map: Id, fields: [Field; 2]) -> Parsed {
        let item = &self.pool.items[map];
        let (name, at, mut features) = (
            entry_name(&item.name),
            item.at,
            item.written_options.clone(),
        );
        // The key and the value have the features of the map.
        features.retain(|option| option.sets("features"));
        features.iter_mut().for_each(|option| option.places = None);
        self.nest(block, at)?;
        let body = Box::new(Body {
            is_map_entry: true,
            ..Body::default()
        });
        let entry = self.declare_type_of(map, body, name);
        for (mut field, (name, number)) in fields.into_iter().zip([("key", 1), ("value", 2)]) {
            field.number = number;
            let id = self.pool.add(
                Kind::Field(Box::new(field)),
                name.into(),
                self.file,
                at,
                Some(entry),
            );
            self.pool.items[id].written_options.clone_from(&features);
        }
        Ok(())
    }

    pub(super) fn group(
        &mut self,
        outer: &mut Block,
        (id, field_place): (Id, Place),
        name: String,
        tokens: [Token; 3],
    ) -> Parsed {
        let [first, keyword, name_token] = tokens;
        if self.edition.has_features() {
            let fix = "declare a message, and a field of it with `[features.message_encoding = DELIMITED]`";
            self.report
                .add(keyword.start, "editions have no `group`", fix);
        } else if self.edition == Edition::Proto3 {
            self.report.add(
                keyword.start,
                "proto3 has no groups",
                "declare a message, and a field of it",
            );
        }
        if !name.starts_with(|c: char| c.is_ascii_uppercase()) {
            let message = "the name of a group starts with a capital letter";
            self.report
                .add(name_token.start, message, "write it in TitleCase");
        }
        let steps = self.nest(outer, first.start)?;
        let place = self.locations.open(Some(outer.place), &steps, first);
        self.mark_between(place, &[NAME], name_token, name_token);
        self.mark_between(field_place, &[field::TYPE_NAME], name_token, name_token);
        let group = self.declare_type_of(id, Box::default(), name);
        self.message_body(&mut Block::new(group, place, outer.depth + 1))
    }

    /// Adds a message beside the field `id`, and makes it the field's type.
    fn declare_type_of(&mut self, id: Id, body: Box<Body>, name: String) -> Id {
        let (at, parent) = (self.pool.items[id].at, self.pool.items[id].parent);
        let message = self
            .pool
            .add(Kind::Message(body), name, self.file, at, Some(parent));
        if let Kind::Field(field) = &mut self.pool.items[id].kind {
            field.type_name.target = Some(message);
        }
        message
    }
}
