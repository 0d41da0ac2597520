//! Printing unknown fields by number.

use std::io::Write;

use super::output::Output;
use crate::text::error::Result;
use crate::wire::{Cursor, I32, I64, LEN, Record, Span, VARINT};

/// Through how many levels a payload that can be read as a message is shown as one. It is protoc's number.
pub(super) const GUESSES: u16 = 10;

pub(super) fn field(
    out: &mut Output<'_>,
    buffer: &[u8],
    record: Record,
    guesses: u16,
) -> Result<()> {
    out.start_line()?;
    out.integer(record.number());
    let (bits, payload) = (record.value.bits(), record.payload());
    // A `Vec` takes whatever is written.
    match record.wire_type() {
        VARINT => drop(write!(out.buffer, ": {bits}")),
        I32 => drop(write!(out.buffer, ": 0x{:08x}", bits as u32)),
        I64 => drop(write!(out.buffer, ": 0x{bits:016x}")),
        LEN if guesses == 0 || !is_message(buffer, payload, guesses) => {
            out.put(": ");
            out.string(payload.of(buffer))?;
        }
        _ => {
            out.open();
            // These fields have been read under a depth limit before, which bounds this recursion.
            let mut cursor = Cursor::new(buffer, payload, u16::MAX);
            while let Ok(Some(record)) = cursor.record() {
                field(out, buffer, record, guesses.saturating_sub(1))?;
            }
            return out.close();
        }
    }
    out.end_line();
    Ok(())
}

fn is_message(buffer: &[u8], payload: Span, depth: u16) -> bool {
    let mut cursor = Cursor::new(buffer, payload, depth);
    let mut records = core::iter::from_fn(|| cursor.record().transpose());
    payload.len() > 0 && records.all(|record| record.is_ok())
}
