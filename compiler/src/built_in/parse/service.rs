//! Services and their methods.

use super::{Block, Parsed, Parser};
use crate::built_in::locations::Place;
use crate::built_in::model::{Kind, Method};
use crate::built_in::numbers::{file, method, service};

impl Parser<'_> {
    pub(super) fn service(&mut self, outer: &mut Block) -> Parsed {
        let place = self.open(outer.place, &outer.entry(file::SERVICE));
        self.advance();
        let mut block = Block::new(self.declare(Kind::Service, outer.item, place)?, place, 0);
        self.body(place, &mut |parser| match parser.text() {
            _ if parser.eat_end(";", None) => Ok(()),
            b"option" => parser.option_statement(&block, service::OPTIONS),
            b"rpc" => parser.method(&mut block),
            _ => Err(parser.unexpected(
                "`rpc`",
                "a method is written as in `rpc Get(Request) returns (Response);`",
            )),
        })
    }

    fn method(&mut self, outer: &mut Block) -> Parsed {
        let place = self.open(outer.place, &outer.entry(service::METHOD));
        self.advance();
        let item = self.declare(Kind::Method(Box::default()), outer.item, place)?;
        let mut method = Method::default();
        self.method_type(place, &mut method, 0)?;
        self.expect("returns")?;
        self.method_type(place, &mut method, 1)?;
        method.has_body = self.is("{");
        self.pool.items[item].kind = Kind::Method(Box::new(method));
        if !self.is("{") {
            self.expect_end(";", place)?;
            self.close(place);
            return Ok(());
        }
        let block = Block::new(item, place, 0);
        self.body(place, &mut |parser| match parser.eat_end(";", None) {
            true => Ok(()),
            false => parser.option_statement(&block, method::OPTIONS),
        })
    }

    /// Reads the request, which is side 0, or the response.
    fn method_type(&mut self, place: Place, method: &mut Method, side: usize) -> Parsed {
        self.expect("(")?;
        method.streams[side] = self.eat("stream");
        if method.streams[side] {
            self.mark(place, &[method::STREAMS[side]], self.previous());
        }
        if self.is(")") {
            return Err(self.unexpected(
                "a message type",
                "write `google.protobuf.Empty` if there is nothing to send",
            ));
        }
        let first = self.token();
        method.types[side] = self.message_name()?;
        self.mark(place, &[method::TYPES[side]], first);
        self.expect(")")
    }
}
