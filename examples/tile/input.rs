//! Finds the tiles in a file, and checks them.

use std::error::Error;

use wireview::View;
use wireview::frame::{Frames, Framing};

use crate::schema::{Tile, TileView};

/// The first byte of a tile: the tag of field 3, its layers.
const LAYER_TAG: u8 = 0x1a;

/// The tiles in `bytes`, which are one tile, or a stream of tiles that each follow their length.
pub fn tiles(bytes: &[u8]) -> Result<Vec<&[u8]>, Box<dyn Error>> {
    if bytes.starts_with(&[0x1f, 0x8b]) {
        return Err("this tile is gzipped: unpack it first".into());
    }
    if !is_stream(bytes) {
        check(bytes)?;
        return Ok(vec![bytes]);
    }
    let mut tiles = Vec::new();
    for frame in frames(bytes) {
        let frame = frame?;
        let (tile, index, offset) = (frame.message()?, frame.index(), frame.payload_offset());
        check(tile).map_err(|error| format!("in tile {index}, from byte {offset}: {error}"))?;
        tiles.push(tile);
    }
    Ok(tiles)
}

fn frames(bytes: &[u8]) -> Frames<'_> {
    Frames::new(bytes, Framing::Delimited).with_limit(bytes.len())
}

/// In a stream the first layer's tag comes after a length. A length of 26 looks like that tag, so
/// what is valid as one tile is taken as one.
fn is_stream(bytes: &[u8]) -> bool {
    let first_byte = frames(bytes).find_map(|frame| frame.ok()?.message().ok()?.first());
    first_byte == Some(&LAYER_TAG) && (bytes[0] != LAYER_TAG || check(bytes).is_err())
}

fn check(tile: &[u8]) -> Result<(), String> {
    let outcome = TileView::parse(tile).and_then(|view| view.validate());
    outcome.map_err(|error| {
        let path = wireview::error_path::<Tile>(tile, error).to_string();
        if path.is_empty() {
            error.to_string()
        } else {
            format!("{error} ({path})")
        }
    })
}
