//! Comparing messages of a loaded type, and listing where they differ.

use alloc::string::String;
use core::fmt::{self, Write};
use core::hash::{Hash, Hasher};
use core::ops::ControlFlow;

use super::holder::Holder;
use super::{Error, Field, Message, MessageType, Value};
use crate::index::Slot;
use crate::redact::Redacted;
use crate::schema::Type;
use crate::table::compare::{self, Halt, Observer, Pair, Place, Step};
use crate::table::{self, Key, Node, check, hash};
use crate::well_known::Any;
use crate::{ByValue, raw, wire};

/// A place where two messages differ, from [`Message::diff`].
///
/// In or below a `debug_redact` field, and at the bytes in an `Any`, its `Debug` shows only that field's name.
#[derive(Clone)]
#[non_exhaustive]
pub struct Difference<'s, 'a> {
    /// The way there, such as `items[2].labels["team"]`. An unknown field shows as its number, and
    /// further ones with the same number and wire type as `9[1]` and so on.
    pub path: String,
    /// What the first message has there, if anything.
    pub left: Option<DiffValue<'s, 'a>>,
    /// What the second has.
    pub right: Option<DiffValue<'s, 'a>>,
    /// The outermost `debug_redact` field on the way there.
    secret: Option<&'s str>,
}

impl fmt::Debug for Difference<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Difference");
        match self.secret {
            Some(name) => shown.field(name, &Redacted),
            None => (shown.field("path", &self.path))
                .field("left", &self.left)
                .field("right", &self.right),
        };
        shown.finish()
    }
}

/// One side of a [`Difference`].
#[derive(Clone, Debug)]
pub enum DiffValue<'s, 'a> {
    /// One value, never a whole list or map, and its field. In a map that is the entry's `value`.
    Known(Field<'s>, Value<'s, 'a>),
    /// The value of an unknown field.
    Unknown(raw::Value<'a>),
}

impl<'s, 'a> Message<'s, 'a> {
    /// Calls `visit` for each place where the values of two messages differ, until it breaks.
    ///
    /// Values are compared as by [`ByValue`], except that two `Any`s with the same URL are opened if
    /// the schema has their type and both are valid. Lists are compared by position, and maps by key.
    /// A message that only one side has is one difference.
    ///
    /// It validates both, costs what `ByValue` does, and allocates for each difference. It fails
    /// before the first call if a message is not valid, or if their types differ.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// let (old, new) = (user_type.parse(b"\x08\x07\x12\x01a")?, user_type.parse(b"\x12\x01b\x08\x07")?);
    /// let mut paths = Vec::new();
    /// old.diff(&new, |difference| {
    ///     paths.push(difference.path);
    ///     std::ops::ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(paths, ["tags[0]"]);
    /// assert_ne!(wireview::ByValue(old), wireview::ByValue(new));
    /// # Ok::<(), wireview::reflect::Error>(())
    /// ```
    pub fn diff(
        &self,
        other: &Self,
        mut visit: impl FnMut(Difference<'s, 'a>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        other.expect_type(self.message_type())?;
        self.validate()?;
        other.validate()?;
        let mut reporter = Reporter {
            root: self.holder(),
            visit: &mut visit,
            error: None,
        };
        match compare::compare([self.node(), other.node()], None, &mut reporter) {
            Err(Halt::Fault(error)) => Err(self.holder().explain(error)),
            Ok(()) | Err(Halt::Enough) => reporter.error.map_or(Ok(()), Err),
        }
    }
}

struct Reporter<'v, 's, 'a> {
    root: Holder<'s, 'a>,
    visit: &'v mut dyn FnMut(Difference<'s, 'a>) -> ControlFlow<()>,
    error: Option<Error>,
}

impl<'s, 'a> Observer<'s, 'a> for Reporter<'_, 's, 'a> {
    fn differ(&mut self, place: &Place<'_, 's, 'a>, values: Pair<'s, 'a>) -> Result<(), Halt> {
        if let Some(payloads) = self.payloads_of_any(place) {
            return compare::compare(payloads, Some(place), self);
        }
        match self.report(place, values) {
            Ok(ControlFlow::Continue(())) => Ok(()),
            ended => {
                self.error = ended.err();
                Err(Halt::Enough)
            }
        }
    }
}

impl<'s, 'a> Reporter<'_, 's, 'a> {
    /// The two messages at `place`, if that is the payload of `Any`s that can be opened.
    #[inline(never)]
    fn payloads_of_any(&self, place: &Place<'_, 's, 'a>) -> Option<[Node<'s, 'a>; 2]> {
        let holder_type = place.holders[0].message_type;
        let (Step::Field(1), "google.protobuf.Any", [url, payload]) =
            (place.step, holder_type.name(), holder_type.fields())
        else {
            return None;
        };
        if (url.ty, url.label.is_list(), payload.ty) != (Type::String, false, Type::Bytes) {
            return None;
        }
        let open = |any: Node<'s, 'a>| {
            let slot = |position| Some(any.lookup(position).ok()?.unwrap_or(Slot::EMPTY));
            let Ok(table::Value::Str(url)) = any.value(url, slot(0)?) else {
                return None;
            };
            let ty = self.root.ty().schema.message(Any::name_in(url)?)?;
            let inner = Any::payload(any, slot(1)?, ty.handle()).ok()?;
            check::validate(inner).ok().map(|()| (url, inner))
        };
        let (left, right) = (open(place.holders[0])?, open(place.holders[1])?);
        (left.0 == right.0).then_some([left.1, right.1])
    }

