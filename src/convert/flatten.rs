//! Writing a message again in its plain form, for code that has a heap.

use alloc::vec::Vec;

use crate::Result;
use crate::dynamic::Node;
use crate::dynamic::gather::Gatherer;
use crate::encode::writer::{Target, Writer};
use crate::schema::MessageRef;
use crate::wire::Span;

/// The same message, with its fields in number order and the unknown ones last, each singular message
/// in one piece, and each packed list in one run. It must be well formed.
#[cold]
pub(crate) fn flatten(node: Node<'_, '_>) -> Result<Vec<u8>> {
    let (gatherer, fragments) = (
        Gatherer::new(node.source),
        Vec::from_iter(node.source.fragments()),
    );
    Writer::collect(node.source.depth(), |writer| {
        write(gatherer, node.message_type, &fragments, writer)
    })
}

fn write(
    gatherer: Gatherer<'_>,
    message_type: MessageRef<'_>,
    fragments: &[Span],
    writer: &mut Writer<'_, '_>,
) -> Result<()> {
    const UNKNOWN: usize = u32::MAX as usize;
    let slots = gatherer.slots(message_type, fragments, |_| Ok(()))?;
    // Each occurrence that is no message, and one stand-in for all that a field of messages holds.
    // There may be one for every two bytes, so each is only a position, a start and an end.
    let mut parts = Vec::new();
    for &fragment in fragments {
        let node = gatherer.node(message_type, fragment);
        let mut cursor = node.source.cursor(fragment);
        while let Some(record) = node.record(&mut cursor)? {
            let position = node.claim(record).map_or(UNKNOWN, |claimed| claimed.0);
            if (message_type.fields().get(position)).is_none_or(|field| !field.ty.is_message()) {
                parts.push([position, record.extent.start, record.extent.end].map(|n| n as u32));
            }
        }
    }
    let messages = slots.values().filter(|(_, payloads)| !payloads.is_empty());
    parts.extend(messages.map(|&(position, _)| [position as u32, 0, 0]));
    parts.sort_unstable();

    for part in parts {
        let [position, start, end] = part.map(|n| n as usize);
        let extent = Span::new(start, end);
        let node = gatherer.node(message_type, extent);
        let record = node.record(&mut node.source.cursor(extent))?;
        let bytes = |span: Span| span.of(gatherer.buffer());
        let Some(field) = message_type.fields().get(position) else {
            record.map_or(Ok(()), |record| writer.encoded(bytes(record.extent)))?;
            continue;
        };
        let (target, slot) = (Target::at(message_type, position), slots.get(&field.slot));
        // Of a oneof, only the member that came last is kept.
        let payloads = slot.filter(|slot| slot.0 == position).map(|slot| &slot.1);
        match (record, payloads) {
            (Some(record), _) if field.packed && field.is_run(record.wire_type()) => {
                writer.run(target, bytes(record.payload()))?;
            }
            (Some(record), None)
                if field.slot.is_oneof() && message_type.admits(field, record.value.bits()) => {}
            (Some(record), _) => writer.encoded(bytes(record.extent))?,
            (None, payloads) => {
                let at_once = if field.label.is_list() { 1 } else { usize::MAX };
                for fragments in payloads.into_iter().flat_map(|all| all.chunks(at_once)) {
                    writer.message(target, |writer| {
                        write(gatherer, target.inner(), fragments, writer)
                    })?;
                }
            }
        }
    }
    Ok(())
}
