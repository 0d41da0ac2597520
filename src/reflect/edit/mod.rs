//! Building and changing messages by paths.

mod apply;
mod draft;
mod items;
mod room;
mod values;

use alloc::vec::Vec;
use core::fmt;

use self::apply::{Change, Refusal};
use self::draft::Draft;
use self::room::{NODE, Room};
use super::path::{self, Pick, Scanner, Step};
use super::{Error, Message, MessageType, Value};
use crate::Limits;
use crate::encode::writer::Writer;
use crate::schema::{Label, MessageRef};
use crate::table::check;

/// A message that is being built or changed. It owns its data.
///
/// Paths are those of a [`Query`](super::Query). One that passes through a list changes each
/// element, and messages on the way are made if they are absent. What no path names is copied as it
/// is, unknown fields included. A call that fails changes no value.
///
/// The first change to a field costs a few passes over its message. Further ones cost only their path
/// and their value, except that a path through all the elements of a list copies that list. It takes
/// about the memory of the encoded message, and a change that would pass the [`Limits`] fails.
///
/// ```
#[doc = include_str!("../example.md")]
/// let mut user = user_type.parse(b"\x08\x07\x78\x01")?.edit()?;
/// user.clear("id")?.append("tags", "vip")?.set("role", "ADMIN")?.set(r#"scores["go"]"#, 9)?;
/// assert_eq!(user.finish()?, b"\x12\x03vip\x18\x01\x22\x06\x0a\x02go\x10\x09\x78\x01");
///
/// let mut new = wireview::reflect::Editor::new(user_type);
/// assert!(new.set("id", 1_u64 << 40).is_err());
/// assert_eq!(new.set("id", 7)?.finish()?, b"\x08\x07");
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
#[derive(Clone)]
pub struct Editor<'s> {
    ty: MessageType<'s>,
    limits: Limits,
    draft: Draft,
    /// How many bytes it has been given, from which the default limit on memory follows.
    given: usize,
    /// About how much memory it takes.
    held: usize,
}

impl<'s> Message<'s, '_> {
    /// Starts changing a copy of the message. It costs and fails as [`validate`](Self::validate)
    /// does, except that `required` fields inside it may be absent until the end.
    ///
    /// The editor has the limits that the message was parsed with. That of a nested message has what is
    /// left of the depth, and the default limit on memory.
    pub fn edit(&self) -> Result<Editor<'s>, Error> {
        let (mut editor, mut node) = (Editor::new(self.message_type()), self.node());
        node.message_type = editor.partial_type();
        check::validate(node).map_err(|error| self.holder().explain(error))?;
        editor.limits = self.limits();
        editor.given = node.fragment_bytes().map(<[u8]>::len).sum();
        editor.held = editor.given;
        let limit = editor.limits.max_memory(editor.given);
        Room(limit)
            .take(editor.held)
            .map_err(|error| editor.fault(error))?;
        editor.draft = Draft::of(node);
        Ok(editor)
    }
}

impl<'s> Editor<'s> {
    /// Starts with an empty message.
    pub fn new(message_type: MessageType<'s>) -> Self {
        Self {
            ty: message_type,
            limits: Limits::new(),
            draft: Draft::default(),
            given: 0,
            held: 0,
        }
    }

    /// The same editor with other limits on depth and memory.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Sets a field, an element such as `items[2]` or the value of a key such as `labels["team"]`.
    /// That clears the other members of a oneof. A whole list or map takes a [`Value::List`] or
    /// [`Value::Map`].
    ///
    /// A number of any type fits a field that can hold it. An enum takes a name or a number, and a
    /// message field a [`Message`] of that name or its encoded bytes. Fails if the path has a mistake,
    /// if an index lies past the end of its list, or if the value does not fit or is malformed.
    pub fn set<'t, 'a>(
        &mut self,
        path: &str,
        value: impl Into<Value<'t, 'a>>,
    ) -> Result<&mut Self, Error> {
        let (value, limits) = (value.into(), self.limits);
        self.change(path, &|last, _| {
            Ok(
                match last.pick == Pick::Whole && last.entry.label.is_list() {
                    true => Change::Replace(items::collection(last.field, &value, false, limits)?),
                    false => Change::Set(items::item(last.value_field(), &value, limits)?),
                },
            )
        })
    }

