//! Enums and their values.

use super::{Block, Parsed, Parser};
use crate::built_in::model::{Body, Kind, Visibility};
use crate::built_in::numbers::{NAME, enum_value, enumeration, file, message};

impl Parser<'_> {
    pub(super) fn enumeration(
        &mut self,
        outer: &mut Block,
        visibility: Option<Visibility>,
    ) -> Parsed {
        let place = self.open(outer.place, &outer.shared_entry(file::ENUM, message::ENUM));
        self.advance();
        let body = Box::new(Body {
            visibility,
            ..Body::default()
        });
        let item = self.declare(Kind::Enum(body), outer.item, place)?;
        let mut block = Block::new(item, place, outer.depth);
        self.body(place, &mut |parser| match parser.text() {
            _ if parser.eat_end(";", None) => Ok(()),
            b"option" => parser.option_statement(&block, enumeration::OPTIONS),
            b"reserved" => parser.reserved(&mut block),
            _ => parser.enum_value(&mut block),
        })
    }

    fn enum_value(&mut self, block: &mut Block) -> Parsed {
        let place = self.open(block.place, &block.entry(enumeration::VALUE));
        let first = self.token();
        let name = self.word("the name of a value")?;
        self.mark(place, &[NAME], first);
        if !self.eat("=") {
            return Err(self.unexpected("`=` and a number", "a value is written as in `NAME = 0;`"));
        }
        let token = self.token();
        let number = self.integer("a number", (i32::MIN.into(), i32::MAX.into()))? as i32;
        self.mark(place, &[enum_value::NUMBER], token);
        let kind = Kind::EnumValue {
            number,
            number_at: token.start,
        };
        let id = self
            .pool
            .add(kind, name, self.file, first.start, Some(block.item));
        self.pool.items[id].written_options =
            self.bracketed_options(place, enum_value::OPTIONS, None)?;
        self.expect_end(";", place)?;
        self.close(place);
        Ok(())
    }
}
