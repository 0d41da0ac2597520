//! Every reader gives the frames that a naive split does, however the stream was chunked.

#![no_main]

use std::io::{self, Read};

use arbitrary::Arbitrary;
use wireview::frame::{Error, Frame, Frames, Framing, Reader, Splitter};
use wireview_test_oracle::read;

#[derive(Arbitrary, Debug)]
struct Input<'a> {
    framing: u8,
    limit: u8,
    chunks: [u8; 3],
    needle: Option<(u8, Option<u8>)>,
    stream: &'a [u8],
}

/// The index, offset and payload of a frame.
type Found = (u64, u64, Vec<u8>);

fn found(frame: Frame<'_>) -> Found {
    let payload = frame
        .trailers()
        .or(frame.compressed())
        .unwrap_or_else(|| frame.message().unwrap());
    (frame.index(), frame.offset(), payload.into())
}

/// Takes `len` bytes and TFRecord's checksum of them, which is computed here a bit at a time.
fn checked<'a>(rest: &mut &'a [u8], len: usize) -> Option<&'a [u8]> {
    let bytes = rest.split_off(..len)?;
    let step = |crc: u32, _| (crc >> 1) ^ (0x82f6_3b78 * (crc & 1));
    let crc = !(bytes.iter()).fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step));
    let masked = crc.rotate_right(15).wrapping_add(0xa282_ead8);
    (rest.split_off(..4)? == masked.to_le_bytes()).then_some(bytes)
}

impl<'a> Input<'a> {
    fn framing(&self) -> Framing {
        use Framing::*;
        [Delimited, Grpc, GrpcWeb, Be16, Be32, Le32, TfRecord][usize::from(self.framing % 7)]
    }

    /// Takes one payload off the stream.
    fn payload(&self, rest: &mut &'a [u8]) -> Option<&'a [u8]> {
        let start = *rest;
        let push = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        let len = match self.framing() {
            Framing::Delimited => {
                read::varint(rest, 10).filter(|_| start.len() - rest.len() < 10 || start[9] <= 1)?
            }
            framing @ (Framing::Grpc | Framing::GrpcWeb) => match rest.split_off(..5)? {
                [0 | 1, len @ ..] => len.iter().fold(0, push),
                [0x80 | 0x81, len @ ..] if framing == Framing::GrpcWeb => len.iter().fold(0, push),
                _ => return None,
            },
            Framing::Be16 => rest.split_off(..2)?.iter().fold(0, push),
            Framing::Be32 => rest.split_off(..4)?.iter().fold(0, push),
            Framing::Le32 => rest.split_off(..4)?.iter().rfold(0, push),
            _ => checked(rest, 8)?.iter().rfold(0, push),
        };
        let len = u8::try_from(len).ok().filter(|&len| len <= self.limit)?;
        match self.framing() {
            Framing::TfRecord => checked(rest, len.into()),
            _ => rest.split_off(..len.into()),
        }
    }

    /// The frames, and the index and offset of a fault.
    fn expected(&self) -> (Vec<Found>, Option<(u64, u64)>) {
        let (mut frames, mut rest) = (Vec::new(), self.stream);
        while !rest.is_empty() {
            let (index, offset) = (frames.len() as u64, (self.stream.len() - rest.len()) as u64);
            match self.payload(&mut rest) {
                Some(payload) => frames.push((index, offset, payload.into())),
                None => return (frames, Some((index, offset))),
            }
        }
        (frames, None)
    }

    fn chunks(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let (mut rest, sizes) = (self.stream, self.chunks.into_iter().cycle());
        let chunks = sizes
            .map_while(move |size| rest.split_off(..rest.len().min(usize::from(size % 32) + 1)));
        chunks.take_while(|chunk| !chunk.is_empty())
    }
}

/// Gives one chunk for each read.
struct Trickle<'a, I>(&'a [u8], I);

impl<'a, I: Iterator<Item = &'a [u8]>> Read for Trickle<'a, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.is_empty() {
            self.0 = self.1.next().unwrap_or_default();
        }
        self.0.read(buffer)
    }
}

fn drain(mut next: impl FnMut() -> Result<Option<Found>, Error>) -> (Vec<Found>, Option<Error>) {
    let mut frames = Vec::new();
    loop {
        match next() {
            Ok(Some(frame)) => frames.push(frame),
            end => return (frames, end.err()),
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: Input<'_>| {
    let framing = input.framing();
    let (limit, (mut expected, fault)) = (input.limit.into(), input.expected());

    let mut splitter = Splitter::new(framing).with_limit(limit);
    let (mut chunks, mut buffer) = (input.chunks(), Vec::new());
    let (split, error) = drain(|| {
        loop {
            let mut rest = &buffer[..];
            if let Some(frame) = splitter.split(&mut rest)?.map(found) {
                buffer = rest.into();
                return Ok(Some(frame));
            }
            match chunks.next() {
                Some(chunk) => buffer.extend(chunk),
                None => return Ok(splitter.split_at_end(&mut rest)?.map(found)),
            }
        }
    });
    assert_eq!(split, expected);
    assert_eq!(error.map(|error| (error.index(), error.offset())), fault);

    let mut frames = Frames::new(input.stream, framing).with_limit(limit);
    let mut reader = Reader::new(Trickle(&[], input.chunks()), framing).with_limit(limit);
    let needle = input
        .needle
        .map(|(first, second)| Vec::from_iter([first].into_iter().chain(second)));
    if let Some(needle) = &needle {
        (frames, reader) = (frames.containing(needle), reader.containing(needle));
        // A compressed frame cannot be searched, so it passes, as trailers do.
        expected.retain(|(_, offset, payload)| {
            (matches!(framing, Framing::Grpc | Framing::GrpcWeb)
                && input.stream[*offset as usize] != 0)
                || payload.windows(needle.len()).any(|window| window == needle)
        });
    }
    let expected = (expected, error);
    assert_eq!(
        drain(|| Ok(frames.next().transpose()?.map(found))),
        expected
    );
    let inner = |error: io::Error| error.downcast::<Error>().unwrap();
    assert_eq!(
        drain(|| Ok(reader.read_frame().map_err(inner)?.map(found))),
        expected
    );
});
