//! The elements and the members that a deserializer gives, behind one trait.

use alloc::string::{String, ToString};
use core::fmt::{self, Write};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Contents, Read, Seed};
use crate::json::error::{Error, ErrorKind, Result};

/// What an array and an object both keep.
pub(super) struct Nesting<E> {
    /// The deserializer's own error, which goes back to it unchanged.
    pub(super) foreign: Option<E>,
    is_serde_json: bool,
}

impl<E: fmt::Display> Nesting<E> {
    pub(super) fn new(outer: &Seed<'_>) -> Self {
        Self {
            foreign: None,
            is_serde_json: outer.is_serde_json,
        }
    }

    /// Runs `visit` with a seed for `read`.
    fn enter<T>(
        &mut self,
        read: Read<'_>,
        visit: impl FnOnce(Seed<'_>) -> Result<T, E>,
    ) -> Result<T> {
        let mut fault = None;
        let outcome = visit(Seed {
            read,
            fault: &mut fault,
            is_serde_json: self.is_serde_json,
        });
        outcome.map_err(|error| match fault {
            // This is the deserializer's error from further in, which goes on gathering its path.
            Some(fault) if fault.kind() == ErrorKind::Syntax => {
                self.foreign = Some(error);
                fault
            }
            Some(fault) => fault,
            None => self.fail(error),
        })
    }

    fn fail(&mut self, error: E) -> Error {
        Error::new(ErrorKind::Syntax, self.foreign.insert(error).to_string())
    }
}

pub(super) struct Elements<A, E>(pub(super) A, pub(super) Nesting<E>);

impl<'de, A: SeqAccess<'de>> Contents for Elements<A, A::Error> {
    fn next(&mut self, read: Read<'_>) -> Result<bool> {
        Ok(self
            .1
            .enter(read, |seed| self.0.next_element_seed(seed))?
            .is_some())
    }
}

pub(super) struct Members<A, E> {
    pub(super) access: A,
    pub(super) nesting: Nesting<E>,
    pub(super) key: String,
    /// Whether there is a first key, until the parser has asked for it.
    pub(super) waiting: Option<bool>,
    /// The first value, if it had to be read ahead.
    pub(super) held: Option<serde_json::Value>,
}

impl<'de, A: MapAccess<'de>> Contents for Members<A, A::Error> {
    fn key(&mut self) -> Result<Option<&str>> {
        let has_key = match self.waiting.take() {
            Some(has_key) => has_key,
            None => (self.access.next_key_seed(KeySeed(&mut self.key)))
                .map_err(|error| self.nesting.fail(error))?
                .is_some(),
        };
        Ok(has_key.then_some(&self.key))
    }

    fn last_key(&self) -> &str {
        &self.key
    }

    fn next(&mut self, read: Read<'_>) -> Result<bool> {
        self.nesting.enter(read, |seed| match self.held.take() {
            Some(value) => seed.deserialize(&value).map_err(de::Error::custom),
            None => self.access.next_value_seed(seed),
        })?;
        Ok(true)
    }
}

/// Replaces a string by a key. Formats other than JSON may give that of a map as a number or a bool.
pub(super) struct KeySeed<'k>(pub(super) &'k mut String);

impl KeySeed<'_> {
    fn spell<E: de::Error>(self, key: impl fmt::Display) -> Result<(), E> {
        write!(self.0, "{key}").map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for KeySeed<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.clear();
        deserializer.deserialize_any(self)
    }
}

impl Visitor<'_> for KeySeed<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string, an integer or a bool as a key")
    }

    fn visit_str<E>(self, key: &str) -> Result<(), E> {
        self.0.push_str(key);
        Ok(())
    }

    fn visit_bool<E: de::Error>(self, key: bool) -> Result<(), E> {
        self.spell(key)
    }

    fn visit_i64<E: de::Error>(self, key: i64) -> Result<(), E> {
        self.spell(key)
    }

    fn visit_u64<E: de::Error>(self, key: u64) -> Result<(), E> {
        self.spell(key)
    }
}
