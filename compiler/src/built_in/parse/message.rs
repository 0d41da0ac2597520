//! Messages, oneofs and `extend` blocks.

use std::collections::HashSet;

use super::field::FieldIn;
use super::{Block, Parsed, Parser};
use crate::built_in::model::{Body, Edition, Id, Kind, Literal, MAX_NUMBER, Visibility};
use crate::built_in::numbers::{field, file, message, oneof};

/// How deep messages may nest, as in protoc. Groups and the entries of maps count.
const MAX_DEPTH: usize = 31;

impl Block {
    /// Adds an entry to one of the lists that both files and messages have.
    pub(super) fn shared_entry(&mut self, in_file: u32, in_message: u32) -> [u32; 2] {
        self.entry(if self.depth == 0 { in_file } else { in_message })
    }
}

impl Parser<'_> {
    pub(super) fn visibility(&mut self) -> Parsed<Option<Visibility>> {
        let visibility = match self.text() {
            _ if self.edition < Edition::Of2024 => return Ok(None),
            b"export" => Visibility::Export,
            b"local" => Visibility::Local,
            _ => return Ok(None),
        };
        self.advance();
        if !self.is("message") && !self.is("enum") {
            return Err(self.unexpected(
                "`message` or `enum`",
                "only those can be `export` or `local`",
            ));
        }
        Ok(Some(visibility))
    }

    /// Counts a new message in `outer`, and returns the steps to it.
    pub(super) fn nest(&mut self, outer: &mut Block, at: usize) -> Parsed<[u32; 2]> {
        if outer.depth >= MAX_DEPTH {
            let message = format!("messages are nested more than {MAX_DEPTH} deep");
            return Err(self.stop(at, &message, "declare this one further out"));
        }
        Ok(outer.shared_entry(file::MESSAGE, message::MESSAGE))
    }

    pub(super) fn message(&mut self, outer: &mut Block, visibility: Option<Visibility>) -> Parsed {
        let steps = self.nest(outer, self.token().start)?;
        let place = self.open(outer.place, &steps);
        self.advance();
        let body = Box::new(Body {
            visibility,
            ..Body::default()
        });
        let item = self.declare(Kind::Message(body), outer.item, place)?;
        self.message_body(&mut Block::new(item, place, outer.depth + 1))
    }

    pub(super) fn message_body(&mut self, block: &mut Block) -> Parsed {
        self.body(block.place, &mut |parser| parser.message_statement(block))?;
        let mut is_message_set = false;
        for option in &self.pool.items[block.item].written_options {
            is_message_set |= option.sets("message_set_wire_format")
                && matches!(&option.value, Literal::Word(word) if word == "true");
            if option.sets("map_entry") {
                let fix = "declare a field of the type `map<Key, Value>`";
                self.report
                    .add(option.at(), "`map_entry` is not for schemas to set", fix);
            }
        }
        self.finish_ranges(
            block.item,
            if is_message_set {
                i32::MAX - 1
            } else {
                MAX_NUMBER
            },
        );
        if self.edition == Edition::Proto3 {
            self.add_synthetic_oneofs(block);
        }
        Ok(())
    }

    fn message_statement(&mut self, block: &mut Block) -> Parsed {
        if self.eat_end(";", None) {
            return Ok(());
        }
        let visibility = self.visibility()?;
        match self.text() {
            b"message" => self.message(block, visibility),
            b"enum" => self.enumeration(block, visibility),
            b"extensions" => self.extension_ranges(block),
            b"reserved" => self.reserved(block),
            b"extend" => self.extend(block),
            b"option" => self.option_statement(block, message::OPTIONS),
            b"oneof" => self.oneof(block),
            _ => {
                let place = self.open(block.place, &block.entry(message::FIELD));
                self.field(block, place, FieldIn::Message)
            }
        }
    }

    fn oneof(&mut self, outer: &mut Block) -> Parsed {
        let steps = outer.entry(message::ONEOF);
        let place = self.open(outer.place, &steps);
        self.advance();
        let item = self.declare(Kind::Oneof, outer.item, place)?;
        let mut fields = 0;
        self.body(place, &mut |parser| {
            if parser.is("option") {
                return parser.option_statement(&Block::new(item, place, 0), oneof::OPTIONS);
            }
            fields += 1;
            let place = parser.open(outer.place, &outer.entry(message::FIELD));
            parser.field(outer, place, FieldIn::Oneof(item, steps[1] as usize))
        })?;
        if fields == 0 {
            self.report.add(
                self.pool.items[item].at,
                "this oneof has no field",
                "add one, or remove the oneof",
            );
        }
        Ok(())
    }

    pub(super) fn extend(&mut self, outer: &mut Block) -> Parsed {
        let list = if outer.depth == 0 {
            file::EXTENSION
        } else {
            message::EXTENSION
        };
        let place = self.open(outer.place, &[list]);
        self.advance();
        let first = self.token();
        let extendee = self.message_name()?;
        let (last, before) = (self.previous(), outer.lengths);
        self.body(place, &mut |parser| {
            let place = parser.open(outer.place, &outer.entry(list));
            parser.mark_between(place, &[field::EXTENDEE], first, last);
            parser.field(outer, place, FieldIn::Extend(&extendee))
        })?;
        if outer.lengths == before {
            self.report.add(
                extendee.at,
                "this `extend` has no field",
                "add one, or remove the block",
            );
        }
        Ok(())
    }

    /// Gives each `optional` field of proto3 a oneof of its own, by which older programs see that
    /// it has presence.
    fn add_synthetic_oneofs(&mut self, block: &mut Block) {
        let fields = self.pool.fields(block.item);
        let optional: Vec<Id> = fields
            .filter(|(_, field)| field.is_proto3_optional)
            .map(|(id, _)| id)
            .collect();
        if optional.is_empty() {
            return;
        }
        let mut taken = HashSet::new();
        for (_, child) in self.pool.children(block.item) {
            if matches!(child.kind, Kind::Oneof)
                || child.field().is_some_and(|field| field.extendee.is_none())
            {
                taken.insert(child.name.clone());
            }
        }
        for id in optional {
            let item = &mut self.pool.items[id];
            let mut name = format!("_{}", item.name.strip_prefix('_').unwrap_or(&item.name));
            while !taken.insert(name.clone()) {
                name.insert(0, 'X');
            }
            if let Kind::Field(field) = &mut item.kind {
                field.oneof_index = Some(block.entry(message::ONEOF)[1] as usize);
            }
            let at = item.at;
            self.pool
                .add(Kind::Oneof, name, self.file, at, Some(block.item));
        }
    }
}
