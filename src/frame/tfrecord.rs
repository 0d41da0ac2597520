//! The checksums of TensorFlow's records.
//!
//! A record is the payload's length in eight bytes, the checksum of those, the payload, and the
//! checksum of that. All numbers are little-endian.

use crc::{CRC_32_ISCSI, Crc, Table};

use super::ErrorKind;

pub(super) const HEADER_LEN: usize = LENGTH_LEN + FOOTER_LEN;
pub(super) const FOOTER_LEN: usize = size_of::<u32>();
const LENGTH_LEN: usize = size_of::<u64>();

static CRC_32C: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&CRC_32_ISCSI);

/// The format rotates and offsets each CRC, since data that holds its own CRC is checked badly.
fn checksum(bytes: &[u8]) -> [u8; FOOTER_LEN] {
    let rotated = CRC_32C.checksum(bytes).rotate_right(15);
    rotated.wrapping_add(0xa282_ead8).to_le_bytes()
}

/// The length in the header that starts `bytes`, or `None` if the header is not whole.
pub(super) fn payload_len(bytes: &[u8]) -> Result<Option<u64>, ErrorKind> {
    let Some((length, rest)) = bytes.split_first_chunk::<LENGTH_LEN>() else {
        return Ok(None);
    };
    match rest.first_chunk() {
        None => Ok(None),
        Some(stated) if *stated == checksum(length) => Ok(Some(u64::from_le_bytes(*length))),
        Some(_) => Err(ErrorKind::HeaderChecksum),
    }
}

/// Whether the payload of a whole record has the checksum that follows it.
pub(super) fn is_intact(record: &[u8]) -> bool {
    (record[HEADER_LEN..].split_last_chunk())
        .is_some_and(|(payload, stated)| *stated == checksum(payload))
}

/// Fills in the header and the footer of a record whose payload is in place.
pub(super) fn seal(record: &mut [u8]) {
    let (header, rest) = record.split_at_mut(HEADER_LEN);
    let (payload, footer) = rest.split_at_mut(rest.len() - FOOTER_LEN);
    let length = (payload.len() as u64).to_le_bytes();
    header[..LENGTH_LEN].copy_from_slice(&length);
    header[LENGTH_LEN..].copy_from_slice(&checksum(&length));
    footer.copy_from_slice(&checksum(payload));
}
