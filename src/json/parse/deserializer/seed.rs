//! The visitor that turns one value of a deserializer into a token.

use alloc::string::{String, ToString};
use core::fmt;

use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use super::contents::{Elements, KeySeed, Members, Nesting};
use super::{Arrived, Contents, Read, Seed};
use crate::json::error::{Error, ErrorKind, Result};
use crate::json::parse::input::copy;
use crate::json::parse::reader::Reader;
use crate::json::parse::token::Token;
use crate::json::print::Text;
use crate::well_known::Timestamp;

/// The key of the object that a number arrives as, if any crate in the build has turned on serde_json's
/// `arbitrary_precision`. Its digits are an owned `String`, which tells it from a user's object.
const NUMBER_KEY: &str = "$serde_json::private::Number";
/// The key of the object that a TOML date arrives as.
const DATE_KEY: &str = "$__toml_private_datetime";
/// The variant of the enum that ciborium makes of a CBOR tag and its value.
const TAGGED: &str = "@@TAGGED@@";

impl Seed<'_> {
    fn scalar<E: de::Error>(self, token: Token<'_>) -> Result<(), E> {
        let outcome = (self.read)(&mut Arrived {
            token,
            is_owned: false,
            contents: &mut (),
        });
        self.finish(outcome, None)
    }

    /// `foreign` is the deserializer's own error, if it has had one.
    fn finish<E: de::Error>(self, outcome: Result<()>, foreign: Option<E>) -> Result<(), E> {
        match (outcome, foreign) {
            (own, Some(error)) => {
                *self.fault = own.err();
                Err(error)
            }
            (Ok(()), _) => Ok(()),
            (Err(error), _) => Err(E::custom(self.fault.insert(error))),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident($($value:ident: $ty:ty)?) => $token:expr,)*) => {$(
        fn $visit<E: de::Error>(self $(, $value: $ty)?) -> Result<(), E> {
            self.scalar($token)
        }
    )*};
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value of ProtoJSON")
    }

    scalars! {
        visit_unit() => Token::Null,
        visit_none() => Token::Null,
        visit_bool(truth: bool) => Token::Bool(truth),
        visit_u64(number: u64) => Token::Unsigned(number),
        visit_f64(number: f64) => Token::Double(number),
        visit_i128(number: i128) => number.try_into().map_or(Token::Double(number as f64), Token::Signed),
        visit_u128(number: u128) => number.try_into().map_or(Token::Double(number as f64), Token::Unsigned),
        visit_str(text: &str) => Token::Str(text),
        visit_bytes(bytes: &[u8]) => Token::Bytes(bytes),
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        let is_minus_zero = self.is_serde_json && number == 0;
        self.scalar(if is_minus_zero {
            Token::Double(-0.0)
        } else {
            Token::Signed(number)
        })
    }

    fn visit_string<E: de::Error>(self, text: String) -> Result<(), E> {
        let outcome = (self.read)(&mut Arrived {
            token: Token::Str(&text),
            is_owned: true,
            contents: &mut (),
        });
        self.finish(outcome, None)
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<(), D::Error> {
        self.deserialize(inner)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<(), D::Error> {
        self.deserialize(inner)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        match access.variant::<String>()? {
            (name, tagged) if name == TAGGED => tagged.tuple_variant(2, Tagged(self)),
            _ => Err(de::Error::invalid_type(de::Unexpected::Enum, &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        let mut elements = Elements(access, Nesting::new(&self));
        let outcome = (self.read)(&mut Arrived {
            token: Token::Array,
            is_owned: false,
            contents: &mut elements,
        });
        self.finish(outcome, elements.1.foreign)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        let mut key = String::new();
        let has_key = access.next_key_seed(KeySeed(&mut key))?.is_some();
        let mut members = Members {
            access,
            nesting: Nesting::new(&self),
            key,
            waiting: Some(has_key),
            held: None,
        };
        let outcome = match members.key.as_str() {
            NUMBER_KEY | DATE_KEY => disguised(&mut members, self.read),
            _ => (self.read)(&mut Arrived {
                token: Token::Object,
                is_owned: false,
                contents: &mut members,
            }),
        };
        self.finish(outcome, members.nesting.foreign)
    }
}

/// Takes a CBOR tag and its value (RFC 8949, section 3.4).
struct Tagged<'s>(Seed<'s>);

impl<'de> Visitor<'de> for Tagged<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tag and a value")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<(), A::Error> {
        let missing = || de::Error::custom("a CBOR tag has no value");
        match parts.next_element::<u64>()?.ok_or_else(missing)? {
            // A date in text, hints for showing bytes, a URI, base64, and the mark of a CBOR file.
            0 | 21..=23 | 32..=34 | 55799 => parts.next_element_seed(self.0)?.ok_or_else(missing),
            1 => {
                let seconds: serde_json::Number = parts.next_element()?.ok_or_else(missing)?;
                let time = since_epoch(&seconds)
                    .ok_or_else(|| de::Error::custom("a CBOR date is out of range"))?;
                self.0.scalar(Token::Str(&time.to_string()))
            }
            tag => Err(de::Error::custom(format_args!(
                "the CBOR tag {tag} has no meaning in ProtoJSON"
            ))),
        }
    }
}

/// A float of today's dates has no digits below the microsecond, so it is rounded to that.
fn since_epoch(seconds: &serde_json::Number) -> Option<Timestamp> {
    let exact = seconds.as_f64().filter(|seconds| seconds.abs() < 1e12)?;
    let micros = exact.floor() as i64 * 1_000_000 + ((exact - exact.floor()) * 1e6).round() as i64;
    Some(Timestamp {
        seconds: micros.div_euclid(1_000_000),
        nanos: micros.rem_euclid(1_000_000) as i32 * 1000,
    })
}

/// Lets `read` take the scalar that an object stands for, or else that object.
#[cold]
fn disguised<'de, A: MapAccess<'de>>(
    members: &mut Members<A, A::Error>,
    read: Read<'_>,
) -> Result<()> {
    const LEVELS: usize = 100;
    let (is_date, mut text) = (members.key == DATE_KEY, Text::default());
    members.next(&mut |value| {
        let token = match value.token {
            Token::Str(date) if is_date && value.is_owned => Token::Str(date),
            Token::Str(digits) if value.is_owned => Reader::new(digits, 0)
                .number()
                .map_err(|_| Error::new(ErrorKind::Syntax, "number out of range"))?,
            _ => return copy(value, LEVELS, &mut text),
        };
        read(&mut Arrived {
            token,
            is_owned: false,
            contents: &mut (),
        })
    })?;
    if text.len() == 0 {
        return Ok(());
    }
    members.held = Some(serde_json::from_slice(text.settled()).map_err(Error::data)?);
    read(&mut Arrived {
        token: Token::Object,
        is_owned: false,
        contents: members,
    })
}
