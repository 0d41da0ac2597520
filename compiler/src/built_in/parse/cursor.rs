//! Reading tokens, and finding the way again after a mistake.

use std::mem;

use super::{Outcome, Parsed, Parser, Stop, comments};
use crate::built_in::literal;
use crate::built_in::locations::{Comments, Place};
use crate::built_in::model::{Reference, Text, Type};
use crate::built_in::tokens::{Token, TokenKind};

impl<'a> Parser<'a> {
    pub(super) fn token(&self) -> Token {
        self.tokens[self.next]
    }

    pub(super) fn previous(&self) -> Token {
        self.next
            .checked_sub(1)
            .map_or(Token::default(), |at| self.tokens[at])
    }

    /// The text of the next token.
    pub(super) fn text(&self) -> &'a [u8] {
        self.text_ahead(0)
    }

    pub(super) fn text_ahead(&self, distance: usize) -> &'a [u8] {
        let token = self.tokens.get(self.next + distance);
        token.map_or(&[], |token| &self.source[token.start..token.end])
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.token().kind == TokenKind::End
    }

    pub(super) fn advance(&mut self) -> Token {
        let token = self.token();
        self.next += usize::from(!self.is_at_end());
        token
    }

    pub(super) fn is(&self, text: &str) -> bool {
        self.text() == text.as_bytes()
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_there = self.is(text);
        self.next += usize::from(is_there);
        is_there
    }

    pub(super) fn expect(&mut self, text: &str) -> Parsed {
        match self.eat(text) {
            true => Ok(()),
            false => Err(self.missing(text)),
        }
    }

    fn missing(&mut self, text: &str) -> Stop {
        let previous = self.previous();
        let previous = String::from_utf8_lossy(&self.source[previous.start..previous.end]);
        self.unexpected(
            &format!("`{text}`"),
            &format!("write `{text}` after `{}`", shortened(&previous)),
        )
    }

    /// Reads `text`, which is `;`, `{` or `}`, and gives the statement's comments to `owner`.
    pub(super) fn eat_end(&mut self, text: &str, owner: Option<Place>) -> bool {
        if !self.eat(text) {
            return false;
        }
        self.statement_at = self.previous().end;
        let mut after = self.comments_before_next();
        let trailing = mem::take(&mut after.trailing);
        let mut before = mem::replace(&mut self.comments, after);
        match owner {
            Some(owner) => self
                .locations
                .attach(owner, Comments { trailing, ..before }),
            None if text == "}" => {}
            // An empty statement leaves the detached comments to the next one.
            None => {
                before.detached.append(&mut self.comments.detached);
                self.comments.detached = before.detached;
            }
        }
        true
    }

    pub(super) fn comments_before_next(&self) -> Comments {
        let gap = &self.source[self.previous().end..self.token().start];
        // A gap with a mistake in it may hold more than blanks and whole comments.
        // So does that inside a value in braces.
        let is_in_value = self.next > 1
            && self.source[self.tokens[self.next - 2].start..].starts_with(b"=")
            && self.source[self.previous().start] == b'{';
        let gap = if self.bad_tokens.is_empty() && !is_in_value {
            gap
        } else {
            &[]
        };
        comments::in_gap(gap, self.next > 0, self.text())
    }

    pub(super) fn expect_end(&mut self, text: &str, owner: Place) -> Parsed {
        if self.eat_end(text, Some(owner)) {
            return Ok(());
        }
        let (outcome, previous) = (self.outcome, self.previous());
        let stop = self.missing(text);
        let is_on_later_line = self.token().line > previous.line;
        if is_on_later_line && !self.is_at_end() {
            self.report.note(self.file, previous.end, "it belongs here");
        }
        // Most likely only the semicolon is missing, and the next statement is whole.
        if text == ";" && (is_on_later_line && self.token().kind == TokenKind::Word || self.is("}"))
        {
            (self.outcome, self.statement_at) = (outcome, self.token().start);
            return Ok(());
        }
        Err(stop)
    }

    /// Reports that the next token is not `expected`.
    pub(super) fn unexpected(&mut self, expected: &str, fix: &str) -> Stop {
        let (at, found) = match self.is_at_end() {
            true => (self.previous().end, "the end of the file".into()),
            false => {
                let text = String::from_utf8_lossy(self.text());
                (self.token().start, format!("`{}`", shortened(&text)))
            }
        };
        self.stop(at, &format!("expected {expected}, found {found}"), fix)
    }

    /// Reports a mistake that hides the meaning of its statement, unless a bad token explains it.
    pub(super) fn stop(&mut self, at: usize, message: &str, fix: &str) -> Stop {
        self.outcome = Outcome::Broken;
        let first_bad = self
            .bad_tokens
            .partition_point(|&bad| bad < self.statement_at);
        match self.bad_tokens.get(first_bad) {
            Some(&bad) if bad <= self.token().end => self.report.pass_over(),
            _ => _ = self.report.add(at, message, fix),
        }
        Stop
    }

    /// Goes past the next `;` or block, but not out of the current block.
    pub(super) fn skip_statement(&mut self) {
        let mut depth = 0_usize;
        while !(self.is_at_end() || depth == 0 && self.is("}")) {
            let text = self.text();
            self.advance();
            match text {
                b"{" => depth += 1,
                b"}" => depth -= 1,
                _ => {}
            }
            // The braces of an option's value do not end a statement.
            if depth == 0 && (text == b";" || text == b"}" && !self.is("]") && !self.is(",")) {
                self.statement_at = self.previous().end;
                return;
            }
        }
    }

    pub(super) fn word(&mut self, expected: &str) -> Parsed<String> {
        if self.token().kind != TokenKind::Word {
            let fix = "a name has letters, digits and `_`, and does not start with a digit";
            return Err(self.unexpected(expected, fix));
        }
        let word = String::from_utf8_lossy(self.text()).into_owned();
        self.advance();
        Ok(word)
    }

    /// Reads words with dots between them.
    pub(super) fn dotted_name(&mut self, expected: &str) -> Parsed<String> {
        let mut name = self.word(expected)?;
        while self.eat(".") {
            name.push('.');
            name += &self.word("a name")?;
        }
        Ok(name)
    }

    /// Reads a name that may start with a dot.
    pub(super) fn reference(&mut self, expected: &str) -> Parsed<Reference> {
        let at = self.token().start;
        let is_absolute = self.eat(".");
        let mut name = self.dotted_name(expected)?;
        if is_absolute {
            name.insert(0, '.');
        }
        Ok(Reference {
            name,
            at,
            target: None,
        })
    }

    pub(super) fn message_name(&mut self) -> Parsed<Reference> {
        if Type::of_keyword(self.text()).is_some() {
            return Err(self.unexpected(
                "a message type",
                "declare a message with a field of this type",
            ));
        }
        self.reference("a message type")
    }

    /// Reads an integer within `bounds`. It may have a sign only if they include negative numbers.
    pub(super) fn integer(&mut self, expected: &str, (least, most): (i128, i128)) -> Parsed<i128> {
        let at = self.token().start;
        let sign = if least < 0 && self.eat("-") { -1 } else { 1 };
        let fix = || format!("write a whole number from {least} to {most}");
        if self.token().kind != TokenKind::Integer {
            return Err(self.unexpected(expected, &fix()));
        }
        match literal::integer(self.text()).map(|value| sign * i128::from(value)) {
            Some(value) if (least..=most).contains(&value) => {
                self.advance();
                Ok(value)
            }
            _ => Err(self.stop(at, "this number is out of range", &fix())),
        }
    }

    /// Reads a number with no sign, or `inf` or `nan`.
    pub(super) fn float(&mut self) -> Parsed<f64> {
        let value = match (self.token().kind, self.text()) {
            (TokenKind::Integer | TokenKind::Float, text) => literal::float(text),
            (_, b"inf") => Some(f64::INFINITY),
            (_, b"nan") => Some(f64::NAN),
            _ => None,
        };
        let value = value
            .ok_or_else(|| self.unexpected("a number", "write a decimal number, `inf` or `nan`"))?;
        self.advance();
        Ok(value)
    }

    /// Reads a string, and any that follow it directly.
    pub(super) fn string(&mut self, expected: &str) -> Parsed<Text> {
        if self.token().kind != TokenKind::String {
            return Err(self.unexpected(expected, "put it in quotes"));
        }
        let mut text = Text {
            bytes: Vec::new(),
            at: self.token().start,
        };
        while self.token().kind == TokenKind::String {
            literal::unquote(self.text(), &mut text.bytes);
            self.advance();
        }
        Ok(text)
    }
}

fn shortened(text: &str) -> &str {
    text.char_indices()
        .nth(60)
        .map_or(text, |(end, _)| &text[..end])
}
