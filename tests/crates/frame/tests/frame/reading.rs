//! What each reader promises about memory and I/O.

use std::collections::VecDeque;
use std::io::{self, Read};

use tokio_util::codec::Decoder;
use wireview::bytes::BytesMut;
use wireview::frame::Framing::{Delimited, Grpc};
use wireview::frame::{Codec, Frames, Reader};
use wireview::{Limits, View};
use wireview_test_support::{allocations, peak_bytes};

use crate::{FRAMINGS, Line, LineView, header, payload, stream};

#[test]
fn splitting_and_filtering_allocate_nothing() {
    let bytes = stream(Grpc, &["hay", "needle", "hay"].map(payload));
    let count = || {
        Frames::new(&bytes, Grpc)
            .containing("needle")
            .flatten()
            .count()
    };
    assert_eq!(allocations(count), (1, 0));
}

#[test]
fn the_reader_reuses_one_buffer() {
    let bytes = stream(Delimited, &vec![payload(&"x".repeat(1000)); 1000]);
    let total = || {
        let (mut reader, mut total) = (Reader::new(&bytes[..], Delimited), 0);
        while let Some(line) = reader.read::<LineView>().unwrap() {
            total += line.text().unwrap().len();
        }
        (total, reader.offset())
    };
    assert_eq!(allocations(total), ((1_000_000, bytes.len() as u64), 1));
}

#[test]
fn the_reader_grows_for_a_long_frame() {
    let texts = ["a".into(), "b".repeat(300_000), "c".into()];
    let bytes = stream(Grpc, &texts.each_ref().map(|text| payload(text)));
    let mut reader = Reader::new(&bytes[..], Grpc);
    for text in texts {
        assert_eq!(
            reader.read::<LineView>().unwrap().unwrap().text(),
            Ok(&*text)
        );
    }
    assert!(reader.read_frame().unwrap().is_none());
}

#[test]
fn a_claimed_length_sizes_no_buffer() {
    for framing in FRAMINGS {
        let bytes = [header(framing, 1 << 30), vec![0; 100]].concat();
        let mut reader = Reader::new(&bytes[..], framing).with_limit(usize::MAX);
        let (kind, peak) = peak_bytes(|| reader.read_frame().unwrap_err().kind());
        assert_eq!(kind, io::ErrorKind::UnexpectedEof);
        assert!(peak < 100_000, "{peak}");

        let mut codec = Codec::<Line>::new(framing).with_limit(usize::MAX);
        let mut buffer = BytesMut::from(&bytes[..]);
        let waits = || codec.decode(&mut buffer).unwrap().is_none();
        assert_eq!(allocations(waits), (true, 0));
    }
}

/// A source that gives what it was told to, and must not be asked for more.
struct Script(VecDeque<Result<&'static [u8], io::ErrorKind>>);

impl Read for Script {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.pop_front().expect("one read too many")?.read(buffer)
    }
}

#[test]
fn the_reader_carries_on_after_every_passing_fault() {
    use io::ErrorKind::{Interrupted, InvalidData, UnexpectedEof, WouldBlock};
    let script = [
        Ok(&b"\x04\x0a"[..]),
        Err(Interrupted),
        Err(WouldBlock),
        Ok(b"\x02h"),
        Ok(b""),
        Ok(b"i\x01\xff\x03\x0a\x01!\x09"),
    ];
    let mut reader = Reader::new(Script(script.into()), Delimited);
    for expected in [
        Err(WouldBlock),
        Err(UnexpectedEof),
        Ok("hi"),
        Err(InvalidData),
        Ok("!"),
    ] {
        let found = reader.read::<LineView>().map_err(|error| error.kind());
        assert_eq!(found.map(|line| line.unwrap().text().unwrap()), expected);
    }
    assert_eq!(reader.buffer(), b"\x09");
}

#[test]
fn the_codec_copies_no_message() {
    let mut buffer = BytesMut::from(&stream(Grpc, &[payload("here")])[..]);
    let text = buffer[7..].as_ptr();
    let line = Codec::<Line>::new(Grpc)
        .decode(&mut buffer)
        .unwrap()
        .unwrap();
    assert_eq!(line.view().text().unwrap().as_ptr(), text);
}

#[test]
fn the_codec_parses_with_its_limits() {
    #[derive(View)]
    struct Tree {
        #[wire(1)]
        _child: Option<Box<Tree>>,
    }
    let validate = |depth| {
        let limits = Limits::new().with_max_depth(depth);
        let mut codec = Codec::<Tree>::new(Delimited).with_message_limits(limits);
        let tree = codec.decode(&mut b"\x04\x0a\x02\x0a\x00"[..].into());
        tree.unwrap()
            .unwrap()
            .view()
            .validate()
            .map_err(|e| e.kind())
    };
    assert_eq!(validate(2), Ok(()));
    assert_eq!(validate(1), Err(wireview::ErrorKind::TooDeep));
}
