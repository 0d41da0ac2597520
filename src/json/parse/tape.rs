//! JSON as a flat list of tokens, which serde_json fills.
//!
//! Keys come in any order, but fields go out in number order, and the key that says what an `Any`
//! holds may come last. On a tape, looking ahead costs one step for each sibling, however large.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::Limits;
use crate::json::error::Quoted;
use crate::json::{Error, ErrorKind, Result};

/// A scalar, or the start of an array or an object with the number of tokens inside it.
pub(super) enum Token<'j> {
    Null,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Double(f64),
    Str(Cow<'j, str>),
    Array(usize),
    /// Each key is a `Str` before its value.
    Object(usize),
}

// The documented cost of reading.
const _: () = assert!(size_of::<Token<'_>>() <= 24);

/// One value: its own token, and those inside it.
#[derive(Clone, Copy)]
pub(super) struct Json<'t> {
    pub(super) token: &'t Token<'t>,
    inside: &'t [Token<'t>],
}

impl<'t> Json<'t> {
    /// The values that follow each other on a stretch of tape.
    #[inline]
    pub(super) fn each(mut tape: &'t [Token<'t>]) -> impl Iterator<Item = Self> + Clone {
        core::iter::from_fn(move || {
            let (token, rest) = tape.split_first()?;
            let inside;
            (inside, tape) = match *token {
                Token::Array(len) | Token::Object(len) => rest.split_at(len),
                _ => (&[][..], rest),
            };
            Some(Self { token, inside })
        })
    }

    pub(super) fn is_null(self) -> bool {
        matches!(self.token, Token::Null)
    }

    pub(super) fn as_str(self) -> Option<&'t str> {
        match self.token {
            Token::Str(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn elements(self) -> Result<impl Iterator<Item = Self>> {
        match self.token {
            Token::Array(_) => Ok(Self::each(self.inside)),
            _ => Err(self.instead_of("an array")),
        }
    }

    pub(super) fn members(self) -> Result<impl Iterator<Item = (&'t str, Self)> + Clone> {
        let mut all = Self::each(self.inside);
        match self.token {
            Token::Object(_) => Ok(core::iter::from_fn(move || {
                Some((all.next()?.as_str()?, all.next()?))
            })),
            _ => Err(self.instead_of("an object")),
        }
    }

    /// The error for finding this value where another was expected.
    #[cold]
    pub(super) fn instead_of(self, expected: impl fmt::Display) -> Error {
        Error::data(format_args!("expected {expected}, found {}", self.token))
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(truth) => truth.fmt(f),
            Self::Signed(number) => number.fmt(f),
            Self::Unsigned(number) => number.fmt(f),
            Self::Double(number) => write!(f, "{number:?}"),
            Self::Str(text) => Quoted(text).fmt(f),
            Self::Array(_) => f.write_str("an array"),
            Self::Object(_) => f.write_str("an object"),
        }
    }
}

/// Records one value.
pub(super) fn record<'j>(
    json: impl Deserializer<'j, Error = serde_json::Error>,
    limits: Limits,
) -> Result<Vec<Token<'j>>> {
    let mut recorder = Recorder {
        tape: Vec::with_capacity(32),
        // The root and each message below it may be an object that holds an array.
        levels_left: 2 * (usize::from(limits.max_depth()) + 1),
        is_too_deep: false,
        way_out: Vec::new(),
    };
    let Err(cause) = recorder.deserialize(json) else {
        return Ok(recorder.tape);
    };
    let error = if recorder.is_too_deep {
        Error::too_deep()
    } else {
        Error::new(ErrorKind::Syntax, cause)
    };
    Err(recorder
        .way_out
        .iter()
        .fold(error, |error, step| match *step {
            Step::Element(count) => error.at(count),
            Step::Key(at) => match &recorder.tape[at] {
                Token::Str(key) if is_name(key) => error.within(key),
                other => error.at(other),
            },
        }))
}

fn is_name(key: &str) -> bool {
    (1..100).contains(&key.len())
        && key
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

struct Recorder<'j> {
    tape: Vec<Token<'j>>,
    levels_left: usize,
    is_too_deep: bool,
    /// After a failure, the path to it from the inside out.
    way_out: Vec<Step>,
}

enum Step {
    Element(usize),
    /// The key at this place on the tape.
    Key(usize),
}

impl<'j> Recorder<'j> {
    #[inline]
    fn push<E>(&mut self, token: Token<'j>) -> Result<(), E> {
        self.tape.push(token);
        Ok(())
    }

    /// Goes one level down, and gives the place of the token that will start it.
    fn open<E: de::Error>(&mut self) -> Result<usize, E> {
        if self.levels_left == 0 {
            self.is_too_deep = true;
            return Err(E::custom(crate::ErrorKind::TooDeep));
        }
        self.levels_left -= 1;
        self.tape.push(Token::Null);
        Ok(self.tape.len() - 1)
    }

    fn close(&mut self, at: usize, token: fn(usize) -> Token<'j>) {
        self.levels_left += 1;
        self.tape[at] = token(self.tape.len() - at - 1);
    }

    /// If any crate in the build turns on serde_json's `arbitrary_precision`, a number that is no
    /// 64-bit integer arrives as an object with one private key. This turns it back.
    fn unwrap_number(&mut self, at: usize) {
        if let [Token::Str(key), Token::Str(digits)] = &self.tape[at + 1..] {
            let is_on = || "1e999".parse::<serde_json::Number>().is_ok();
            if key == "$serde_json::private::Number" && is_on() {
                if let Some(number) = digits
                    .parse()
                    .ok()
                    .filter(|number: &f64| number.is_finite())
                {
                    self.tape.truncate(at);
                    self.tape.push(Token::Double(number));
                }
            }
        }
    }
}

impl<'j> DeserializeSeed<'j> for &mut Recorder<'j> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'j>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'j> Visitor<'j> for &mut Recorder<'j> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.push(Token::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<(), E> {
        self.push(Token::Bool(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.push(Token::Signed(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<(), E> {
        self.push(Token::Unsigned(number))
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.push(Token::Double(number))
    }

    fn visit_borrowed_str<E>(self, text: &'j str) -> Result<(), E> {
        self.push(Token::Str(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.push(Token::Str(String::from(text).into()))
    }

    fn visit_seq<A: SeqAccess<'j>>(self, mut elements: A) -> Result<(), A::Error> {
        let at = self.open()?;
        for count in 0.. {
            let element = elements.next_element_seed(&mut *self);
            if element
                .inspect_err(|_| self.way_out.push(Step::Element(count)))?
                .is_none()
            {
                break;
            }
        }
        self.close(at, Token::Array);
        Ok(())
    }

    fn visit_map<A: MapAccess<'j>>(self, mut members: A) -> Result<(), A::Error> {
        let at = self.open()?;
        while members.next_key_seed(&mut *self)?.is_some() {
            let key = Step::Key(self.tape.len() - 1);
            members
                .next_value_seed(&mut *self)
                .inspect_err(|_| self.way_out.push(key))?;
        }
        self.close(at, Token::Object);
        self.unwrap_number(at);
        Ok(())
    }
}
