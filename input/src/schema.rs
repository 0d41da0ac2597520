//! Finding the message that the user means.

use std::sync::Arc;

use wireview::reflect::{MessageType, Schema};

use crate::failure::{Failure, Result};
use crate::outline::Outline;
use crate::words;

/// A schema, and the name of one of its messages.
pub struct Chosen {
    schema: Arc<Schema>,
    /// `None` if the envelope of each message is to name its type.
    name: Option<String>,
    /// Empty unless Confluent's header is to be read or written.
    pub outline: Outline,
}

impl Chosen {
    pub fn new(schema: Arc<Schema>, name: Option<String>) -> Self {
        let outline = Outline::default();
        Self {
            schema,
            name,
            outline,
        }
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// `None` if the envelope of each message is to name its type.
    pub fn named_type(&self) -> Option<MessageType<'_>> {
        self.schema.message(self.name.as_ref()?)
    }

    /// The type, where no envelope can name it.
    pub fn message_type(&self) -> Result<MessageType<'_>> {
        if let Some(named) = self.named_type() {
            return Ok(named);
        }
        let name = only(&Vec::from_iter(
            self.schema.messages().map(MessageType::name),
        ))?;
        Ok((self.schema.message(name)).expect("the name came from this schema"))
    }
}

/// The names without those of Google's types, unless there are no others.
pub fn own<'a>(names: &[&'a str]) -> Vec<&'a str> {
    let mut own = names.to_vec();
    // Google shares the package `pb` with many users.
    let is_googles = |name: &str| match Vec::from_iter(name.split('.'))[..] {
        ["google", "protobuf", ..] | ["pb", "file" | "enumvalue", _] => true,
        ["pb", message, ..] => ["Cpp", "CSharp", "Go", "Java"]
            .contains(&message.strip_suffix("Features").unwrap_or("")),
        _ => false,
    };
    own.retain(|name| !is_googles(name));
    if own.is_empty() { names.to_vec() } else { own }
}

pub fn only<'a>(names: &[&'a str]) -> Result<&'a str> {
    match own(names)[..] {
        [name] => Ok(name),
        ref several => Err(
            Failure::setup("the schema has several messages").hint(format_args!(
                "choose one with --message:{}",
                words::list(several)
            )),
        ),
    }
}

/// The name that is `wanted`, or the only one that ends so. A type URL serves too.
pub fn find<'a>(names: &[&'a str], wanted: &str) -> Result<&'a str> {
    let wanted = wanted
        .rsplit('/')
        .next()
        .unwrap_or(wanted)
        .trim_start_matches('.');
    if let Some(name) = names.iter().find(|name| **name == wanted) {
        return Ok(name);
    }
    let ending = format!(".{wanted}");
    let found: Vec<_> = names
        .iter()
        .copied()
        .filter(|name| name.ends_with(&ending))
        .collect();
    match found[..] {
        [name] => Ok(name),
        [] => Err(
            Failure::setup(format_args!("the schema has no message `{wanted}`"))
                .hint(suggest(names, wanted)),
        ),
        _ => Err(
            Failure::setup(format_args!("several messages are named `{wanted}`")).hint(
                format_args!("give more of the name:{}", words::list(&found)),
            ),
        ),
    }
}

fn suggest(names: &[&str], wanted: &str) -> String {
    let last_part = |name: &str| name.rsplit('.').next().unwrap_or(name).to_lowercase();
    let wanted = last_part(wanted);
    let mut near: Vec<_> = (names.iter())
        .filter_map(|name| {
            let part = last_part(name);
            let edits = strsim::osa_distance(&part, &wanted);
            (edits <= wanted.len().div_ceil(3) || part.contains(&wanted)).then_some((edits, *name))
        })
        .collect();
    near.sort_unstable();
    let near: Vec<_> = near.into_iter().map(|(_, name)| name).collect();
    match near[..] {
        [] => format!("it has these:{}", words::list(&own(names))),
        [name] => format!("did you mean {name}?"),
        _ => format!("did you mean one of these?{}", words::list(&near)),
    }
}
