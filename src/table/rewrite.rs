//! Writing a message again.
//!
//! A field is either copied as it lies, or written afresh from its merged value, which leaves out all that
//! later occurrences have hidden. [`splice`] copies a message but for some fields, and [`Held::write`]
//! writes one afresh. Masks, selections, the editor and the parsers of text are made of those two.

use alloc::vec::Vec;

use super::fields::Held;
use super::index::Index;
use super::node::Node;
use super::value::Value;
use crate::Result;
use crate::encode::writer::{Target, Writer};
use crate::index::Runs;
use crate::schema::{Label, Layout, Type};
use crate::wire::{self, Record, Span, varint};

/// What becomes of the entries of a map that is written afresh.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Entries {
    /// They stay as they come, also if a key comes twice.
    InWireOrder,
    /// Only the last of each key stays, in key order.
    ByKey,
}

/// Writes what stays of the fields of a nested message. With none, the message is copied as it is.
pub(crate) type Inner<'i> = Option<&'i dyn Fn(&Node<'_, '_>, &mut Writer<'_, '_>) -> Result<()>>;

impl Held<'_, '_, '_> {
    /// Writes all that the field holds. It fails if that is malformed, as far as it is read.
    pub(crate) fn write(
        &self,
        entries: Entries,
        inner: Inner<'_>,
        out: &mut Writer<'_, '_>,
    ) -> Result<()> {
        let (field, target) = (self.field, self.target());
        match field.label {
            Label::Map => self.write_map(entries, inner, out),
            Label::Repeated if field.packed && self.copy_runs(out)? => Ok(()),
            _ => self.each_value(|one| value(target, one, inner, out)),
        }
    }

    #[inline]
    pub(crate) fn target(&self) -> Target<'_> {
        Target {
            message_type: self.node.message_type,
            field: self.field,
        }
    }

    #[inline(never)]
    fn write_map(
        &self,
        entries: Entries,
        inner: Inner<'_>,
        out: &mut Writer<'_, '_>,
    ) -> Result<()> {
        let mut write = |place: wire::Raw| {
            value(
                self.target(),
                self.node.value(self.field, place.into())?,
                inner,
                out,
            )
        };
        if entries == Entries::InWireOrder {
            return self.entries().try_for_each(|entry| write(entry?.0));
        }
        let mut sorted = Vec::new();
        self.sort_entries(&mut sorted)?;
        sorted.iter().try_for_each(|entry| write(entry.place))
    }

    /// Joins the runs of a packed list without decoding them, and says whether it could.
    #[inline(never)]
    fn copy_runs(&self, out: &mut Writer<'_, '_>) -> Result<bool> {
        let (source, list) = (self.node.source, self.slot.list());
        let tag = wire::tag(self.field.number, self.field.ty.wire_type());
        if self.field.ty == Type::ClosedEnum || Runs::check(source, list, tag).is_err() {
            return Ok(false);
        }
        Runs::new(source, list, tag)
            .try_for_each(|run| out.run(self.target(), run.of(source.buffer)))?;
        Ok(true)
    }
}

/// Writes one value of a field, which for a map is an entry. `inner` then gets the entry's value.
pub(crate) fn value(
    target: Target<'_>,
    one: Value<'_, '_>,
    inner: Inner<'_>,
    out: &mut Writer<'_, '_>,
) -> Result<()> {
    match (one, inner) {
        (Value::Message(entry), _) if entry.message_type.table.layout == Layout::MapEntry => {
            let Some((key, held)) = entry.entry()? else {
                return Ok(());
            };
            out.message(target, |out| {
                out.value(Target::at(entry.message_type, 0), key)?;
                value(Target::at(entry.message_type, 1), held, inner, out)
            })
        }
        (Value::Message(node), Some(inner)) => out.message(target, |out| inner(&node, out)),
        (whole, _) => out.value(target, whole),
    }
}

/// Writes a valid message afresh at every depth: its fields in number order, and then the unknown ones.
pub(crate) fn tidy(node: &Node<'_, '_>, entries: Entries, out: &mut Writer<'_, '_>) -> Result<()> {
    for held in Index::of_partial(node)?.fields(node) {
        held.write(entries, Some(&|node, out| tidy(node, entries, out)), out)?;
    }
    unknown_fields(node, |_| true, out)
}

/// The bytes that a parser of text has written, with the fields in number order.
#[cfg(any(feature = "json", feature = "text"))]
pub(crate) fn sorted(
    message_type: crate::schema::MessageRef<'_>,
    bytes: &[u8],
    depth: u16,
    entries: Entries,
) -> Result<Vec<u8>> {
    let source = crate::source::Source::root(bytes, crate::Limits::new().with_max_depth(depth))?;
    Writer::collect(depth, |out| {
        tidy(&Node::new(message_type, source), entries, out)
    })
}

