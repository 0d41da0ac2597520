//! Snappy's two formats: one raw block, as Prometheus sends, or the framed stream of `.sz` files.

use std::io::{Cursor, Read};

use super::Cap;
use crate::failure::{Failure, Result};
use crate::read::reader::{Reader, peek, read_whole};

pub const NAME: &str = "the snappy data";
pub const MAGIC: &[u8] = b"\xff\x06\0\0sNaPpY";

/// Three bytes of a block give at most 64.
const MAX_GROWTH: usize = 22;

pub fn decoder<'a>(packed: Reader<'a>, cap: Cap) -> Result<Box<dyn Read + 'a>> {
    let (head, packed) = peek(packed, |head| head.len() >= MAGIC.len())?;
    if head.starts_with(MAGIC) {
        return Ok(Box::new(snap::read::FrameDecoder::new(packed)));
    }
    Ok(Box::new(Cursor::new(block(&read_whole(packed)?, cap)?)))
}

/// A block starts with its unpacked length, which is checked before it sizes a buffer.
fn block(packed: &[u8], cap: Cap) -> Result<Vec<u8>> {
    let damaged = |problem: &str| Failure::data(format_args!("{NAME} is damaged ({problem})"));
    let explain = |error: snap::Error| damaged(error.to_string().trim_start_matches("snappy: "));
    match snap::raw::decompress_len(packed).map_err(explain)? {
        len if len / MAX_GROWTH > packed.len() => Err(damaged("it is too short for its length")),
        len if len as u64 > cap.bytes => Err(cap.passed_by(NAME)),
        _ => (snap::raw::Decoder::new().decompress_vec(packed)).map_err(explain),
    }
}
