//! What input that makes no sense may really be. A guess is only ever told, never acted on.

use std::collections::VecDeque;
use std::io::{Cursor, Read};

use wireview::frame::{ErrorKind, Frames, Framing};
use wireview::raw;

use super::base64::Base64;
use super::digits::Spelling;
use super::hex::Hex;
use super::unicode;
use crate::args::Format;

/// How much of the input is looked at, where looking at all of it would take memory.
pub const SAMPLE: usize = 1 << 16;

const CONTAINERS: [(&[u8], &str); 6] = [
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"\xfd7zXZ\x00", "xz"),
    (b"BZh", "bzip2"),
    (b"\x04\x22\x4d\x18", "LZ4"),
    (b"\xff\x06\x00\x00sNaPpY", "Snappy"),
    (b"PK\x03\x04", "zip"),
];

/// The advice for `bytes`, which were read as `format`. They may be only the start of the input.
pub fn other_format(bytes: &[u8], format: Format) -> Option<String> {
    let advice = |what: &str, action: &str| Some(format!("the input looks like {what}: {action}"));
    if let Some((_, name)) = CONTAINERS
        .iter()
        .find(|(magic, _)| bytes.starts_with(magic))
    {
        return advice(name, "unpack it first");
    }
    if let Some(text) = as_text(bytes).filter(|_| !format.hex && !format.base64) {
        if spells(&text, Hex::default()) {
            return advice("hex", "add --hex");
        } else if spells(&text, Base64::default()) && !is_prose(&text) {
            return advice("base64", "add --base64");
        } else if text.trim_start().starts_with('{') && text.contains(['"', '}']) {
            return advice("JSON", "`wireview encode` reads that");
        }
    }
    let given = format.framing();
    let verb = if given.is_some() { "use" } else { "add" };
    if is_framed(bytes, Framing::Grpc) {
        advice("gRPC frames", &format!("{verb} --grpc")).filter(|_| !format.grpc)
    } else if is_framed(bytes, Framing::Delimited) {
        advice("a length-delimited stream", &format!("{verb} --delimited"))
            .filter(|_| !format.delimited)
    } else if given.is_some() && !bytes.is_empty() && is_message(bytes) {
        advice(
            "one bare message",
            if format.grpc {
                "leave out --grpc"
            } else {
                "leave out --delimited"
            },
        )
    } else {
        None
    }
}

/// The start of `bytes`, if it is text.
fn as_text(bytes: &[u8]) -> Option<String> {
    let sample = Cursor::new(bytes[..bytes.len().min(SAMPLE)].to_vec());
    let mut utf8 = Vec::new();
    unicode::to_utf8(Box::new(sample))
        .ok()?
        .read_to_end(&mut utf8)
        .ok()?;
    // The sample may end inside a character.
    let text = utf8.utf8_chunks().next()?.valid();
    (text.len() == utf8.len() || text.len() > SAMPLE - 4).then(|| text.into())
}

fn spells(text: &str, mut spelling: impl Spelling) -> bool {
    let mut bytes = VecDeque::new();
    let is_spelled = text.chars().all(|c| spelling.take(c, &mut bytes).is_ok());
    is_spelled
        && (text.len() >= SAMPLE / 4 || spelling.finish(&mut bytes).is_ok())
        && !bytes.is_empty()
}

/// Base64 may be set in groups, but those are of equal length.
fn is_prose(text: &str) -> bool {
    let mut words = text.split_whitespace().map(str::len);
    let first = words.next();
    words.rev().skip(1).any(|len| Some(len) != first)
}

fn is_message(bytes: &[u8]) -> bool {
    raw::fields(bytes).all(|field| field.is_ok())
}

/// Whether all frames hold messages. The last may be cut short, if others vouch for it.
fn is_framed(bytes: &[u8], framing: Framing) -> bool {
    let mut filled = 0;
    for frame in Frames::new(bytes, framing).with_limit(usize::MAX) {
        match frame
            .map(|frame| frame.message())
            .map_err(|error| error.kind())
        {
            Ok(Ok([])) => {}
            Ok(Ok(message)) if !is_message(message) => return false,
            Ok(_) => filled += 1,
            Err(ErrorKind::TruncatedHeader | ErrorKind::TruncatedPayload { .. }) => {
                return filled >= if framing == Framing::Grpc { 1 } else { 2 };
            }
            Err(_) => return false,
        }
    }
    filled > 0 || (framing == Framing::Grpc && !bytes.is_empty())
}