/// Copies the unknown fields that are `wanted`.
#[inline(never)]
pub(crate) fn unknown_fields(
    node: &Node<'_, '_>,
    wanted: impl Fn(Record) -> bool,
    out: &mut Writer<'_, '_>,
) -> Result<()> {
    for field in node.unknown_fields() {
        let record = field?.record;
        if wanted(record) {
            // An undeclared number from a packed closed enum has no tag of its own yet.
            let (tag, len) = varint::encode(record.tag.into());
            out.encoded(&tag[..len * usize::from(record.extent.start == record.value_at)])?;
            out.encoded(record.extent.of(node.source.buffer))?;
        }
    }
    Ok(())
}

/// Copies a well-formed message but for the fields at the positions `changed`, which ascend.
///
/// `write` gets each of those, to write what it is to hold, before the first field with a higher number.
/// The numbers in them that a closed enum does not declare are unknown fields. So they stay, and come last.
pub(crate) fn splice(
    node: &Node<'_, '_>,
    changed: &[usize],
    mut write: impl FnMut(usize, &mut Writer<'_, '_>) -> Result<()>,
    out: &mut Writer<'_, '_>,
) -> Result<()> {
    let (fields, buffer) = (node.message_type.fields(), node.source.buffer);
    let changed_field = |record| {
        node.claim(record)
            .filter(|(at, _)| changed.binary_search(at).is_ok())
    };
    let (mut waiting, mut may_have_undeclared) = (changed.iter().peekable(), false);
    for fragment in node.source.fragments() {
        let (mut cursor, mut copied) = (node.source.cursor(fragment), fragment.start);
        while let Some(record) = node.record(&mut cursor)? {
            let number = node
                .claim(record)
                .map_or(record, |claimed| claimed.1)
                .number();
            let is_due = |&&at: &&usize| fields[at].number < number;
            let dropped = changed_field(record).map(|(at, _)| &fields[at]);
            if dropped.is_some() || waiting.peek().is_some_and(is_due) {
                out.encoded(Span::new(copied, record.extent.start).of(buffer))?;
                copied = dropped.map_or(record.extent.start, |_| record.extent.end);
            }
            while let Some(&position) = waiting.next_if(is_due) {
                write(position, out)?;
            }
            may_have_undeclared |= dropped
                .is_some_and(|field| field.ty == Type::ClosedEnum || field.label == Label::Map);
        }
        out.encoded(Span::new(copied, fragment.end).of(buffer))?;
    }
    waiting.try_for_each(|&position| write(position, out))?;
    match may_have_undeclared {
        true => unknown_fields(node, |record| changed_field(record).is_some(), out),
        false => Ok(()),
    }
}

/// The same well-formed message with each singular message in one piece, at every depth. It takes linear
/// time however the message is split, and fails if a required field is absent.
#[cfg(feature = "_registry")]
#[cold]
pub(crate) fn joined(node: &Node<'_, '_>) -> Result<Vec<u8>> {
    use super::gather::Gatherer;
    use crate::schema::MessageRef;

    fn join(
        gatherer: Gatherer<'_>,
        ty: MessageRef<'_>,
        fragments: &[Span],
        out: &mut Writer<'_, '_>,
    ) -> Result<()> {
        let slots = gatherer.slots(ty, fragments, |_| Ok(()))?;
        for &fragment in fragments {
            let node = gatherer.node(ty, fragment);
            let mut cursor = node.source.cursor(fragment);
            while let Some(record) = node.record(&mut cursor)? {
                if node
                    .claim(record)
                    .is_none_or(|(at, _)| !ty.fields()[at].ty.is_message())
                {
                    out.encoded(record.extent.of(node.source.buffer))?;
                }
            }
        }
        // A message that has replaced the other members of its oneof comes after them.
        for (position, payloads) in slots.values() {
            let target = Target::at(ty, *position);
            let at_once = if target.field.label.is_list() {
                1
            } else {
                usize::MAX
            };
            for fragments in payloads.chunks(at_once) {
                out.message(target, |out| join(gatherer, target.inner(), fragments, out))?;
            }
        }
        Ok(())
    }

    super::gather::check_required(*node, None, usize::MAX)?;
    let fragments = Vec::from_iter(node.source.fragments());
    Writer::collect(node.source.depth(), |out| {
        join(
            Gatherer::new(node.source),
            node.message_type,
            &fragments,
            out,
        )
    })
}
