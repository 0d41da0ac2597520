//! The part of the pool that one option's value can reach, as a schema for `wireview::text`.
//!
//! The file that has the option is not finished, so there is no descriptor to load. And the rules
//! of protoc for names in brackets are met here, by leaving out what the file may not name, and by
//! calling each extension what the value calls it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use wireview::reflect::__internal::descriptor::{self, Cardinality, Scalar, TypeId};
use wireview::reflect::__internal::{model_of, schema_of};
use wireview::reflect::{MessageType, Schema};

use crate::built_in::link::{Visible, Wanted};
use crate::built_in::model::{Feature, Id, Kind, MAX_NUMBER, Pool, Type};
use crate::built_in::suggest::Nearest;

const URL_PREFIXES: [&str; 2] = ["type.googleapis.com/", "type.googleprod.com/"];

/// The name of an extension or the URL of a type.
pub struct Bracketed {
    pub name: String,
    /// Where the file has it, brackets included.
    pub extent: Range<usize>,
    /// What the parser is shown in place of those.
    pub spelling: String,
}

impl Bracketed {
    /// The type that it names, if it is a URL that protoc allows.
    pub fn type_name(&self) -> Option<&str> {
        let name = URL_PREFIXES
            .iter()
            .find_map(|prefix| self.name.strip_prefix(prefix));
        name.filter(|name| !name.contains('/'))
    }
}

pub struct Excerpt {
    /// The first message of its model is the type of the value.
    schema: Schema,
}

impl Excerpt {
    /// `None` if a mistake has been reported in one of the types. An extension that `names` spell
    /// in several ways is given one spelling.
    pub fn new(pool: &Pool, visible: &Visible, root: Id, names: &mut [Bracketed]) -> Option<Self> {
        let mut builder = Builder {
            pool,
            model: descriptor::Pool::default(),
            positions: HashMap::new(),
            messages: Vec::new(),
        };
        builder.publish(root);
        for name in names.iter().filter_map(Bracketed::type_name) {
            let found = pool.member(pool.top(pool.files[visible.file].root()), name);
            if let Some(id) =
                found.filter(|&id| pool.items[id].is_message() && visible.has(pool, id))
            {
                builder.publish(id);
            }
        }
        while let Some(&id) = builder.messages.get(builder.model.messages.len()) {
            builder.message(id, visible, names)?;
        }
        Some(Self {
            schema: schema_of(builder.model),
        })
    }

    pub fn root(&self) -> Option<MessageType<'_>> {
        self.schema
            .message(&model_of(&self.schema).messages[0].item.name)
    }

    /// A question that offers the field or enum value whose name is most like the unknown `word`.
    pub fn guess(&self, word: &str) -> Option<String> {
        let fields = model_of(&self.schema)
            .messages
            .iter()
            .flat_map(|message| &message.fields)
            .map(|field| &field.item);
        let values = model_of(&self.schema)
            .enums
            .iter()
            .flat_map(|source| &source.values)
            .map(|value| &value.item);
        let mut nearest = Nearest::to(word);
        for item in fields.chain(values) {
            if item.name == word {
                return None;
            }
            nearest.offer(&item.name);
        }
        nearest.question()
    }
}

struct Builder<'a> {
    pool: &'a Pool,
    model: descriptor::Pool,
    /// Where the model has, or will have, each message and enum that has been reached.
    positions: HashMap<Id, usize>,
    /// The messages that have been reached.
    messages: Vec<Id>,
}

fn item(name: String) -> descriptor::Item {
    descriptor::Item {
        name,
        comment: String::new(),
        deprecated: false,
    }
}