    #[inline(never)]
    fn report(
        &mut self,
        place: &Place<'_, 's, 'a>,
        values: Pair<'s, 'a>,
    ) -> Result<ControlFlow<()>, Error> {
        let [left, right] = values.map(|value| value.map(|value| self.side(place, value)));
        let (left, right) = (left.transpose()?, right.transpose()?);
        let mut path = String::new();
        write_path(place, &mut path);
        Ok((self.visit)(Difference {
            path,
            left,
            right,
            secret: secret(place, true),
        }))
    }

    fn side(
        &self,
        place: &Place<'_, 's, 'a>,
        value: table::Value<'s, 'a>,
    ) -> Result<DiffValue<'s, 'a>, Error> {
        let position = match place.step {
            Step::Field(position) | Step::Element(position, _) | Step::Entry(position, _) => {
                position
            }
            Step::Unknown(tag, _) => return Ok(DiffValue::Unknown(unknown(tag, value))),
        };
        let table = place.holders[0].message_type.table;
        let owner = MessageType {
            table,
            ..self.root.ty()
        };
        let mut field = Field { owner, position };
        if let Step::Entry(..) = place.step {
            (field.owner, field.position) = (field.message_type(), 1);
        }
        Ok(DiffValue::Known(field, self.root.convert(field, value)?))
    }
}

fn unknown<'a>(tag: u32, value: table::Value<'_, 'a>) -> raw::Value<'a> {
    match (value, tag & 7) {
        (table::Value::U64(bits), wire::VARINT) => raw::Value::Varint(bits),
        (table::Value::U64(bits), wire::I32) => raw::Value::I32(bits as u32),
        (table::Value::U64(bits), _) => raw::Value::I64(bits),
        (table::Value::Bytes(bytes), _) => raw::Value::Len(bytes),
        (table::Value::Message(group), _) => {
            raw::Value::Group(group.fragment_bytes().next().unwrap_or_default())
        }
        _ => unreachable!("an unknown field has no other value"),
    }
}

/// The payload of an `Any` counts only if the way ends there, since it could not be opened.
fn secret<'s>(place: &Place<'_, 's, '_>, is_last: bool) -> Option<&'s str> {
    place
        .above
        .and_then(|above| secret(above, false))
        .or_else(|| match place.step {
            Step::Field(position) | Step::Element(position, _) | Step::Entry(position, _) => {
                let field = &place.holders[0].message_type.fields()[position];
                let is_payload = is_last && place.holders[0].message_type.is_any_payload(field);
                (field.debug_redact || is_payload).then_some(field.names.field)
            }
            Step::Unknown(..) => None,
        })
}

fn write_path(place: &Place<'_, '_, '_>, out: &mut String) {
    if let Some(above) = place.above {
        write_path(above, out);
        out.push('.');
    }
    let name = |position| place.holders[0].message_type.field_name(position);
    // A `String` takes whatever is written.
    let _ = match place.step {
        Step::Field(position) => out.write_str(name(position)),
        Step::Element(position, nth) => write!(out, "{}[{nth}]", name(position)),
        Step::Entry(position, key) => {
            out.push_str(name(position));
            match key {
                Key::Bool(truth) => write!(out, "[{truth}]"),
                Key::Signed(number) => write!(out, "[{number}]"),
                Key::Unsigned(number) => write!(out, "[{number}]"),
                Key::Str(text) => write!(out, "[{text:?}]"),
                Key::Bytes(bytes) => match core::str::from_utf8(bytes) {
                    Ok(text) => write!(out, "[{text:?}]"),
                    Err(_) => write!(out, "[\"{}\"]", bytes.escape_ascii()),
                },
            }
        }
        Step::Unknown(tag, 0) => write!(out, "{}", tag >> 3),
        Step::Unknown(tag, nth) => write!(out, "{}[{nth}]", tag >> 3),
    };
}

/// Messages of different types are not equal.
impl PartialEq for ByValue<Message<'_, '_>> {
    fn eq(&self, other: &Self) -> bool {
        let nodes = [self.0.node(), other.0.node()];
        self.0.message_type() == other.0.message_type()
            && compare::equal(nodes, || nodes.map(|node| check::validate(node).is_ok()))
    }
}

impl Eq for ByValue<Message<'_, '_>> {}

impl Hash for ByValue<Message<'_, '_>> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash::hash(self.0.node(), check::validate(self.0.node()).is_ok(), state);
    }
}
