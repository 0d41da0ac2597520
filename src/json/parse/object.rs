//! Writing a message: matching the keys of an object to its fields.

use alloc::vec::Vec;

use super::input::Input;
use super::parser::{Aim, Parser, skip_value};
use super::quick::{Known, Quick};
use crate::encode::writer::Writer;
use crate::format::require_names;
use crate::json::error::{Error, Result};
use crate::json::plan::{Plan, Spelling};
use crate::quoted::Quoted;
use crate::schema::{Label, MessageRef};

/// Where an object's members lie.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Site {
    /// In an object of their own.
    Alone,
    /// In an `Any`, whose `@type` has been read.
    AfterType,
    /// In an `Any`, with its `@type` somewhere among them.
    AroundType,
}

impl Parser<'_> {
    /// Adds a whole message to `wire`, and says whether its bytes are in order.
    #[inline(always)]
    pub(super) fn write(
        mut self,
        input: &mut impl Input,
        message_type: MessageRef<'_>,
        wire: &mut Vec<u8>,
    ) -> Result<bool> {
        Writer::append(wire, self.options.limits.max_depth(), |writer| {
            self.message(input, writer, message_type, Plan::of(message_type))
        })?;
        Ok(self.is_in_order)
    }

    /// Writes the fields of a message.
    #[inline(always)]
    pub(super) fn message(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        message_type: MessageRef<'_>,
        plan: &Plan,
    ) -> Result<()> {
        if let Some(special) = plan.special {
            return self.special(input, writer, message_type, plan, special);
        }
        input.open_object()?;
        let quickly = Known::new(message_type, plan)
            .filter(|_| self.is_quick)
            .and_then(|known| {
                input.with_reader(|reader| {
                    let pos = reader.pos;
                    let end = Quick {
                        parser: self,
                        reader,
                        writer,
                    }
                    .members(&known, pos);
                    end.map(|end| reader.pos = end)
                })
            });
        if let Some(outcome) = quickly {
            return outcome.ok_or_else(|| Error::data("the quick way has given up"));
        }
        self.members(input, writer, &message_type, plan, Site::Alone)
    }

    /// Writes the members of the open object.
    #[inline(never)]
    pub(super) fn members(
        &mut self,
        input: &mut impl Input,
        writer: &mut Writer<'_, '_>,
        message_type: &MessageRef<'_>,
        plan: &Plan,
        mut site: Site,
    ) -> Result<()> {
        let message_type = *message_type;
        require_names(message_type, "JSON")?;
        let (mut seen, chosen) = (
            Seen::new(&mut self.stacks.seen, plan),
            self.stacks.chosen.len(),
        );
        let (mut is_first, mut next, mut oneofs, mut required) = (site != Site::AfterType, 0, 0, 0);
        while let Some((position, key)) =
            self.find_field(input, writer, message_type, plan, is_first, &mut site)?
        {
            if !seen.insert(&mut self.stacks.seen, position) {
                return Err(Error::data("expected this field only once").within(key));
            }
            self.is_in_order &= position >= next;
            (is_first, next) = (false, position + 1);
            let (aim, mut is_set) = (Aim::at(message_type, plan, position), false);
            (input.value(|input| {
                self.field(input, writer, aim)
                    .map(|was_set| is_set = was_set)
            }))
            .map_err(|error| error.within(key))?;
            if aim.member.oneof != 0 && is_set {
                let choice = (
                    position,
                    key.len() == aim.member.name(Spelling::Json).text.len(),
                );
                if oneofs & aim.member.oneof != 0 {
                    self.refuse_rival(message_type, plan, chosen, choice)?;
                }
                oneofs |= aim.member.oneof;
                self.stacks.chosen.push(choice);
            } else if aim.target.field.label == Label::Required {
                required += 1;
                is_set
                    .then_some(())
                    .ok_or_else(|| missing(plan, position))?;
            }
        }
        if required < message_type.required() {
            let mut fields = message_type.fields().iter().enumerate();
            let absent = fields.position(|(at, field)| {
                field.label == Label::Required && seen.insert(&mut self.stacks.seen, at)
            });
            return Err(missing(plan, absent.unwrap_or(0)));
        }
        self.stacks.seen.truncate(seen.base);
        self.stacks.chosen.truncate(chosen);
        Ok(())
    }

    /// Reads up to the next key that is a field's, and gives that field's position and the key.
    #[inline]
    fn find_field<'s>(
        &mut self,
        input: &mut impl Input,
        writer: &Writer<'_, '_>,
        message_type: MessageRef<'_>,
        plan: &'s Plan,
        mut is_first: bool,
        site: &mut Site,
    ) -> Result<Option<(usize, &'s str)>> {
        while let Some(key) = input.key(core::mem::take(&mut is_first))? {
            if *site != Site::Alone && key == "@type" {
                site.pass_type()?;
            } else if let Some(found) = plan.find(key, self.options.spelling()) {
                return Ok(Some(found));
            } else if !self.options.skips_unknown() {
                return Err(unknown_key(message_type, key));
            }
            skip_value(input, writer)?;
        }
        Ok(None)
    }

    /// Fails if one of the choices from `base` up is a member of the same oneof as `choice`.
    #[cold]
    fn refuse_rival(
        &self,
        message_type: MessageRef<'_>,
        plan: &Plan,
        base: usize,
        choice: (usize, bool),
    ) -> Result<()> {
        let slot = |(position, _): (usize, bool)| message_type.fields()[position].slot;
        let key = |(position, is_json): (usize, bool)| {
            Quoted(
                &plan.members[position]
                    .name(if is_json {
                        Spelling::Json
                    } else {
                        Spelling::Proto
                    })
                    .text,
            )
        };
        match self.stacks.chosen[base..]
            .iter()
            .find(|&&rival| slot(rival) == slot(choice))
        {
            Some(&rival) => Err(Error::data(format_args!(
                "expected one member of a oneof, found {} and {}",
                key(rival),
                key(choice)
            ))),
            None => Ok(()),
        }
    }
}

