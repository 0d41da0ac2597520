//! Runs every reader over one stream, chunked in every way, and gives what they all agree on.

use std::io::{self, Read};

use tokio_util::codec::Decoder;
use wireview::View;
use wireview::bytes::BytesMut;
use wireview::frame::{
    Codec, DEFAULT_LIMIT, Error, ErrorKind, Frame, Frames, Framing, Reader, Splitter,
};

use crate::{Line, LineView};

/// The messages up to the first fault, and that fault's kind, frame index and offset.
pub type Outcome = (Vec<Vec<u8>>, Option<(ErrorKind, u64, u64)>);

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub framing: Framing,
    pub limit: usize,
    pub needle: Option<&'static str>,
}

impl From<Framing> for Setup {
    fn from(framing: Framing) -> Self {
        Self {
            framing,
            limit: DEFAULT_LIMIT,
            needle: None,
        }
    }
}

pub fn read(setup: impl Into<Setup>, stream: &[u8]) -> Outcome {
    let setup = setup.into();
    let whole = by_frames(setup, stream);
    let halves = (0..=stream.len()).map(|at| vec![&stream[..at], &stream[at..]]);
    let even = (1..8).map(|size| stream.chunks(size).collect());
    for chunks in halves.chain(even) {
        assert_eq!(by_reader(setup, &chunks), whole, "{setup:?} {chunks:?}");
        assert_eq!(by_codec(setup, &chunks), whole, "{setup:?} {chunks:?}");
        if setup.needle.is_none() {
            assert_eq!(by_splitter(setup, &chunks), whole, "{setup:?} {chunks:?}");
        }
    }
    whole
}

fn outcome(run: impl FnOnce(&mut Vec<Vec<u8>>) -> io::Result<()>) -> Outcome {
    let mut messages = Vec::new();
    let error = run(&mut messages).err();
    let error = error.map(|error| error.downcast::<Error>().unwrap());
    (messages, error.map(|e| (e.kind(), e.index(), e.offset())))
}

fn message(frame: Frame) -> Result<Vec<u8>, Error> {
    Ok(frame.parse::<LineView>()?.as_bytes().unwrap().to_vec())
}

fn by_frames(setup: Setup, stream: &[u8]) -> Outcome {
    let mut frames = Frames::new(stream, setup.framing).with_limit(setup.limit);
    if let Some(needle) = setup.needle {
        frames = frames.containing(needle);
    }
    outcome(|messages| {
        for frame in frames {
            messages.push(message(frame?)?);
        }
        Ok(())
    })
}

fn by_splitter(setup: Setup, chunks: &[&[u8]]) -> Outcome {
    let mut splitter = Splitter::new(setup.framing).with_limit(setup.limit);
    let mut buffer = Vec::new();
    outcome(|messages| {
        for chunk in chunks {
            buffer.extend_from_slice(chunk);
            let mut input = &buffer[..];
            while let Some(frame) = splitter.split(&mut input)? {
                messages.push(message(frame)?);
            }
            buffer = input.to_vec();
        }
        assert_eq!(splitter.split_at_end(&mut &buffer[..])?, None);
        Ok(())
    })
}

/// A source that never reads past the end of a chunk.
struct Chunks<'a>(Vec<&'a [u8]>);

impl Read for Chunks<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let next = self.0.iter_mut().find(|chunk| !chunk.is_empty());
        next.map_or(Ok(0), |chunk| chunk.read(buffer))
    }
}

fn by_reader(setup: Setup, chunks: &[&[u8]]) -> Outcome {
    let mut reader = Reader::new(Chunks(chunks.to_vec()), setup.framing).with_limit(setup.limit);
    if let Some(needle) = setup.needle {
        reader = reader.containing(needle);
    }
    outcome(|messages| {
        while let Some(frame) = reader.read_frame()? {
            messages.push(message(frame)?);
        }
        Ok(())
    })
}

fn by_codec(setup: Setup, chunks: &[&[u8]]) -> Outcome {
    let mut codec = Codec::<Line>::new(setup.framing).with_limit(setup.limit);
    if let Some(needle) = setup.needle {
        codec = codec.containing(needle);
    }
    let mut buffer = BytesMut::new();
    outcome(|messages| {
        for chunk in chunks {
            buffer.extend_from_slice(chunk);
            while let Some(line) = codec.decode(&mut buffer)? {
                messages.push(line.to_bytes().unwrap().into());
            }
        }
        assert!(codec.decode_eof(&mut buffer)?.is_none());
        Ok(())
    })
}
