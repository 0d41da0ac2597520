//! `reserved` and `extensions`.

use super::{Block, Parsed, Parser};
use crate::built_in::locations::Place;
use crate::built_in::model::{Body, Id, Kind, Range, Text};
use crate::built_in::numbers::{enumeration, message, range};
use crate::built_in::tokens::TokenKind;

/// Stands for `max` in a message until its options, which may come last, say what that is.
const MAX: i32 = i32::MAX;

impl Parser<'_> {
    pub(super) fn reserved(&mut self, block: &mut Block) -> Parsed {
        let in_enum = !self.pool.items[block.item].is_message();
        let keyword = self.advance();
        let kind = self.token().kind;
        let has_names = matches!(kind, TokenKind::Word | TokenKind::String);
        let list = match (in_enum, has_names) {
            (false, false) => message::RESERVED,
            (false, true) => message::RESERVED_NAME,
            (true, false) => enumeration::RESERVED,
            (true, true) => enumeration::RESERVED_NAME,
        };
        let at = self.token().start;
        match (kind, self.edition.has_features()) {
            (TokenKind::String, true) => {
                _ = self.report.add(
                    at,
                    "editions reserve names without quotes",
                    "remove the quotes",
                )
            }
            (TokenKind::Word, false) => {
                _ = self.report.add(
                    at,
                    "proto2 and proto3 reserve names as strings",
                    "put the name in quotes",
                )
            }
            _ => {}
        }
        let statement = self.locations.open(Some(block.place), &[list], keyword);
        let mut added = Body::default();
        loop {
            let (place, at) = (
                self.open(block.place, &block.entry(list)),
                self.token().start,
            );
            let is_name = matches!(self.token().kind, TokenKind::Word | TokenKind::String);
            match kind {
                _ if is_name != has_names && self.token().kind != TokenKind::Symbol => {
                    let expected = if has_names { "a name" } else { "a number" };
                    return Err(self
                        .unexpected(expected, "reserve numbers and names in separate statements"));
                }
                TokenKind::String => added.reserved_names.push(self.string("a name")?),
                TokenKind::Word => added.reserved_names.push(Text {
                    bytes: self.word("a name")?.into_bytes(),
                    at,
                }),
                _ => added.reserved.push(self.range(place, in_enum)?),
            }
            self.close(place);
            if !self.eat(",") {
                break;
            }
        }
        if let Kind::Message(body) | Kind::Enum(body) = &mut self.pool.items[block.item].kind {
            body.reserved.append(&mut added.reserved);
            body.reserved_names.append(&mut added.reserved_names);
        }
        self.expect_end(";", statement)?;
        self.close(statement);
        Ok(())
    }

    pub(super) fn extension_ranges(&mut self, block: &mut Block) -> Parsed {
        let statement = self.open(block.place, &[message::EXTENSION_RANGE]);
        self.advance();
        let mut ranges = Vec::new();
        while ranges.is_empty() || self.eat(",") {
            let place = self.open(block.place, &block.entry(message::EXTENSION_RANGE));
            let range = self.range(place, false)?;
            self.close(place);
            let kind = Kind::ExtensionRange(range);
            ranges.push((
                self.pool
                    .add(kind, String::new(), self.file, range.at, Some(block.item)),
                place,
            ));
        }
        // The options belong to each of the ranges, so they are read once for each.
        let options_start = self.next;
        for (id, place) in ranges {
            self.next = options_start;
            self.pool.items[id].written_options =
                self.bracketed_options(place, range::OPTIONS, None)?;
        }
        self.expect_end(";", statement)?;
        self.close(statement);
        Ok(())
    }

    fn range(&mut self, place: Place, in_enum: bool) -> Parsed<Range> {
        let bounds = match in_enum {
            true => (i32::MIN.into(), i32::MAX.into()),
            false => (1, (MAX - 1).into()),
        };
        let start = self.token();
        let first = self.integer("a number", bounds)? as i32;
        self.mark(place, &[range::START], start);
        if !self.eat("to") {
            self.mark_between(place, &[range::END], start, start);
            return Ok(Range {
                first,
                last: first,
                at: start.start,
            });
        }
        let end = self.token();
        let last = if self.eat("max") {
            MAX
        } else {
            self.integer("a number or `max`", bounds)? as i32
        };
        self.mark(place, &[range::END], end);
        Ok(Range {
            first,
            last,
            at: start.start,
        })
    }

    /// Makes `max` mean `highest` in the ranges of `message`, and lists its extension ranges.
    pub(super) fn finish_ranges(&mut self, message: Id, highest: i32) {
        let settle = |range: &mut Range| {
            if range.last == MAX {
                range.last = highest;
            }
        };
        let mut ranges = Vec::new();
        for child in self.pool.items[message].children.clone() {
            if let Kind::ExtensionRange(range) = &mut self.pool.items[child].kind {
                settle(range);
                ranges.push((*range, child));
            }
        }
        Range::sort(&mut ranges);
        if let Kind::Message(body) = &mut self.pool.items[message].kind {
            body.reserved.iter_mut().for_each(settle);
            body.extension_ranges = ranges;
        }
    }
}
