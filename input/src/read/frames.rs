//! The payloads of a stream of frames.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use wireview::frame::{self, ErrorKind, Frame, Framing};

use super::compression::Codec;
use super::item::Place;
use super::plan::Plan;
use super::reader::{Reader, read_whole};
use crate::failure::{Failure, Result};

pub enum Framed<'a> {
    Payload(&'a [u8], Place),
    /// The start of a payload inside which the stream ends.
    Cut(&'a [u8], Place),
    /// A bad frame that still shows where the next one starts.
    Fault(Failure),
    Trailers(&'a [u8]),
}

/// Calls `visit` for each frame of `body`, which is the whole input or the `line` of it.
pub fn each(
    plan: &Plan<'_>,
    body: Reader<'_>,
    line: Option<u64>,
    visit: &mut dyn FnMut(Framed<'_>) -> Result,
) -> Result {
    let framing = plan.form.framing.unwrap_or(Framing::Delimited);
    let limit = usize::try_from(plan.limits.max_frame).unwrap_or(usize::MAX);
    let mut frames = frame::Reader::new(body, framing).with_limit(limit);
    if let Some(needle) = plan.needle {
        frames = frames.containing(needle);
    }
    let place = |index, offset| Place {
        line,
        frame: Some((index, offset)),
        ..Place::default()
    };
    let in_line = |failure: Failure| match line {
        Some(line) => failure.within(format_args!("line {line}")),
        None => failure,
    };
    loop {
        let error = match frames.read_frame() {
            Ok(None) => return Ok(()),
            Ok(Some(frame)) => {
                let place = place(frame.index(), Some(frame.payload_offset()));
                match payload(plan, &frame) {
                    Ok(text) if frame.trailers().is_some() => visit(Framed::Trailers(&text))?,
                    Ok(bytes) => visit(Framed::Payload(&bytes, place))?,
                    Err(failure) => visit(Framed::Fault(failure.within(place)))?,
                }
                continue;
            }
            Err(error) => error
                .downcast::<frame::Error>()
                .map_err(|error| in_line(error.into()))?,
        };
        if let ErrorKind::InvalidFlag(2 | 3) = error.kind() {
            let rest = Cursor::new(frames.buffer().to_vec()).chain(frames.into_inner());
            let end = end_of_connect(plan, rest).ok_or_else(|| in_line(Failure::data(error)))?;
            return visit(Framed::Trailers(&end));
        }
        let rest = frames.buffer();
        let failure = match error.kind() {
            ErrorKind::PayloadChecksum => {
                visit(Framed::Fault(in_line(Failure::data(error))))?;
                continue;
            }
            ErrorKind::TruncatedPayload { received, .. } => {
                let is_message = !plan.form.is_grpc() || rest[0] == 0;
                if plan.wants_cut && is_message && received > 0 {
                    visit(Framed::Cut(
                        &rest[rest.len() - received..],
                        place(error.index(), None),
                    ))?;
                }
                Failure::cut(error)
            }
            ErrorKind::TruncatedHeader | ErrorKind::TruncatedChecksum => Failure::cut(error),
            ErrorKind::TooLarge { .. } => Failure::data(error).hint("--max-frame raises the limit"),
            _ => Failure::data(error),
        };
        return Err(in_line(failure));
    }
}

/// The JSON in the last frame of a Connect stream, if that is all of `rest`. Its flag is 2, or 3 if it is
/// compressed.
fn end_of_connect(plan: &Plan<'_>, rest: impl Read) -> Option<Vec<u8>> {
    let frame = read_whole(rest.take(plan.limits.max_frame.saturating_add(6))).ok()?;
    let (&[flag, length @ ..], payload) = frame.split_first_chunk::<5>()?;
    let json = match flag {
        _ if u32::from_be_bytes(length) as usize != payload.len() => return None,
        2 => payload.into(),
        _ => unpacked(plan, payload).ok()?,
    };
    json.trim_ascii().starts_with(b"{").then_some(json)
}

/// The message or the trailers, decompressed if gRPC's flag says so.
fn payload<'a>(plan: &Plan<'_>, frame: &Frame<'a>) -> Result<Cow<'a, [u8]>> {
    let Some(packed) = frame.compressed() else {
        let plain = frame.trailers().map_or_else(|| frame.message(), Ok);
        return Ok(plain.map_err(Failure::data)?.into());
    };
    Ok(unpacked(plan, packed)?.into())
}

fn unpacked(plan: &Plan<'_>, packed: &[u8]) -> Result<Vec<u8>> {
    // gRPC's `deflate` is zlib with a window of any size. Its header is a multiple of 31.
    let header = packed.first_chunk().copied().map(u16::from_be_bytes);
    let is_zlib = header.is_some_and(|header| header & 0x8f00 == 0x0800 && header % 31 == 0);
    let codec = match Codec::of(packed) {
        // Raw snappy has no mark, and may start as zlib does.
        None | Some(Codec::Zlib) if plan.form.is_snappy => Codec::Snappy,
        Some(codec) => codec,
        None if is_zlib => Codec::Zlib,
        None => {
            let failure =
                Failure::data("the payload is compressed, but not with gzip, deflate or zstd");
            return Err(failure.hint("if it is snappy, add --snappy"));
        }
    };
    read_whole(codec.unpack(Box::new(packed), plan.message_cap())?)
}
