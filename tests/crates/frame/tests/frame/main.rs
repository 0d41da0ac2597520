//! `wireview::frame`: each reader against streams whose frames and faults are known.

mod chunking;
mod filter;
mod formats;
mod readers;
mod reading;
mod recovering;
mod writing;

use wireview::frame::Framing;

const FRAMINGS: [Framing; 2] = [Framing::Delimited, Framing::Grpc];

#[derive(Clone, PartialEq, prost::Message, wireview::View, wireview::Encode)]
struct Line {
    #[prost(string, tag = "1")]
    #[wire(1)]
    text: String,
}

fn line(text: &str) -> Line {
    Line { text: text.into() }
}

/// The payload of a line, as prost writes it.
fn payload(text: &str) -> Vec<u8> {
    prost::Message::encode_to_vec(&line(text))
}

/// A header by prost's varint, or by the layout in gRPC's specification.
fn header(framing: Framing, len: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    if framing == Framing::Grpc {
        bytes.push(0);
        bytes.extend(u32::try_from(len).unwrap().to_be_bytes());
    } else {
        prost::encode_length_delimiter(len, &mut bytes).unwrap();
    }
    bytes
}

fn stream(framing: Framing, payloads: &[Vec<u8>]) -> Vec<u8> {
    let frame = |payload: &Vec<u8>| [header(framing, payload.len()), payload.clone()].concat();
    payloads.iter().flat_map(frame).collect()
}