impl Site {
    /// Notes that the key `@type` has come.
    pub(super) fn pass_type(&mut self) -> Result<()> {
        match core::mem::replace(self, Self::AfterType) {
            Self::AroundType => Ok(()),
            _ => Err(not_once("@type")),
        }
    }
}

/// The positions of the fields that an object has had. Those past the first 64 lie on a stack.
struct Seen {
    first: u64,
    base: usize,
}

impl Seen {
    #[inline(always)]
    fn new(stack: &mut Vec<u64>, plan: &Plan) -> Self {
        let base = stack.len();
        if plan.members.len() > 64 {
            stack.resize(base + plan.members.len() / 64, 0);
        }
        Self { first: 0, base }
    }

    /// Says whether the position is new.
    #[inline(always)]
    fn insert(&mut self, stack: &mut [u64], position: usize) -> bool {
        let bit = 1 << (position % 64);
        let before = match position {
            ..64 => {
                let before = self.first;
                self.first |= bit;
                before
            }
            _ => {
                let word = &mut stack[self.base + position / 64 - 1];
                core::mem::replace(word, *word | bit)
            }
        };
        before & bit == 0
    }
}

#[cold]
fn missing(plan: &Plan, position: usize) -> Error {
    Error::data(crate::ErrorKind::MissingRequired)
        .within(&plan.members[position].name(Spelling::Json).text)
}

#[cold]
pub(super) fn not_once(key: &str) -> Error {
    Error::data(format_args!("expected the key \"{key}\" once in this Any"))
}

#[cold]
pub(super) fn unknown_key(message_type: MessageRef<'_>, key: &str) -> Error {
    Error::data(format_args!(
        "expected a field of {}, found the key {}",
        message_type.name(),
        Quoted(key)
    ))
}
