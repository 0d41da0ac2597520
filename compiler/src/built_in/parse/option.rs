//! Options as they are written, and `default` and `json_name`, which only look like options.

use super::{Block, Parsed, Parser};
use crate::built_in::literal;
use crate::built_in::locations::Place;
use crate::built_in::model::{Field, Literal, NamePart, Text, Type, WrittenOption};
use crate::built_in::numbers::field;
use crate::built_in::tokens::TokenKind;

impl Parser<'_> {
    /// Reads `option name = value;`. The descriptor of `block` has its options at `number`.
    pub(super) fn option_statement(&mut self, block: &Block, number: u32) -> Parsed {
        let outer = self.open(block.place, &[number]);
        let place = self.open(outer, &[]);
        self.expect("option")?;
        let option = self.option(place, outer)?;
        self.pool.items[block.item].written_options.push(option);
        self.expect_end(";", place)?;
        self.close(place);
        self.close(outer);
        Ok(())
    }

    /// Reads options in brackets, if any come next.
    pub(super) fn bracketed_options(
        &mut self,
        owner: Place,
        number: u32,
        mut field: Option<&mut Field>,
    ) -> Parsed<Vec<WrittenOption>> {
        let mut options = Vec::new();
        if !self.is("[") {
            return Ok(options);
        }
        let outer = self.open(owner, &[number]);
        self.advance();
        loop {
            match (self.text(), &mut field) {
                (b"default", Some(field)) => self.default(owner, field)?,
                (b"json_name", Some(field)) => self.json_name(owner, field)?,
                (b"]", _) => {
                    return Err(
                        self.unexpected("an option", "remove the last `,`, or the empty brackets")
                    );
                }
                _ => {
                    let place = self.open(outer, &[]);
                    options.push(self.option(place, outer)?);
                    self.close(place);
                }
            }
            if self.eat("]") {
                self.close(outer);
                return Ok(options);
            }
            if !self.eat(",") {
                return Err(
                    self.unexpected("`,` or `]`", "options are written as in `[a = 1, b = 2]`")
                );
            }
        }
    }

    fn option(&mut self, place: Place, outer: Place) -> Parsed<WrittenOption> {
        let mut name = Vec::new();
        while name.is_empty() || self.eat(".") {
            let (at, is_extension) = (self.token().start, self.eat("("));
            let part = match is_extension {
                true => self.reference("the name of an extension")?.name,
                false => self.word("the name of an option")?,
            };
            if is_extension {
                self.expect(")")?;
            }
            name.push(NamePart {
                name: part,
                is_extension,
                at,
            });
        }
        self.expect("=")?;
        let value_at = self.token().start;
        let value = self.option_value()?;
        Ok(WrittenOption {
            name,
            value,
            value_at,
            places: Some((place, outer)),
        })
    }

    fn option_value(&mut self) -> Parsed<Literal> {
        let has_minus = self.eat("-");
        let (kind, text) = (self.token().kind, self.text());
        let sign = if has_minus { -1 } else { 1 };
        let integer = (kind == TokenKind::Integer)
            .then(|| literal::integer(text))
            .flatten();
        let integer = integer.map(|value| sign * i128::from(value));
        Ok(match (kind, integer) {
            (TokenKind::Symbol, _) if text == b"{" => self.aggregate()?,
            (TokenKind::Symbol | TokenKind::End, _) => {
                let fix = match text {
                    b"[" => "to give several values, set the option once for each",
                    _ => "write a number, a string, a name, or a message in braces",
                };
                return Err(self.unexpected("the value of an option", fix));
            }
            (TokenKind::Word, _) if !has_minus => Literal::Word(self.word("a name")?),
            (TokenKind::String, _) if !has_minus => Literal::String(self.string("a string")?.bytes),
            (TokenKind::Integer, Some(value)) if value >= i64::MIN.into() => {
                self.advance();
                Literal::Integer { value, has_minus }
            }
            _ if has_minus && text != b"nan" => Literal::Float(-self.float()?),
            _ => Literal::Float(self.float()?),
        })
    }

    /// Reads to the matching brace. What is between can be understood only once its type is known.
    fn aggregate(&mut self) -> Parsed<Literal> {
        let opening = self.advance();
        if !self.is("}") {
            let fix = "add the `}` that is missing";
            return Err(self.stop(opening.start, "this value is never closed", fix));
        }
        Ok(Literal::Aggregate(opening.end..self.advance().start))
    }

    fn json_name(&mut self, owner: Place, field: &mut Field) -> Parsed {
        let keyword = self.advance();
        self.expect("=")?;
        let value = self.token();
        if field.json_name.replace(self.string("a string")?).is_some() {
            self.report.add(
                keyword.start,
                "`json_name` is set twice",
                "remove one of them",
            );
        }
        self.mark(owner, &[field::JSON_NAME], keyword);
        self.mark(owner, &[field::JSON_NAME], value);
        Ok(())
    }

    fn default(&mut self, owner: Place, field: &mut Field) -> Parsed {
        let keyword = self.advance();
        self.expect("=")?;
        let first = self.token();
        let bytes = self.default_value(field.ty)?;
        if field
            .default
            .replace(Text {
                bytes,
                at: first.start,
            })
            .is_some()
        {
            self.report.add(
                keyword.start,
                "`default` is set twice",
                "remove one of them",
            );
        }
        self.mark(owner, &[field::DEFAULT], first);
        Ok(())
    }

    fn default_value(&mut self, ty: Type) -> Parsed<Vec<u8>> {
        let text = match (ty, ty.bounds()) {
            (_, Some(bounds)) => self.integer("an integer", bounds)?.to_string(),
            (Type::Float | Type::Double, _) => {
                let value = if self.eat("-") {
                    -self.float()?
                } else {
                    self.float()?
                };
                if ty == Type::Float {
                    literal::spell_float(value)
                } else {
                    literal::spell_double(value)
                }
            }
            (Type::Bool, _) if self.is("true") || self.is("false") => self.word("a name")?,
            (Type::Bool, _) => {
                return Err(self.unexpected(
                    "`true` or `false`",
                    "write it in lower case, with no quotes",
                ));
            }
            (Type::String, _) => return Ok(self.string("a string")?.bytes),
            (Type::Bytes, _) => literal::escaped(&self.string("a string")?.bytes),
            _ if self.token().kind == TokenKind::Word => self.word("a name")?,
            _ => {
                let fix =
                    "the default of an enum is the bare name of a value, and a message has none";
                return Err(self.unexpected("the name of an enum value", fix));
            }
        };
        Ok(text.into_bytes())
    }
}