impl Builder<'_> {
    /// Lets a message be found by its name.
    fn publish(&mut self, id: Id) {
        let position = self.reach(id);
        self.model
            .types
            .insert(self.pool.full_name(id), TypeId::Message(position));
    }

    /// The position of a message or an enum in the model.
    fn reach(&mut self, id: Id) -> usize {
        let pool = self.pool;
        *self.positions.entry(id).or_insert_with(|| {
            if pool.items[id].is_message() {
                self.messages.push(id);
                return self.messages.len() - 1;
            }
            let values = pool
                .enum_values(id)
                .map(|(value, number)| descriptor::EnumValue {
                    item: item(value.name.clone()),
                    number,
                    debug_redact: false,
                    json_name: None,
                });
            self.model.enums.push(descriptor::Enum {
                item: item(pool.full_name(id)),
                file: 0,
                parent: None,
                values: values.collect(),
                closed: pool.items[id].features.has(Feature::CLOSED),
            });
            self.model.enums.len() - 1
        })
    }

    /// A map becomes a list, since protoc keeps every entry. A MessageSet gets its own encoding later.
    fn message(&mut self, id: Id, visible: &Visible, names: &mut [Bracketed]) -> Option<()> {
        let (pool, body) = (self.pool, self.pool.items[id].body()?);
        let (mut fields, mut numbers) = (Vec::new(), HashSet::new());
        for (member, source) in pool.fields(id) {
            pool.numbers
                .get(&(id, source.number))
                .filter(|&&first| first == member)?;
            numbers.insert(source.number);
            fields.push(self.field(member, pool.items[member].name.clone())?);
        }
        let mut spellings: HashMap<Id, String> = HashMap::new();
        for written in names {
            let Some((extension, number)) = extension(pool, visible, id, &written.name) else {
                continue;
            };
            if pool.items[extension].field()?.extendee.is_none() {
                written.spelling.clone_from(&pool.items[extension].name);
            } else if let Some(first) = spellings.get(&extension) {
                written.spelling.clone_from(first);
            } else if (1..=MAX_NUMBER).contains(&number) && numbers.insert(number) {
                spellings.insert(extension, written.spelling.clone());
                let field = self.field(extension, written.spelling.clone())?;
                let extendee = self.model.messages.len();
                self.model.extensions.push(descriptor::Extension {
                    field,
                    extendee,
                    file: 0,
                    parent: None,
                });
            }
        }
        let oneofs = pool
            .children(id)
            .filter(|(_, child)| matches!(child.kind, Kind::Oneof));
        let oneofs = oneofs.map(|(_, oneof)| descriptor::Oneof {
            item: item(oneof.name.clone()),
            fields: Vec::new(),
        });
        let reserved = body
            .reserved_names
            .iter()
            .map(|name| String::from_utf8_lossy(&name.bytes).into());
        self.model.messages.push(descriptor::Message {
            item: item(pool.full_name(id)),
            file: 0,
            parent: None,
            fields,
            oneofs: oneofs.collect(),
            map_entry: body.is_map_entry,
            message_set: false,
            reserved: reserved.collect(),
        });
        Some(())
    }

    fn field(&mut self, id: Id, name: String) -> Option<descriptor::Field> {
        use descriptor::Type as To;
        let (pool, field) = (self.pool, self.pool.items[id].field()?);
        let ty = match field.ty {
            Type::Unresolved => return None,
            Type::Double => To::Scalar(Scalar::Double),
            Type::Float => To::Scalar(Scalar::Float),
            Type::Int32 => To::Scalar(Scalar::Int32),
            Type::Int64 => To::Scalar(Scalar::Int64),
            Type::Uint32 => To::Scalar(Scalar::Uint32),
            Type::Uint64 => To::Scalar(Scalar::Uint64),
            Type::Sint32 => To::Scalar(Scalar::Sint32),
            Type::Sint64 => To::Scalar(Scalar::Sint64),
            Type::Fixed32 => To::Scalar(Scalar::Fixed32),
            Type::Fixed64 => To::Scalar(Scalar::Fixed64),
            Type::Sfixed32 => To::Scalar(Scalar::Sfixed32),
            Type::Sfixed64 => To::Scalar(Scalar::Sfixed64),
            Type::Bool => To::Scalar(Scalar::Bool),
            Type::String => To::String {
                verify_utf8: pool.items[id].features.has(Feature::VERIFY_UTF8),
            },
            Type::Bytes => To::Bytes,
            Type::Enum => To::Enum(self.reach(field.enumeration()?)),
            _ if pool.is_delimited(id) => To::Group(self.reach(field.message()?)),
            Type::Message | Type::Group => To::Message(self.reach(field.message()?)),
        };
        let cardinality = match field.oneof_index {
            Some(index) => Cardinality::Oneof(index),
            None if field.is_repeated() => Cardinality::Repeated {
                packed: pool.is_packed(id),
            },
            None if pool.is_required(id) => Cardinality::Required,
            None if pool.has_implicit_presence(id) => Cardinality::Implicit,
            None => Cardinality::Optional,
        };
        let number = field.number as u32;
        Some(descriptor::Field {
            json_name: name.clone(),
            item: item(name),
            number,
            ty,
            cardinality,
            default: None,
            debug_redact: false,
            options: Vec::new(),
        })
    }
}

/// The extension of `message` that `name` means in a value of that message, and its number. protoc
/// lets such a name mean an ordinary field too.
fn extension(pool: &Pool, visible: &Visible, message: Id, name: &str) -> Option<(Id, i32)> {
    // Unlike the name of an option, this one cannot start with a dot.
    let name = Some(name).filter(|name| !name.starts_with('.'))?;
    let mut found = visible
        .find(pool, pool.items[message].scope, name, Wanted::Extension)
        .ok()?;
    if pool.items[found].is_message() && pool.items[message].is_message_set() {
        // An item of a MessageSet may go by the name of its type, if it is declared in that.
        let holds_its_scope = |id: Id| {
            pool.items[id]
                .field()
                .is_some_and(|field| field.message() == Some(found))
        };
        found = pool
            .children(found)
            .find(|&(id, _)| holds_its_scope(id) && pool.owner(id) == Some(message))?
            .0;
    }
    let field = pool.items[found].field()?;
    (pool.owner(found) == Some(message)).then_some((found, field.number))
}