    /// Adds a value, or all those of a [`Value::List`], to the end of a list. It fails as
    /// [`set`](Self::set) does, and if the path does not end at a list.
    pub fn append<'t, 'a>(
        &mut self,
        path: &str,
        value: impl Into<Value<'t, 'a>>,
    ) -> Result<&mut Self, Error> {
        let (value, limits) = (value.into(), self.limits);
        self.change(path, &|last, scanner| {
            if (last.entry.label, &last.pick) != (Label::Repeated, &Pick::Whole) {
                return Err(scanner.mistake(last.position, "only a whole list can be appended to"));
            }
            items::collection(last.field, &value, true, limits).map(Change::Append)
        })
    }

    /// Removes a field, an element or a key, if it is there. Later elements move up.
    ///
    /// Fails if the path has a mistake, or if an index lies past the end of its list.
    pub fn clear(&mut self, path: &str) -> Result<&mut Self, Error> {
        self.change(path, &|_, _| Ok(Change::Clear))
    }

    /// Encodes the message and validates it, in linear time. Editing may go on afterwards.
    ///
    /// Fails if a `required` field is absent, or if the message has grown too deep or too large.
    pub fn finish(&self) -> Result<Vec<u8>, Error> {
        let write = |writer: &mut Writer<'_, '_>| self.draft.write(self.partial_type(), writer);
        let bytes =
            Writer::collect(self.limits.max_depth(), write).map_err(|error| self.fault(error))?;
        self.ty.parse_with(&bytes, self.limits)?.validate()?;
        Ok(bytes)
    }

    fn change(&mut self, path: &str, plan: &Plan<'_>) -> Result<&mut Self, Error> {
        let mut scanner = Scanner::new("path", path);
        let (steps, ty) = (path::parse(self.ty, &mut scanner)?, self.partial_type());
        if !scanner.rest().is_empty() {
            return Err(scanner.expected("the end"));
        }
        if let Some(step) = steps.iter().find(|step| step.picks_by_key_in_list()) {
            return Err(scanner.mistake(step.position, "an edit picks from a list by an index"));
        }
        let change = plan(&steps[steps.len() - 1], &scanner)?;
        self.given = self
            .given
            .saturating_add(change.weight() + NODE * steps.len());
        let limit = self.limits.max_memory(self.given).min(isize::MAX as usize);
        let left = limit.saturating_sub(self.held);
        let mut room = Room(left);
        let outcome = self.draft.apply(ty, &steps, &change, &mut room);
        self.held = match outcome {
            Err(Refusal::Limit(_)) => self.draft.weight(),
            _ => (self.held + left).saturating_sub(room.0),
        };
        match outcome {
            Ok(()) => Ok(self),
            Err(Refusal::Limit(error)) => Err(self.fault(error)),
            Err(Refusal::Gap(step, len)) => {
                let field = step.field;
                let problem =
                    alloc::format!("the index is past the end of {field:?}, whose length is {len}");
                Err(scanner.mistake(step.position, problem))
            }
        }
    }

    fn partial_type(&self) -> MessageRef<'s> {
        let (table, registry) = (self.ty.table, self.ty.schema.registry.partial());
        MessageRef { table, registry }
    }

    /// All that a draft holds has been validated, so only a limit can be at fault.
    fn fault(&self, error: crate::Error) -> Error {
        Error::data(self.ty, &[], error)
    }
}

/// Decides what to do at the last step of a path.
type Plan<'p> = dyn Fn(&Step<'_>, &Scanner<'_>) -> Result<Change, Error> + 'p;

impl fmt::Debug for Editor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Editor({:?})", self.ty)
    }
}
