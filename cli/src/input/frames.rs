//! The payloads of a stream of frames.

use std::borrow::Cow;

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

/// The message or the trailers, decompressed if gRPC's flag says so.
fn payload<'a>(plan: &Plan<'_>, frame: &Frame<'a>) -> Result<Cow<'a, [u8]>> {
    let Some(packed) = frame.compressed() else {
        let plain = frame.trailers().map_or_else(|| frame.message(), Ok);
        return Ok(plain.map_err(Failure::data)?.into());
    };
    let codec = Codec::of(packed).or(plan.form.is_snappy.then_some(Codec::Snappy));
    let codec = codec
        .ok_or_else(|| Failure::data("the payload is compressed, but not with gzip or zstd"))?;
    Ok(read_whole(codec.unpack(Box::new(packed), plan.message_cap())?)?.into())
}
