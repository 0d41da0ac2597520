//! Hashing a message so that those which `compare::equal` finds equal hash alike.
//!
//! Each value goes in after its field's number, and a zero ends the declared fields and the unknown
//! ones. So unequal messages never feed a hasher the same bytes, nor one a prefix of the other's.

use core::hash::Hasher;

use super::node::Node;
use super::value::{Essence, Value};
use crate::Result;
use crate::schema::Layout;

/// Hashes the values of a valid message, or the bytes of one that is not.
pub(crate) fn hash(node: Node<'_, '_>, is_valid: bool, state: &mut dyn Hasher) {
    state.write_u8(is_valid.into());
    if is_valid {
        // Reading a valid message does not fail.
        let _ = message(&node, state);
        return;
    }
    node.fragment_bytes().for_each(|part| bytes(1, part, state));
    state.write_u32(0);
}

fn message(node: &Node<'_, '_>, state: &mut dyn Hasher) -> Result<()> {
    if node.message_type.table.layout == Layout::MapEntry {
        return entry(node, state);
    }
    let mut fields = node.fields();
    while let Some(held) = fields.next_set()? {
        held.each_value(|one| value(held.field.number, one, state))?;
    }
    state.write_u32(0);
    if node.has_unknown_fields() {
        unknown_fields(node, state)?;
    }
    state.write_u32(0);
    Ok(())
}

/// Only the key and the value count, and an absent one is zero or an empty message.
#[inline(never)]
fn entry(node: &Node<'_, '_>, state: &mut dyn Hasher) -> Result<()> {
    node.entry()?.map_or(Ok(()), |(key, held)| {
        value(1, key, state)?;
        value(2, held, state)
    })
}

#[inline(never)]
fn unknown_fields(node: &Node<'_, '_>, state: &mut dyn Hasher) -> Result<()> {
    for ((tag, _), raw) in &mut node.sorted_unknown_fields() {
        value(tag, node.unknown_value(tag, raw)?, state)?;
    }
    Ok(())
}

#[inline]
fn value(number: u32, value: Value<'_, '_>, state: &mut dyn Hasher) -> Result<()> {
    match value.essence() {
        Essence::Bits(held) => bits(number, held, state),
        Essence::Bytes(held) => bytes(number, held, state),
        Essence::Message(node) => {
            state.write_u32(number);
            message(&node, state)?;
        }
    }
    Ok(())
}

#[inline]
fn bits(number: u32, bits: u64, state: &mut dyn Hasher) {
    let mut both = [0; 12];
    both[..4].copy_from_slice(&number.to_ne_bytes());
    both[4..].copy_from_slice(&bits.to_ne_bytes());
    state.write(&both);
}

fn bytes(number: u32, bytes: &[u8], state: &mut dyn Hasher) {
    bits(number, bytes.len() as u64, state);
    state.write(bytes);
}
