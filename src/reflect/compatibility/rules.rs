//! Whether one field can read what another writes.

use alloc::collections::{BTreeMap, BTreeSet};
use core::ops::RangeInclusive;

use crate::reflect::{Field, Kind, Label, MessageType, Value};
use crate::schema::{Layout, Type};

/// Why a field cannot read all that another writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mismatch {
    /// The wire types differ, as those of `fixed64` and `uint64` do.
    WireType,
    /// Only one of the two is `sint32` or `sint64`.
    Zigzag,
    /// The same bytes mean something else: a float and an integer, or bytes that are read as a string or a message.
    Meaning,
    /// The reader's closed enum lacks a number that the writer can send. An open enum can send any.
    ClosedEnum,
    /// The reader has fewer bits.
    Width,
    /// A negative number is read as unsigned, or a large one as negative.
    Sign,
    /// A list is read as one value, or as a map, which keeps one entry for each key.
    List,
    /// The reader keeps one member of a oneof, and the writer can send two of them.
    Oneof,
    /// The reader requires a field that the writer may leave out.
    Required,
    /// One side cannot tell an absent field from zero, and the other has a default that is not zero.
    Default,
}

impl Mismatch {
    /// What follows "which", said of the reader's field.
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::WireType => "has another wire type",
            Self::Zigzag => "differs in zigzag encoding",
            Self::Meaning => "gives the same bytes another meaning",
            Self::ClosedEnum => "is a closed enum that lacks some of its numbers",
            Self::Width => "has too few bits",
            Self::Sign => "differs in sign",
            Self::List => "keeps only some of the elements",
            Self::Oneof => "another member of that oneof can replace",
            Self::Required => "refuses a message that leaves it out",
            Self::Default => "has another value when the field is absent",
        }
    }
}

/// `crowded` is what [`crowded_oneofs`] gives for the owners of the two fields.
pub(super) fn mismatch(
    writer: Option<Field<'_>>,
    reader: Field<'_>,
    crowded: &BTreeSet<&str>,
) -> Option<Mismatch> {
    let is_required = reader.label() == Label::Required;
    let Some(writer) = writer else {
        return is_required.then_some(Mismatch::Required);
    };
    let is_always_sent = writer.label() == Label::Required || is_in_entry(writer);
    let drops_elements = match (writer.label(), reader.label()) {
        (_, Label::Repeated) | (Label::Map, Label::Map) => false,
        (sent, _) => matches!(sent, Label::Repeated | Label::Map),
    };
    let is_implicit = |field: Field<'_>| field.label() == Label::Implicit || is_in_entry(field);
    let differs_if_absent = (is_implicit(writer) && has_default(reader))
        || (is_implicit(reader) && has_default(writer));
    let rules = [
        (drops_elements, Mismatch::List),
        (
            reader.oneof().is_some_and(|name| crowded.contains(name)),
            Mismatch::Oneof,
        ),
        (is_required && !is_always_sent, Mismatch::Required),
        (differs_if_absent && !is_always_sent, Mismatch::Default),
    ];
    of_values(writer, reader).or_else(|| Some(rules.into_iter().find(|rule| rule.0)?.1))
}

/// The reader's oneofs of which the writer can send two members in one message.
pub(super) fn crowded_oneofs<'s>(
    writer: MessageType<'s>,
    reader: MessageType<'s>,
) -> BTreeSet<&'s str> {
    let (mut firsts, mut crowded) = (BTreeMap::new(), BTreeSet::new());
    for member in reader.fields() {
        let (Some(oneof), Some(sent)) = (member.oneof(), writer.field_by_number(member.number()))
        else {
            continue;
        };
        if firsts
            .insert(oneof, sent.oneof())
            .is_some_and(|earlier| earlier.is_none() || earlier != sent.oneof())
        {
            crowded.insert(oneof);
        }
    }
    crowded
}

/// Whether it is the key or the value of a map, which are always written and have no presence.
pub(super) fn is_in_entry(field: Field<'_>) -> bool {
    field.owner().table().layout == Layout::MapEntry
}

/// What keeps one value from being read as it was written.
fn of_values(writer: Field<'_>, reader: Field<'_>) -> Option<Mismatch> {
    let (sent, read) = (writer.entry().ty, reader.entry().ty);
    let in_item = |field: Field<'_>| field.owner().table().layout == Layout::MessageSet;
    let differ = |is: fn(Type) -> bool| is(sent) != is(read);
    if sent.wire_type() != read.wire_type() || in_item(writer) != in_item(reader) {
        return Some(Mismatch::WireType);
    } else if differ(|ty| matches!(ty, Type::Sint32 | Type::Sint64)) {
        return Some(Mismatch::Zigzag);
    } else if read == Type::Bytes {
        return None;
    } else if differ(|ty| matches!(ty, Type::Float | Type::Double))
        || differ(Type::is_message)
        || sent == Type::Bytes
    {
        return Some(Mismatch::Meaning);
    }
    let (can_send, can_read) = (range(sent)?, range(read)?);
    let declared = |field: Field<'_>| match field.kind() {
        Kind::Enum(values) if field.entry().ty == Type::ClosedEnum => Some(BTreeSet::from_iter(
            values.values().map(|(number, _)| i128::from(number)),
        )),
        _ => None,
    };
    // Of a range, the ends stand for all.
    let numbers = declared(writer).unwrap_or_else(|| [*can_send.start(), *can_send.end()].into());
    if let Some(known) = declared(reader) {
        let is_listed = matches!(sent, Type::ClosedEnum | Type::Bool);
        return (!is_listed || !numbers.is_subset(&known)).then_some(Mismatch::ClosedEnum);
    }
    let size = |range: &RangeInclusive<i128>| range.end() - range.start();
    let reason = if size(&can_read) < size(&can_send) {
        Mismatch::Width
    } else {
        Mismatch::Sign
    };
    (!numbers.iter().all(|number| can_read.contains(number))).then_some(reason)
}

/// The numbers that an integer, a bool or an enum can hold.
fn range(ty: Type) -> Option<RangeInclusive<i128>> {
    Some(match ty {
        Type::Bool => 0..=1,
        Type::Int32 | Type::Sint32 | Type::Sfixed32 | Type::OpenEnum | Type::ClosedEnum => {
            i32::MIN.into()..=i32::MAX.into()
        }
        Type::Int64 | Type::Sint64 | Type::Sfixed64 => i64::MIN.into()..=i64::MAX.into(),
        Type::Uint32 | Type::Fixed32 => 0..=u32::MAX.into(),
        Type::Uint64 | Type::Fixed64 => 0..=u64::MAX.into(),
        _ => return None,
    })
}

/// Whether the field stands for something other than zero when it is absent.
fn has_default(field: Field<'_>) -> bool {
    match (field.default_value(), field.kind()) {
        (Some(Value::I32(number) | Value::Enum(number)), _) => number != 0,
        (Some(Value::I64(number)), _) => number != 0,
        (Some(Value::U32(number)), _) => number != 0,
        (Some(Value::U64(number)), _) => number != 0,
        (Some(Value::F32(number)), _) => number.to_bits() != 0,
        (Some(Value::F64(number)), _) => number.to_bits() != 0,
        (Some(Value::Bool(truth)), _) => truth,
        (Some(Value::String(text)), _) => !text.is_empty(),
        (Some(Value::Bytes(bytes)), _) => !bytes.is_empty(),
        (None, Kind::Enum(values)) if field.label() == Label::Optional => values
            .declared_values()
            .next()
            .is_some_and(|(first, _)| first != 0),
        _ => false,
    }
}
