//! Filling a tape from serde_json.
//!
//! Any crate in the build can turn on serde_json's `arbitrary_precision`. Numbers then arrive in
//! other ways, and the tape must come out the same. `1.5` may arrive as the object
//! `{"$serde_json::private::Number": "1.5"}`, whose digits are the only owned `String` that a visitor
//! ever gets. That tells it from a user's object with the same key.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::tape::{Cell, Tape, Token};
use crate::Limits;
use crate::json::error::{Error, ErrorKind, Result};

const NUMBER_KEY: &str = "$serde_json::private::Number";

/// Records a text, which may start with a byte order mark.
pub(super) fn text(json: &str, limits: Limits) -> Result<Tape<'_>> {
    let json = json.strip_prefix('\u{feff}').unwrap_or(json);
    let mut reader = serde_json::Deserializer::from_str(json);
    // The recorder has a limit of its own, which follows ours.
    reader.disable_recursion_limit();
    let tape = record(&mut reader, Tape::new(json), limits, json.len())?;
    reader
        .end()
        .map_err(|error| Error::new(ErrorKind::Syntax, error))?;
    Ok(tape)
}

/// Records the dictionary form.
pub(super) fn value(json: &serde_json::Value, limits: Limits) -> Result<Tape<'_>> {
    record(json, Tape::new(""), limits, usize::MAX)
}

fn record<'j>(
    json: impl Deserializer<'j, Error = serde_json::Error>,
    tape: Tape<'j>,
    limits: Limits,
    input_len: usize,
) -> Result<Tape<'j>> {
    let mut recorder = Recorder {
        tape,
        // The root and each message below it may be an object that holds an array, and a number in
        // the last of them may arrive as an object.
        levels_left: 2 * (usize::from(limits.max_depth()) + 1) + 1,
        max_size: limits.max_memory(input_len),
        number: None,
        refusal: None,
        way_out: Vec::new(),
    };
    let Err(cause) = recorder.deserialize(json) else {
        return Ok(recorder.tape);
    };
    let error = (recorder.refusal).unwrap_or_else(|| Error::new(ErrorKind::Syntax, cause));
    Err(recorder
        .way_out
        .iter()
        .fold(error, |error, step| match *step {
            Step::Element(count) => error.at(count),
            Step::Key(at) => match recorder.tape.get(at) {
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
    tape: Tape<'j>,
    levels_left: usize,
    max_size: usize,
    /// The number that the open object has turned out to stand for.
    number: Option<f64>,
    /// The limit that was passed, if that and not the syntax is why recording failed.
    refusal: Option<Error>,
    /// After a failure, the path to it from the inside out.
    way_out: Vec<Step>,
}

enum Step {
    Element(usize),
    /// The key at this place on the tape.
    Key(usize),
}

impl Recorder<'_> {
    #[inline]
    fn push<E>(&mut self, cell: Cell) -> Result<(), E> {
        self.tape.push(cell);
        Ok(())
    }

    #[cold]
    fn refuse<E: de::Error>(&mut self, error: Error) -> E {
        E::custom(self.refusal.insert(error))
    }

    /// Goes one level down, and gives the position of the token that will start it.
    fn open<E: de::Error>(&mut self) -> Result<usize, E> {
        if self.levels_left == 0 {
            return Err(self.refuse(Error::too_deep()));
        }
        self.levels_left -= 1;
        self.tape.push(Cell::Null);
        Ok(self.tape.len() - 1)
    }

    fn close(&mut self, at: usize, cell: fn(usize) -> Cell) {
        self.levels_left += 1;
        self.tape.set(at, cell(self.tape.len() - at - 1));
    }

    /// Puts `number` in the place of the object that it arrived as, which starts at `at`.
    #[cold]
    fn close_number<E: de::Error>(&mut self, at: usize, number: f64) -> Result<(), E> {
        if !number.is_finite() {
            return Err(E::custom("number out of range"));
        }
        self.levels_left += 1;
        self.tape.pop();
        self.tape.set(at, Cell::Double(number));
        Ok(())
    }
}

impl<'j> DeserializeSeed<'j> for &mut Recorder<'j> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'j>>(self, json: D) -> Result<(), D::Error> {
        if self.tape.size() > self.max_size {
            return Err(self.refuse(Error::data(crate::ErrorKind::TooMuchMemory)));
        }
        json.deserialize_any(self)
    }
}

impl<'j> Visitor<'j> for &mut Recorder<'j> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.push(Cell::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<(), E> {
        self.push(Cell::Bool(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        // Any other zero arrives unsigned, so this one was written `-0`.
        self.push(if number == 0 {
            Cell::Double(-0.0)
        } else {
            Cell::Signed(number)
        })
    }

    fn visit_u64<E>(self, number: u64) -> Result<(), E> {
        self.push(Cell::Unsigned(number))
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.push(Cell::Double(number))
    }

    fn visit_i128<E>(self, number: i128) -> Result<(), E> {
        self.push(Cell::Double(number as f64))
    }

    fn visit_u128<E>(self, number: u128) -> Result<(), E> {
        self.push(Cell::Double(number as f64))
    }

    #[inline]
    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        (self.tape.push_str(text))
            .ok_or_else(|| self.refuse(Error::data(crate::ErrorKind::TooLarge)))
    }

    fn visit_string<E: de::Error>(self, text: String) -> Result<(), E> {
        let last = self.tape.len().checked_sub(1).map(|at| self.tape.get(at));
        if let (Some(Token::Str(NUMBER_KEY)), Ok(number)) = (last, text.parse()) {
            self.number = Some(number);
            return Ok(());
        }
        self.visit_str(&text)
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
        self.close(at, Cell::Array);
        Ok(())
    }

    fn visit_map<A: MapAccess<'j>>(self, mut members: A) -> Result<(), A::Error> {
        let at = self.open()?;
        while members.next_key_seed(&mut *self)?.is_some() {
            let key = Step::Key(self.tape.len() - 1);
            members
                .next_value_seed(&mut *self)
                .inspect_err(|_| self.way_out.push(key))?;
            if let Some(number) = self.number.take() {
                return self.close_number(at, number);
            }
        }
        self.close(at, Cell::Object);
        Ok(())
    }
}
