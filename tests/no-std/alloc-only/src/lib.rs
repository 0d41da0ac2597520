//! Owned messages with `alloc` and without `std`.

#![cfg_attr(not(test), no_std)]

extern crate alloc;

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use wireview::well_known::Timestamp;
use wireview::{Decode, Encode, Result, UnknownFields, View};

#[derive(View, Encode, Decode)]
struct Record {
    #[wire(1)]
    tags: Vec<String>,
    #[wire(2)]
    counts: BTreeMap<String, u32>,
    #[wire(3)]
    earlier: Option<Box<Record>>,
    #[wire(4)]
    at: Option<Timestamp>,
    #[wire(unknown)]
    rest: UnknownFields,
}

/// Merges two records and writes the result.
pub fn combine(first: &[u8], second: &[u8]) -> Result<Vec<u8>> {
    let mut record = Record::try_from(RecordView::parse(first)?)?;
    record.merge(second)?;
    record.encode_to_vec()
}

// This is a duplicate, and so an error, if any dependency links `std`.
#[cfg(not(test))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

#[test]
fn combines_records() {
    let combined = combine(
        b"\x48\x01\x1a\x03\x0a\x01a",
        b"\x1a\x03\x0a\x01b\x12\x02\x10\x05",
    );
    assert_eq!(
        combined.unwrap(),
        b"\x12\x04\x0a\x00\x10\x05\x1a\x06\x0a\x01a\x0a\x01b\x48\x01"
    );
}
