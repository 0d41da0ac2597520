//! Fields and extensions.

use super::{Block, Parsed, Parser};
use crate::built_in::literal;
use crate::built_in::locations::Place;
use crate::built_in::model::{Edition, Field, Id, Kind, Label, MAX_NUMBER, Reference, Type};
use crate::built_in::numbers::{NAME, field};
use crate::built_in::tokens::TokenKind;

/// The names of the integer types in the unstable edition, and in all others.
const UNSTABLE_INTEGERS: [(&str, &str); 10] = [
    ("int32", "sfixed32"),
    ("int64", "sfixed64"),
    ("uint32", "fixed32"),
    ("uint64", "fixed64"),
    ("varint32", "int32"),
    ("varint64", "int64"),
    ("uvarint32", "uint32"),
    ("uvarint64", "uint64"),
    ("zigzag32", "sint32"),
    ("zigzag64", "sint64"),
];

#[derive(Clone, Copy)]
pub enum FieldIn<'a> {
    Message,
    /// A oneof, and its position in the message.
    Oneof(Id, usize),
    Extend(&'a Reference),
}

impl Parser<'_> {
    pub(super) fn field(&mut self, block: &mut Block, place: Place, within: FieldIn<'_>) -> Parsed {
        let first = self.token();
        let label = self.label(place, within);
        let type_start = self.token();
        let entry = self.map_types(label, within)?;
        let mut field = match entry {
            Some(_) => Field::new(
                Type::Message,
                Reference {
                    at: type_start.start,
                    ..Reference::default()
                },
            ),
            None => self.field_type()?,
        };
        let is_named = matches!(field.ty, Type::Unresolved | Type::Message);
        self.mark(
            place,
            &[if is_named {
                field::TYPE_NAME
            } else {
                field::TYPE
            }],
            type_start,
        );
        field.label = if entry.is_some() {
            Label::Repeated
        } else {
            label.unwrap_or(Label::Optional)
        };
        field.is_proto3_optional =
            label == Some(Label::Optional) && self.edition == Edition::Proto3;
        match within {
            FieldIn::Message => {}
            FieldIn::Oneof(oneof, index) => {
                (field.oneof, field.oneof_index) = (Some(oneof), Some(index))
            }
            FieldIn::Extend(extendee) => field.extendee = Some(extendee.clone()),
        }

        let name_token = self.token();
        let name = self.word("the name of a field")?;
        self.mark(place, &[NAME], name_token);
        if !self.eat("=") {
            let fix = match &*field.type_name.name {
                "export" | "local" => "`export` and `local` need edition 2024",
                _ => "a field is written as in `repeated string name = 1;`",
            };
            return Err(self.unexpected("`=` and a field number", fix));
        }
        let number = self.token();
        field.number = self.field_number()?;
        field.number_at = number.start;
        self.mark(place, &[field::NUMBER], number);
        let options = self.bracketed_options(place, field::OPTIONS, Some(&mut field))?;
        if self.edition == Edition::Proto2
            && label.is_none()
            && entry.is_none()
            && field.oneof.is_none()
        {
            let fix = r#"write `optional`, `repeated` or `required`, or start the file with `syntax = "proto3";`"#;
            self.report
                .add(first.start, "a field of proto2 needs a label", fix);
        }

        let is_group = field.ty == Type::Group;
        let own_name = if is_group {
            name.to_ascii_lowercase()
        } else {
            name.clone()
        };
        let kind = Kind::Field(Box::new(field));
        let id = self.pool.add(
            kind,
            own_name,
            self.file,
            name_token.start,
            Some(block.item),
        );
        self.pool.items[id].written_options = options;
        if is_group {
            self.group(block, (id, place), name, [first, type_start, name_token])?;
        } else {
            if let Some(entry) = entry {
                self.map_entry(block, id, entry)?;
            }
            self.expect_end(";", place)?;
        }
        self.close(place);
        Ok(())
    }

    /// Whether the number is in range is known only with the message that an extension is for.
    fn field_number(&mut self) -> Parsed<i32> {
        let number =
            (self.token().kind == TokenKind::Integer).then(|| literal::integer(self.text()));
        let Some(number) = number
            .flatten()
            .and_then(|number| i32::try_from(number).ok())
        else {
            return Err(self.unexpected(
                "a field number",
                &format!("write a number from 1 to {MAX_NUMBER}"),
            ));
        };
        self.advance();
        Ok(number)
    }

    fn label(&mut self, place: Place, within: FieldIn<'_>) -> Option<Label> {
        let label = match self.text() {
            b"optional" => Label::Optional,
            b"required" => Label::Required,
            b"repeated" => Label::Repeated,
            _ => return None,
        };
        let token = self.advance();
        self.mark(place, &[field::LABEL], token);
        let (message, fix) = match (label, within) {
            (Label::Repeated, FieldIn::Oneof(..)) => (
                "a member of a oneof cannot be repeated",
                "wrap the list in a message",
            ),
            (_, FieldIn::Oneof(..)) => ("a member of a oneof has no label", "remove the label"),
            (Label::Optional, _) if self.edition.has_features() => (
                "editions have no label `optional`",
                "remove it: fields have presence by default",
            ),
            (Label::Required, FieldIn::Extend(_)) => {
                ("an extension cannot be required", "make it optional")
            }
            (Label::Required, _) if self.edition.has_features() => (
                "editions have no label `required`",
                "set `[features.field_presence = LEGACY_REQUIRED]`",
            ),
            (Label::Required, _) if self.edition == Edition::Proto3 => {
                ("proto3 has no required fields", "remove the label")
            }
            _ => return Some(label),
        };
        self.report.add(token.start, message, fix);
        None
    }

    /// Reads a type, and returns a field of it.
    pub(super) fn field_type(&mut self) -> Parsed<Field> {
        if self.edition == Edition::Unstable {
            if let Some(field) = self.unstable_integer() {
                return Ok(field);
            }
        }
        match Type::of_keyword(self.text()) {
            Some(ty) => {
                let at = self.token().start;
                Ok(Field::new(
                    ty,
                    Reference {
                        name: self.word("a type")?,
                        at,
                        target: None,
                    },
                ))
            }
            None if self.is(";") => Err(self.unexpected("a type", "remove this `;`")),
            None => Ok(Field::new(Type::Unresolved, self.reference("a type")?)),
        }
    }

    /// Reads an integer type by the name that the unstable edition has for it.
    fn unstable_integer(&mut self) -> Option<Field> {
        let at = self.token().start;
        let found = UNSTABLE_INTEGERS.iter().find(|(new, _)| self.is(new));
        let (new, old) =
            found.or_else(|| UNSTABLE_INTEGERS.iter().find(|(_, old)| self.is(old)))?;
        if found.is_none() {
            self.report.add(
                at,
                &format!("this edition has no `{old}`"),
                &format!("write `{new}`"),
            );
        }
        self.advance();
        Some(Field::new(
            Type::of_keyword(old.as_bytes())?,
            Reference {
                name: (*old).into(),
                at,
                target: None,
            },
        ))
    }
}
