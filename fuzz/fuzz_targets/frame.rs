//! Every reader gives the frames that a naive split does, however the stream was chunked.

#![no_main]

use std::io::{self, Read};

use arbitrary::Arbitrary;
use wireview::frame::{Error, Frame, Frames, Framing, Reader, Splitter};
use wireview_test_oracle::read;

#[derive(Arbitrary, Debug)]
struct Input<'a> {
    is_grpc: bool,
    limit: u8,
    chunks: [u8; 3],
    needle: Option<(u8, Option<u8>)>,
    stream: &'a [u8],
}

/// The index, offset and payload of a frame.
type Found = (u64, u64, Vec<u8>);

fn found(frame: Frame<'_>) -> Found {
    let payload = frame
        .compressed()
        .unwrap_or_else(|| frame.message().unwrap());
    (frame.index(), frame.offset(), payload.into())
}

impl<'a> Input<'a> {
    /// Takes one payload off the stream.
    fn payload(&self, rest: &mut &'a [u8]) -> Option<&'a [u8]> {
        let (start, len) = (
            *rest,
            if self.is_grpc {
                let (&[0 | 1, ref len @ ..], after) = rest.split_first_chunk::<5>()? else {
                    return None;
                };
                *rest = after;
                u32::from_be_bytes(*len).into()
            } else {
                read::varint(rest, 10)?
            },
        );
        let overflows = start.len() - rest.len() == 10 && start[9] > 1;
        let len = u8::try_from(len)
            .ok()
            .filter(|&len| len <= self.limit && !overflows)?;
        rest.split_off(..len.into())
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
    let framing = if input.is_grpc {
        Framing::Grpc
    } else {
        Framing::Delimited
    };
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
        // A compressed frame cannot be searched, so it passes.
        expected.retain(|(_, offset, payload)| {
            (input.is_grpc && input.stream[*offset as usize] == 1)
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
