//! The occurrences of fields in a message, and what a schema or a guess makes of them.

use std::fmt::{self, Display};
use std::ops::Range;

use wireview::raw::{self, Value};
use wireview::reflect::{Field, Kind, MessageType, Schema};
use wireview::{ErrorKind, Limits};

use crate::escape::Escaped;
use crate::failure::{Failure, Result};

/// One message at some depth of a buffer.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// The outermost message, from whose start offsets count.
    pub buffer: &'a [u8],
    start: usize,
    end: usize,
    pub ty: Option<MessageType<'a>>,
    /// What is left of the depth limit.
    limits: Limits,
    /// Where the type of an `Any` is sought, if those are to be opened.
    any_types: Option<&'a Schema>,
    /// The extension that it holds, if this is an item of a MessageSet.
    item: Option<Field<'a>>,
}

/// One well-formed occurrence of a field.
pub struct Record<'a> {
    pub key: Key<'a>,
    pub value: Value<'a>,
    /// From the tag to the end of the value, or of the end-group tag.
    pub range: Range<usize>,
    /// As the library has it, with offsets from the start of its message.
    occurrence: raw::Field<'a>,
}

/// A field number, and the field that the schema has for it.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub number: u32,
    pub declared: Option<Field<'a>>,
}

/// The first thing that is wrong with a message.
pub struct Fault {
    pub failure: Failure,
    pub kind: ErrorKind,
    pub offset: usize,
}

impl<'a> Scope<'a> {
    pub fn root(buffer: &'a [u8], ty: Option<MessageType<'a>>, limits: Limits) -> Self {
        Self {
            buffer,
            start: 0,
            end: buffer.len(),
            ty,
            limits,
            any_types: None,
            item: None,
        }
    }

    /// The same message, in which an `Any` that holds one of these types counts as holding a message.
    pub fn opening_any(self, any_types: Option<&'a Schema>) -> Self {
        Self { any_types, ..self }
    }

    /// The same message without a schema.
    pub fn untyped(self) -> Self {
        Self { ty: None, ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// The message in `range`, one level down. `None` if that passes the depth limit.
    pub fn below(self, range: Range<usize>, ty: Option<MessageType<'a>>) -> Option<Self> {
        let limits = self
            .limits
            .with_max_depth(self.limits.max_depth().checked_sub(1)?);
        Some(Self {
            start: range.start,
            end: range.end,
            ty,
            limits,
            item: None,
            ..self
        })
    }

    /// What the library finds wrong with the outermost message.
    pub fn fault(self) -> Option<Fault> {
        let Some(ty) = self.ty else {
            let error = self.fields().find_map(Result::err)?;
            let failure = Failure::malformed(error, Some(error.kind()));
            return Some(Fault {
                failure,
                kind: error.kind(),
                offset: error.offset(),
            });
        };
        let parsed = ty.parse_with(self.buffer, self.limits);
        let error = parsed.and_then(|message| message.validate()).err()?;
        Some(Fault {
            kind: error.kind()?,
            offset: error.offset()?,
            failure: error.into(),
        })
    }

    /// What is wrong with the message in `range`, with offsets from its own start.
    pub fn fault_below(self, range: Range<usize>, ty: MessageType<'a>) -> Option<Fault> {
        let limits = self.below(range.clone(), None)?.limits;
        Self::root(&self.buffer[range], Some(ty), limits).fault()
    }

    pub fn validate(self) -> Result {
        self.fault().map_or(Ok(()), |fault| Err(fault.failure))
    }

    fn fields(self) -> raw::Fields<'a> {
        raw::fields_with(&self.buffer[self.range()], self.limits)
    }

    pub fn key(self, number: u32) -> Key<'a> {
        Key {
            number,
            declared: (self.ty.and_then(|ty| ty.field_by_number(number)))
                .or(self.item.filter(|_| number == 3)),
        }
    }

