//! Writing a message again with none of its messages split, for readers that have a heap.

use alloc::vec::Vec;

use super::gather::Gatherer;
use super::node::Node;
use crate::schema::{MessageRef, Type};
use crate::wire::{self, END_GROUP, LEN, MAX_LEN, START_GROUP, Span, varint};
use crate::{Error, ErrorKind, Result};

/// The same message, in which each singular message occurs once. It must be well formed.
#[cold]
pub(crate) fn flatten(node: Node<'_, '_>) -> Result<Vec<u8>> {
    let (mut out, fragments) = (Vec::new(), Vec::from_iter(node.source.fragments()));
    write(
        Gatherer::new(node.source),
        node.message_type,
        &fragments,
        &mut out,
    )?;
    Ok(out)
}

fn write(
    gatherer: Gatherer<'_>,
    message_type: MessageRef<'_>,
    fragments: &[Span],
    out: &mut Vec<u8>,
) -> Result<()> {
    let fields = message_type.fields();
    for &fragment in fragments {
        let node = gatherer.node(message_type, fragment);
        let mut cursor = node.source.cursor(fragment);
        while let Some(record) = node.record(&mut cursor)? {
            if !(message_type.taker(record.tag)).is_some_and(|at| fields[at].ty.is_message()) {
                out.extend_from_slice(record.extent.of(node.source.buffer));
            }
        }
    }
    // Messages come last. One that is left here is the last member of its oneof, so it still wins.
    for (position, payloads) in gatherer
        .slots(message_type, fragments, |_| Ok(()))?
        .into_values()
    {
        let (field, inner) = (
            &fields[position],
            message_type.message_of(&fields[position]),
        );
        let at_once = if field.label.is_list() { 1 } else { usize::MAX };
        for fragments in payloads.chunks(at_once) {
            if field.ty == Type::Group {
                put_tag(field.number, START_GROUP, out);
                write(gatherer, inner, fragments, out)?;
                put_tag(field.number, END_GROUP, out);
                continue;
            }
            // A length that is padded to five bytes can be filled in without moving anything.
            put_tag(field.number, LEN, out);
            out.extend([0; 5]);
            let start = out.len();
            write(gatherer, inner, fragments, out)?;
            if out.len() > MAX_LEN {
                return Err(Error::new(ErrorKind::TooLarge, MAX_LEN));
            }
            let padded = varint::spread((out.len() - start) as u64) | 0x8080_8080;
            out[start - 5..start].copy_from_slice(&padded.to_le_bytes()[..5]);
        }
    }
    Ok(())
}

fn put_tag(number: u32, wire_type: u32, out: &mut Vec<u8>) {
    let (bytes, len) = varint::encode(wire::tag(number, wire_type).into());
    out.extend_from_slice(&bytes[..len]);
}
