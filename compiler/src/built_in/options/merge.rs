//! What a parser makes of an item's encoded options together. The library merges them, and writes them again.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use wireview::ErrorKind;
use wireview::reflect::{self, __internal, Message, MessageType};

use super::schema::Excerpt;
use super::{Encoded, encode};
use crate::built_in::model::{Id, Pool, Setting, Value, Values};

/// Whether all features were resolved, the messages, and the extensions.
type Key = (bool, BTreeSet<Id>, BTreeSet<Id>);

/// The readers made so far.
#[derive(Default)]
pub struct Readers(HashMap<Key, Option<Rc<Reader>>>);

/// The schema of the options of one file.
pub struct Reader(Excerpt);

impl Readers {
    /// `None` if a mistake has been reported in one of the types.
    pub fn of(
        &mut self,
        pool: &Pool,
        options: &[Encoded],
        is_resolved: bool,
    ) -> Option<Rc<Reader>> {
        let messages = options.iter().map(|option| option.message).collect();
        let extensions = options
            .iter()
            .flat_map(|option| &option.extensions)
            .copied()
            .collect();
        let entry = self.0.entry((is_resolved, messages, extensions));
        let make = |(_, messages, extensions): &(_, _, _)| {
            Excerpt::lenient(pool, messages, extensions)
                .map(Reader)
                .map(Rc::new)
        };
        entry.or_insert_with_key(make).clone()
    }
}

impl Reader {
    /// What is wrong with one option as a message of its own.
    pub fn fault(&self, option: &Encoded) -> Option<ErrorKind> {
        let message = self.0.message(option.message)?.parse(&option.bytes);
        message.and_then(|message| message.validate()).err()?.kind()
    }

    /// The values of some options of one item, and the bytes that a descriptor has for them.
    ///
    /// An option is malformed if an extension in another file took its number first, and has another type. It
    /// then has no value, and its bytes come last.
    pub fn merge(&self, pool: &Pool, options: &[&Encoded]) -> Option<Values> {
        let ty = self.0.message(options.first()?.message)?;
        let (sound, malformed): (Vec<&Encoded>, _) = options
            .iter()
            .partition(|option| self.fault(option).is_none());
        let bytes = |options: Vec<&Encoded>| {
            Vec::from_iter(options.iter().flat_map(|option| &option.bytes).copied())
        };
        let merged = __internal::joined(ty, &bytes(sound)).ok()?;
        let is_kept = |owner: &str, number| {
            self.field(pool, owner, number)
                .is_none_or(|id| !encode::is_for_source_only(pool, id))
        };
        Some(Values {
            encoded: [
                __internal::tidy_options(ty, &merged, &is_kept).ok()?,
                bytes(malformed),
            ]
            .concat(),
            ..self.read(pool, ty, &merged)?
        })
    }

    /// The values of one option.
    pub fn values(&self, pool: &Pool, option: &Encoded) -> Option<Values> {
        self.read(pool, self.0.message(option.message)?, &option.bytes)
    }

    fn read(&self, pool: &Pool, ty: MessageType<'_>, bytes: &[u8]) -> Option<Values> {
        self.settings(pool, &ty.parse(bytes).ok()?)
    }

    fn field(&self, pool: &Pool, owner: &str, number: u32) -> Option<Id> {
        pool.numbers
            .get(&(self.0.id_of(owner)?, number as i32))
            .copied()
    }

    fn settings(&self, pool: &Pool, message: &Message<'_, '_>) -> Option<Values> {
        let settings = message.fields().map(|found| {
            let (field, value) = found.ok()?;
            Some(Setting {
                number: field.number(),
                field: self.field(pool, field.owner().name(), field.number())?,
                values: match value {
                    reflect::Value::List(list) => list
                        .iter()
                        .map(|one| self.value(pool, one.ok()?))
                        .collect::<Option<_>>()?,
                    one => vec![self.value(pool, one)?],
                },
            })
        });
        let mut settings: Vec<_> = settings.collect::<Option<_>>()?;
        settings.shrink_to_fit();
        Some(Values {
            settings,
            encoded: Vec::new(),
        })
    }

    fn value(&self, pool: &Pool, value: reflect::Value<'_, '_>) -> Option<Value> {
        Some(match value {
            reflect::Value::Message(message) => Value::Message(self.settings(pool, &message)?),
            reflect::Value::String(text) => Value::Bytes(text.into()),
            reflect::Value::Bytes(bytes) => Value::Bytes(bytes.into()),
            reflect::Value::Bool(truth) => Value::Number(truth.into()),
            reflect::Value::I32(number) | reflect::Value::Enum(number) => {
                Value::Number(number as u64)
            }
            _ => Value::Other,
        })
    }
}
