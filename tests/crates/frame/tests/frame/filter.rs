//! The filter, against a naive search of each payload.

use wireview::frame::{ErrorKind, Frames, Framing};

use crate::readers::{Setup, read};
use crate::{FRAMINGS, payload, stream};

#[test]
fn exactly_the_payloads_that_hold_the_needle_pass() {
    let texts = [
        "ab", "", "b", "aab", "ba", "a", "a", "", "abab", "bbbb", "aab",
    ];
    let payloads = texts.map(payload);
    // Some needles occur only in a header, or across two frames.
    let needles = [
        "", "a", "ab", "aab", "abab", "z", "\n", "\0", "\x03\n", "a\x03", "b\0",
    ];
    for framing in FRAMINGS {
        for needle in needles {
            let holds = |payload: &&Vec<u8>| std::str::from_utf8(payload).unwrap().contains(needle);
            let expected = payloads.iter().filter(holds).cloned().collect();
            let setup = Setup {
                needle: Some(needle),
                ..framing.into()
            };
            assert_eq!(read(setup, &stream(framing, &payloads)), (expected, None));
        }
    }
}

#[test]
fn skipped_frames_are_not_parsed_but_are_counted() {
    let setup = Setup {
        needle: Some("hit"),
        ..Framing::Delimited.into()
    };
    let found = read(setup, b"\x01\xff\x05\x0a\x03hit\x01\xff\x80");
    let fault = (ErrorKind::TruncatedHeader, 3, 10);
    assert_eq!(found, (vec![payload("hit")], Some(fault)));
}

#[test]
fn compressed_frames_always_pass() {
    let stream = b"\0\0\0\0\x01a\x01\0\0\0\x01b\0\0\0\0\x01c";
    let frames = Frames::new(stream, Framing::Grpc).containing("z");
    let found: Vec<_> = frames.map(|frame| frame.unwrap().compressed()).collect();
    assert_eq!(found, [Some(&b"b"[..])]);
}
