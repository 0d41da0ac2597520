//! From the text of a filter to a [`Filter`].
//!
//! The grammar is that of Google's AIP-160, in which `OR` binds more tightly than `AND`:
//!
//! ```text
//! all  = any { ["AND"] any }
//! any  = term { "OR" term }
//! term = ("NOT" | "-") term | "(" all ")" | path operator (value | "(" values ")")
//! ```
//!
//! `values` is `all` again, with a value in the place of each comparison: `state = (NEW OR PAID)`.

use alloc::{boxed::Box, vec, vec::Vec};

use super::check::{Check, Operator};
use super::filter::{Filter, Test};
use super::operand::Comparand;
use super::outer::{Origin, Outer};
use crate::reflect::path::{self, Literal, MapKey, Pick, Scanner, Step};
use crate::reflect::{Error, Kind};

/// How deep brackets and negations may nest.
const MAX_DEPTH: usize = 64;

/// The longer spellings come first. `:` asks for equality, unless its value says otherwise.
const OPERATORS: [(&str, Operator); 7] = [
    ("!=", Operator::NotEqual),
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("=", Operator::Equal),
    ("<", Operator::Less),
    (">", Operator::Greater),
    (":", Operator::Equal),
];

/// An empty text gives the filter that everything matches.
pub(super) fn parse<'s>(
    origin: Origin<'_, 's>,
    outer: &mut Outer<'s>,
    text: &str,
) -> Result<Filter<'s>, Error> {
    let scanner = Scanner::new("filter", text);
    let mut parser = Parser {
        origin,
        outer,
        scanner,
        depth: 0,
    };
    if !parser.scanner.skip_spaces() {
        return Ok(Filter::All(Vec::new()));
    }
    let filter = parser.all(None)?;
    match parser.scanner.skip_spaces() {
        true => Err(scanner.mistake(parser.scanner.position, "a `)` that closes nothing")),
        false => Ok(filter),
    }
}

struct Parser<'s, 't> {
    origin: Origin<'t, 's>,
    outer: &'t mut Outer<'s>,
    scanner: Scanner<'t>,
    depth: usize,
}

/// A path and an operator, which wait for their values.
struct LeftSide<'s> {
    steps: Vec<Step<'s>>,
    operator: Operator,
    is_has: bool,
}

