//! JSON through a serde serializer.
//!
//! The printer pushes pieces, while serde pulls each nested value, with a serializer of another type.
//! So a nested value is handed to serde as a closure that prints it, and every serializer is hidden
//! behind one `dyn` trait. That also compiles the printer once for all formats.

use alloc::string::String;
use core::cell::{Cell, RefCell};
use core::mem;

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use serde::ser::{Error as _, Serialize, SerializeMap, SerializeSeq, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};

use super::digits;
use super::output::{Output, Piece};
use crate::json::{Error, Result};

type Print<'p> = &'p mut dyn FnMut(&mut Place<'_>) -> Result<()>;

/// A serializer of any type, as the place for one value.
pub(super) struct Place<'p>(&'p mut dyn AnyStage);

/// Lets `print` give `serializer` its value. An error of `print` becomes one of the serializer's type,
/// and is also left in `fault`.
pub(super) fn serialize<S: Serializer>(
    serializer: S,
    print: Print<'_>,
    fault: &Cell<Option<Error>>,
) -> Result<S::Ok, S::Error> {
    let mut stage = Stage::Fresh(serializer);
    match (print(&mut Place(&mut stage)), stage) {
        (Ok(()), Stage::Done(outcome)) | (_, Stage::Done(outcome @ Err(_))) => outcome,
        (printed, _) => {
            let error = printed.err().unwrap_or_else(halt);
            let converted = S::Error::custom(&error);
            fault.set(Some(error));
            Err(converted)
        }
    }
}

/// Stops the printer when the serializer has failed. The stage has the real error.
fn halt() -> Error {
    Error::data("the serializer has failed")
}

impl Output for Place<'_> {
    type Inner<'i> = Place<'i>;

    const NEEDS_LENGTHS: bool = true;

    fn put(&mut self, piece: Piece<'_>) {
        self.0.put(piece);
    }

    fn nest(
        &mut self,
        key: Option<Piece<'_>>,
        mut print: impl FnMut(&mut Place<'_>) -> Result<()>,
    ) -> Result<()> {
        self.0.nest(key, &mut print)
    }
}

trait AnyStage {
    fn put(&mut self, piece: Piece<'_>);
    fn nest(&mut self, key: Option<Piece<'_>>, print: Print<'_>) -> Result<()>;
}

/// How far one value has come.
enum Stage<S: Serializer> {
    Fresh(S),
    Object(S::SerializeMap),
    Array(S::SerializeSeq),
    Done(Result<S::Ok, S::Error>),
    Moving,
}

impl<S: Serializer> AnyStage for Stage<S> {
    fn put(&mut self, piece: Piece<'_>) {
        let failed = |error| Self::Done(Err(error));
        *self = match (mem::replace(self, Self::Moving), piece) {
            (Self::Fresh(place), Piece::OpenObject(len)) => place
                .serialize_map(Some(len))
                .map_or_else(failed, Self::Object),
            (Self::Fresh(place), Piece::OpenArray(len)) => place
                .serialize_seq(Some(len))
                .map_or_else(failed, Self::Array),
            (Self::Fresh(place), scalar) => Self::Done(scalar.serialize(place)),
            (Self::Object(members), _) => Self::Done(members.end()),
            (Self::Array(elements), _) => Self::Done(elements.end()),
            (done, _) => done,
        };
    }

    fn nest(&mut self, key: Option<Piece<'_>>, print: Print<'_>) -> Result<()> {
        let value = Nested {
            print: RefCell::new(print),
            fault: Cell::new(None),
        };
        let outcome = match (&mut *self, key) {
            (Self::Object(members), Some(key)) => members.serialize_entry(&key, &value),
            (Self::Array(elements), None) => elements.serialize_element(&value),
            _ => return Err(halt()),
        };
        outcome.map_err(|error| {
            value.fault.take().unwrap_or_else(|| {
                *self = Self::Done(Err(error));
                halt()
            })
        })
    }
}

/// A value that is printed when serde asks for it.
struct Nested<'p> {
    print: RefCell<Print<'p>>,
    /// The printer's own error, which goes on gathering its path.
    fault: Cell<Option<Error>>,
}

impl Serialize for Nested<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(serializer, *self.print.borrow_mut(), &self.fault)
    }
}

impl Serialize for Piece<'_> {
    fn serialize<S: Serializer>(&self, place: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Bool(truth) => place.serialize_bool(truth),
            Self::Signed(number) => place.serialize_i64(number),
            Self::QuotedSigned(number) => quoted(place, number < 0, number.unsigned_abs()),
            Self::QuotedUnsigned(number) => quoted(place, false, number),
            Self::Float(number) => place.serialize_f64(widened(number)),
            Self::Double(number) => place.serialize_f64(number),
            Self::Str(text) => place.serialize_str(text),
            Self::Name(name) => place.serialize_str(&name.text),
            Self::Base64(bytes) => place.collect_str(&Base64Display::new(bytes, &STANDARD)),
            Self::Hex(bytes) => {
                let digits = bytes.iter().flat_map(|&byte| digits::hex(byte));
                place.serialize_str(&String::from_iter(digits.map(char::from)))
            }
            _ => place.serialize_unit(),
        }
    }
}

fn quoted<S: Serializer>(place: S, is_negative: bool, size: u64) -> Result<S::Ok, S::Error> {
    let mut room = [0; digits::ROOM];
    let len = digits::quoted(&mut room, is_negative, size);
    place.serialize_str(core::str::from_utf8(&room[1..len - 2]).unwrap_or_default())
}

/// The double with the digits that a float has in text. Most formats would widen 0.1 to
/// 0.10000000149011612.
fn widened(number: f32) -> f64 {
    let mut room = [b' '; 24];
    let _ = CompactFormatter.write_f32(&mut &mut room[..], number);
    let digits = core::str::from_utf8(room.trim_ascii_end()).unwrap_or_default();
    digits.parse().unwrap_or(number.into())
}
