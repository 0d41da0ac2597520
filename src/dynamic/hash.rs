//! Hashing a message so that those which `compare::equal` finds equal hash alike.
//!
//! Each value goes in after its field's number, and a zero ends the declared fields and the unknown
//! ones. So unequal messages never feed a hasher the same bytes, nor one a prefix of the other's.

use core::hash::Hasher;

use super::Key;
use super::contents::Essence;
use super::lookup::Window;
use super::node::Node;
use super::value::Value;
use crate::Result;
use crate::index::Slot;
use crate::schema::Label;

/// Hashes the values of a valid message, or the bytes of one that is not.
pub(crate) fn hash(node: Node<'_, '_>, is_valid: bool, state: &mut dyn Hasher) {
    state.write_u8(is_valid.into());
    if is_valid {
        // Reading a valid message does not fail.
        let _ = message(node, state);
        return;
    }
    node.fragment_bytes().for_each(|part| bytes(1, part, state));
    state.write_u32(0);
}

fn message(node: Node<'_, '_>, state: &mut dyn Hasher) -> Result<()> {
    let (mut window, mut next) = (Window::START, 0);
    while let Some((position, slot)) = window.next_present(node, &mut next)? {
        let field = &node.message_type.fields()[position];
        match field.label {
            Label::Map => map(node, position, slot, state)?,
            Label::Repeated if field.ty.is_number() => numbers(node, position, slot, state)?,
            Label::Repeated => node
                .payloads(field, slot)
                .try_for_each(|raw| value(field.number, node.value(field, raw.into())?, state))?,
            label => {
                let held = node.value(field, slot)?;
                let table = node.message_type.table;
                if !held.is_zero()
                    || (label != Label::Implicit && !table.is_implicit_enum(field.number))
                {
                    value(field.number, held, state)?;
                }
            }
        }
    }
    state.write_u32(0);
    if node.has_unknown_fields() {
        unknown_fields(node, state)?;
    }
    state.write_u32(0);
    Ok(())
}

#[inline(never)]
fn numbers(node: Node<'_, '_>, position: usize, slot: Slot, state: &mut dyn Hasher) -> Result<()> {
    let field = &node.message_type.fields()[position];
    node.elements(field, slot)
        .try_for_each(|element| value(field.number, element?, state))
}

#[inline(never)]
fn map(node: Node<'_, '_>, position: usize, slot: Slot, state: &mut dyn Hasher) -> Result<()> {
    let field = &node.message_type.fields()[position];
    for (key, entry) in &mut node.sorted_entries(position, slot) {
        match key {
            Key::Bool(truth) => bits(field.number, truth.into(), state),
            Key::Signed(number) => bits(field.number, number as u64, state),
            Key::Unsigned(number) => bits(field.number, number, state),
            Key::Str(text) => bytes(field.number, text.as_bytes(), state),
            Key::Bytes(text) => bytes(field.number, text, state),
        }
        value(field.number, node.entry_value(field, entry)?, state)?;
    }
    Ok(())
}

#[inline(never)]
fn unknown_fields(node: Node<'_, '_>, state: &mut dyn Hasher) -> Result<()> {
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
            message(node, state)?;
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