impl<'s> Parser<'s, '_> {
    fn all(&mut self, left: Option<&LeftSide<'s>>) -> Result<Filter<'s>, Error> {
        let mut parts = vec![self.any(left)?];
        while self.scanner.skip_spaces() && !self.scanner.rest().starts_with(')') {
            self.keyword("AND");
            parts.push(self.any(left)?);
        }
        Ok(joined(parts, Filter::All))
    }

    fn any(&mut self, left: Option<&LeftSide<'s>>) -> Result<Filter<'s>, Error> {
        let mut parts = vec![self.term(left)?];
        while self.keyword("OR") {
            parts.push(self.term(left)?);
        }
        Ok(joined(parts, Filter::Any))
    }

    fn term(&mut self, left: Option<&LeftSide<'s>>) -> Result<Filter<'s>, Error> {
        self.scanner.skip_spaces();
        if self.depth > MAX_DEPTH {
            let problem = alloc::format!("brackets and negations nest more than {MAX_DEPTH} deep");
            return Err(self.scanner.mistake(self.scanner.position, problem));
        }
        self.depth += 1;
        // Among values, a minus is the sign of a number.
        let filter = if self.keyword("NOT") || (left.is_none() && self.scanner.eat("-")) {
            Filter::Not(Box::new(self.term(left)?))
        } else if self.scanner.eat("(") {
            let inner = self.all(left)?;
            self.scanner.expect(")")?;
            inner
        } else if let Some(left) = left {
            self.value(left)?
        } else {
            self.comparison()?
        };
        self.depth -= 1;
        Ok(filter)
    }

    fn keyword(&mut self, word: &str) -> bool {
        let mut ahead = self.scanner;
        ahead.skip_spaces();
        let is_there = ahead.name() == word;
        if is_there {
            self.scanner = ahead;
        }
        is_there
    }

    fn comparison(&mut self) -> Result<Filter<'s>, Error> {
        self.refuse_foreign_logic()?;
        let (level, steps) = self.origin.path(&mut self.scanner)?;
        let mut filter = self.after_path(steps)?;
        if level < self.origin.steps.len() {
            self.outer.lift(&mut filter, level);
        }
        Ok(filter)
    }

    fn after_path(&mut self, steps: Vec<Step<'s>>) -> Result<Filter<'s>, Error> {
        self.scanner.skip_spaces();
        let Some((mark, operator)) = OPERATORS
            .into_iter()
            .find(|known| self.scanner.eat(known.0))
        else {
            return self.alone(steps);
        };
        let is_has = mark == ":";
        let left = LeftSide {
            steps,
            operator,
            is_has,
        };
        self.scanner.skip_spaces();
        match self.scanner.rest().starts_with('(') {
            true => self.term(Some(&left)),
            false => self.value(&left),
        }
    }

    /// Other languages spell `AND`, `OR` and `NOT` in ways that would get a baffling error.
    fn refuse_foreign_logic(&self) -> Result<(), Error> {
        let word = { self.scanner }.name();
        let is_logic = ["and", "or", "not"]
            .iter()
            .any(|known| word.eq_ignore_ascii_case(known));
        match self.scanner.rest().starts_with(['&', '|', '!', ',']) || is_logic {
            true if self.origin.record_type.field(word).is_none() => Err(self
                .scanner
                .expected("a comparison (they are joined by AND, OR and NOT, in capitals)")),
            _ => Ok(()),
        }
    }

    /// A path with no operator asks whether a bool is true.
    fn alone(&self, steps: Vec<Step<'s>>) -> Result<Filter<'s>, Error> {
        let is_bool =
            |last: &Step<'_>| last.value_field().kind() == Kind::Bool && !last.is_whole_map();
        if !steps.last().is_some_and(is_bool) {
            return Err(self.scanner.expected("one of = != < <= > >= :"));
        }
        let literal = Scanner::new("", "true").literal(|_| true)?;
        self.compare(steps, Operator::Equal, &literal)
    }

    fn value(&mut self, left: &LeftSide<'s>) -> Result<Filter<'s>, Error> {
        let ends_word = |letter: char| letter.is_whitespace() || "()=<>&|\"'".contains(letter);
        if ["AND", "OR", "NOT"].contains(&{ self.scanner }.take_while(|letter| !ends_word(letter)))
        {
            return Err(self.scanner.expected("a value"));
        }
        let literal = self.scanner.literal(|letter| !ends_word(letter))?;
        let is_next = |letter: char| !letter.is_whitespace() && letter != ')';
        if !literal.is_quoted && self.scanner.rest().starts_with(is_next) {
            self.refuse_foreign_logic()?;
            return Err(self.scanner.expected("a space, or quotes around the value"));
        }
        let mut steps = left.steps.clone();
        let is_star = literal.bytes == b"*" && !literal.is_quoted;
        if left.is_has && !is_star {
            if let Some(filter) = self.in_json_value(&steps, &literal)? {
                return Ok(filter);
            }
        }
        let asks_for_presence = left.is_has && (is_star || self.name_part(&mut steps, &literal)?);
        match asks_for_presence {
            true => Ok(Filter::Test(Test::new(steps, None))),
            false => self.compare(steps, left.operator, &literal),
        }
    }

    /// If `steps` lead to a `Value` or a `ListValue`, only the data tells what `:` asks of it: whether an
    /// array has the element, an object the key, or anything else that value.
    fn in_json_value(
        &self,
        steps: &[Step<'s>],
        literal: &Literal,
    ) -> Result<Option<Filter<'s>>, Error> {
        let last = steps.last().filter(|last| !last.is_whole_map());
        let (Some(ty), mut elements) = (last.and_then(Step::message_type), steps.to_vec()) else {
            return Ok(None);
        };
        if path::enter_list(ty, literal.position, &mut elements).is_none() {
            return Ok(None);
        }
        let mut members = match ty.well_known_name() {
            Some("Value") => steps.to_vec(),
            _ => elements.clone(),
        };
        let mut parts = vec![self.compare(members.clone(), Operator::Equal, literal)?];
        parts.push(self.compare(elements, Operator::Equal, literal)?);
        let value_type = members.last().and_then(Step::message_type);
        if value_type
            .is_some_and(|ty| path::enter_struct(ty, literal.position, &mut members).is_some())
        {
            self.name_part(&mut members, literal)?;
            parts.push(Filter::Test(Test::new(members, None)));
        }
        Ok(Some(Filter::Any(parts)))
    }

    /// After `:`, a value names a key of a map or a field of a message. This adds it to the path,
    /// and says whether it did.
    fn name_part(&self, steps: &mut Vec<Step<'s>>, literal: &Literal) -> Result<bool, Error> {
        let (position, Some(last)) = (literal.position, steps.last_mut()) else {
            return Ok(false);
        };
        if last.is_whole_map() {
            last.pick = Pick::Key(MapKey::parse(last.field, literal, &self.scanner)?);
            return Ok(true);
        }
        let Some(ty) = last.message_type() else {
            return Ok(false);
        };
        match ty.well_known_name() {
            Some("Struct") => {
                path::enter_struct(ty, position, steps);
                self.name_part(steps, literal)
            }
            Some(name)
                if name.ends_with("Value")
                    || ["Timestamp", "Duration", "FieldMask"].contains(&name) =>
            {
                Ok(false)
            }
            _ => {
                steps.push(Step::named(ty, literal.text(), position, &self.scanner)?);
                Ok(true)
            }
        }
    }

    fn compare(
        &self,
        steps: Vec<Step<'s>>,
        operator: Operator,
        literal: &Literal,
    ) -> Result<Filter<'s>, Error> {
        let (scanner, last) = (&self.scanner, &steps[steps.len() - 1]);
        if last.is_whole_map() {
            let (field, name) = (last.field, last.field.name());
            let problem = alloc::format!(
                "{field:?} is a map: compare {name}[KEY], or {name}[*] for any value"
            );
            return Err(scanner.mistake(last.position, problem));
        }
        let comparand = Comparand {
            scanner,
            literal,
            operator,
        };
        let operand = comparand.operand(last.value_field())?;
        Ok(Filter::Test(Test::new(
            steps,
            Some(Check { operator, operand }),
        )))
    }
}

fn joined<'s>(parts: Vec<Filter<'s>>, join: fn(Vec<Filter<'s>>) -> Filter<'s>) -> Filter<'s> {
    <[_; 1]>::try_from(parts).map_or_else(join, |[only]| only)
}