    /// The records up to the first that is malformed, which [`fault`](Self::fault) reports.
    pub fn records(self) -> impl Iterator<Item = Record<'a>> {
        self.fields()
            .map_while(Result::ok)
            .map(move |field| Record {
                key: self.key(field.number()),
                value: field.value(),
                range: self.start + field.range().start..self.start + field.range().end,
                occurrence: field,
            })
    }

    /// Where the varint at `at` ends, and its value, if it is whole within this message.
    pub fn varint(self, at: usize) -> Option<(usize, u64)> {
        let (value, len) = raw::decode_varint(&self.buffer[at..self.end]).ok()?;
        Some((at + len, value))
    }

    /// Where the value of `record` lies, without tags and length.
    pub fn payload(self, record: &Record<'_>) -> Range<usize> {
        let Range { start, end } = record.range;
        let after_tag = || self.varint(start).map_or(end, |(after, _)| after);
        match record.value {
            Value::Len(bytes) => end - bytes.len()..end,
            Value::Group(bytes) => after_tag()..after_tag() + bytes.len(),
            _ => after_tag()..end,
        }
    }

    /// The message inside `record`: the one that the schema declares, or else a guessed one.
    pub fn inside(self, record: &Record<'a>) -> Option<Self> {
        match (record.field().map(Field::kind), record.value) {
            (Some(Kind::Message(ty) | Kind::Group(ty)), _) => {
                self.below(self.payload(record), Some(ty))
            }
            (None, Value::Group(_)) => Some(Self {
                item: self.item(record).map(|(field, _)| field),
                ..self.below(self.payload(record), None)?
            }),
            (None, Value::Len(bytes)) if !reads_as_text(bytes) => (self
                .below(self.payload(record), None))
            .filter(|inner| inner.fields().all(|field| field.is_ok())),
            (Some(Kind::Bytes), Value::Len(bytes)) => {
                let ty = self.packed_type(record.key)?;
                let inner = self.below(self.payload(record), Some(ty))?;
                let verdict = ty
                    .parse_with(bytes, inner.limits)
                    .and_then(|message| message.validate());
                let is_sound = verdict
                    .err()
                    .is_none_or(|error| error.kind() == Some(ErrorKind::MissingRequired));
                is_sound.then_some(inner)
            }
            _ => None,
        }
    }

    /// The extension in `record` and where its message lies, if that is an item of a MessageSet.
    pub fn item(self, record: &Record<'a>) -> Option<(Field<'a>, Range<usize>)> {
        matches!(record.value, Value::Group(_)).then_some(())?;
        let (field, opened) = self.ty?.field_of(record.occurrence)?;
        let (Value::Len(message), end) = (opened.value(), self.start + opened.range().end) else {
            return None;
        };
        Some((field, end - message.len()..end))
    }

    /// The type that an `Any` names, if this is one and `key` is that of its value.
    fn packed_type(self, key: Key<'_>) -> Option<MessageType<'a>> {
        self.type_in_any(key, self.any_types?)
    }

    /// The same, among `types`.
    pub fn type_in_any<'s>(self, key: Key<'_>, types: &'s Schema) -> Option<MessageType<'s>> {
        (key.number == 2).then_some(())?;
        self.ty.filter(|ty| ty.name() == "google.protobuf.Any")?;
        let urls = self.records().filter_map(|record| match record.value {
            Value::Len(url) if record.key.number == 1 => Some(url),
            _ => None,
        });
        types.message_at_url(std::str::from_utf8(urls.last()?).ok()?)
    }

    /// What there is of the message in the field with this `key`, whose value starts at `start` and
    /// should go on beyond this message. `None` unless that is well formed up to the cut.
    pub fn cut_short(self, key: Key<'a>, start: usize) -> Option<Self> {
        let field = key.declared.filter(|field| field.accepts(Value::Len(&[])));
        let ty = match field.map(Field::kind) {
            Some(Kind::Message(ty)) => Some(ty),
            Some(_) => Some(self.packed_type(key)?),
            None if reads_as_text(&self.buffer[start..self.end]) => return None,
            None => None,
        };
        let inner = self.below(start..self.end, ty)?;
        let is_cut = |(kind, _)| kind == ErrorKind::Truncated;
        inner.malformed().is_none_or(is_cut).then_some(inner)
    }

    /// The number of the field at `start` and what there is of it, if it is a message that is cut short.
    pub fn cut_field(self, start: usize) -> Option<(u32, Self)> {
        let (after_tag, tag) = self.varint(start).filter(|(_, tag)| tag & 7 == 2)?;
        let (value, len) = self
            .varint(after_tag)
            .filter(|&(value, len)| len > (self.end - value) as u64)?;
        let key = self.key(u32::try_from(tag).ok()? >> 3);
        let inner = self
            .cut_short(key, value)
            .filter(|_| key.number > 0 && len < 1 << 31)?;
        (inner.ty.is_some() == self.ty.is_some()).then_some((key.number, inner))
    }

    /// What ends the [`records`](Self::records) early, and at which byte.
    pub fn malformed(self) -> Option<(ErrorKind, usize)> {
        let error = self.fields().find_map(Result::err)?;
        Some((error.kind(), self.start + error.offset()))
    }
}

/// Short words often parse as messages too, and are likelier to be words. But a line feed or a tab
/// in front is likelier to be the tag of field 1, and lengths that add up exactly are no chance.
pub fn reads_as_text(bytes: &[u8]) -> bool {
    let is_plain = |byte: &u8| !byte.is_ascii_control() || byte.is_ascii_whitespace();
    let is_string = |field: wireview::Result<raw::Field<'_>>| {
        field.is_ok_and(|field| matches!(field.value(), Value::Len(_)))
    };
    !bytes.first().is_some_and(u8::is_ascii_control)
        && bytes.iter().all(is_plain)
        && std::str::from_utf8(bytes).is_ok()
        && (bytes.is_empty() || !raw::fields(bytes).all(is_string))
}

impl<'a> Record<'a> {
    /// The declared field, if the wire type agrees with it.
    pub fn field(&self) -> Option<Field<'a>> {
        self.key.declared.filter(|field| field.accepts(self.value))
    }

    /// The key that a parser files it under: with the wrong wire type it is an unknown field.
    pub fn effective_key(&self) -> Key<'a> {
        Key {
            declared: self.field(),
            ..self.key
        }
    }

    /// The name that the encoding guide has for its wire type.
    pub fn wire_type(&self) -> &'static str {
        match self.value {
            Value::Varint(_) => "VARINT",
            Value::I64(_) => "I64",
            Value::Len(_) => "LEN",
            Value::Group(_) => "SGROUP",
            Value::I32(_) => "I32",
        }
    }
}

/// The name, or else the number.
impl Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.declared {
            Some(field) => Escaped(field.name()).fmt(f),
            None => self.number.fmt(f),
        }
    }
}
