//! Frames and faults, which must not depend on the reader or on how the bytes arrive.

use wireview::frame::ErrorKind::{self, *};
use wireview::frame::Framing::{Delimited, Grpc};

use crate::readers::{Setup, read};
use crate::{FRAMINGS, header, payload, stream};

#[test]
fn sound_streams_give_their_messages() {
    let sizes = [0, 1, 0, 125, 126, 300, 0];
    let payloads = sizes.map(|size| payload(&"x".repeat(size)));
    for framing in FRAMINGS {
        assert_eq!(read(framing, &[]), (vec![], None));
        let found = read(framing, &stream(framing, &payloads));
        assert_eq!(found, (payloads.to_vec(), None));
    }
}

#[test]
fn an_end_inside_a_frame_is_an_error() {
    let payloads = [payload("first"), payload(&"y".repeat(126))];
    for framing in FRAMINGS {
        let whole = stream(framing, &payloads);
        let start = stream(framing, &payloads[..1]).len();
        let header_end = start + header(framing, 128).len();
        for end in start + 1..whole.len() {
            let kind = match end.checked_sub(header_end) {
                Some(received) => TruncatedPayload { len: 128, received },
                None => TruncatedHeader,
            };
            let expected = (payloads[..1].to_vec(), Some((kind, 1, start as u64)));
            assert_eq!(read(framing, &whole[..end]), expected);
        }
    }
}

#[test]
fn the_limit_is_applied_to_the_header_alone() {
    for framing in FRAMINGS {
        let setup = Setup {
            limit: 5,
            ..framing.into()
        };
        let fits = stream(framing, &[payload("abc")]);
        let fault = (TooLarge { len: 6, limit: 5 }, 1, fits.len() as u64);
        let found = read(setup, &[fits, header(framing, 6)].concat());
        assert_eq!(found, (vec![payload("abc")], Some(fault)));
    }
}

fn first_fault(setup: impl Into<Setup>, stream: &[u8]) -> ErrorKind {
    let (messages, Some((kind, 0, 0))) = read(setup, stream) else {
        panic!("no fault at the start of {stream:?}");
    };
    assert!(messages.is_empty());
    kind
}

#[test]
fn the_limit_is_4_mib_by_default_and_never_2_gib() {
    for framing in FRAMINGS {
        for (setup, limit) in [
            (framing.into(), 4 << 20),
            (
                Setup {
                    limit: usize::MAX,
                    ..framing.into()
                },
                (1 << 31) - 1,
            ),
        ] {
            let waiting = TruncatedPayload {
                len: limit,
                received: 0,
            };
            assert_eq!(first_fault(setup, &header(framing, limit)), waiting);
            let refused = TooLarge {
                len: limit as u64 + 1,
                limit,
            };
            assert_eq!(first_fault(setup, &header(framing, limit + 1)), refused);
        }
    }
}

#[test]
fn a_length_may_be_padded_but_never_wraps() {
    let ten_bytes = |last| [&[0x80; 9][..], &[last]].concat();
    assert_eq!(read(Delimited, &ten_bytes(0)), (vec![vec![]], None));
    let huge = TooLarge {
        len: 1 << 63,
        limit: 4 << 20,
    };
    assert_eq!(first_fault(Delimited, &ten_bytes(1)), huge);
    assert_eq!(first_fault(Delimited, &ten_bytes(2)), InvalidLength);
    assert_eq!(first_fault(Delimited, &ten_bytes(0x80)), InvalidLength);
    let past_32_bits = first_fault(Delimited, b"\x80\x80\x80\x80\x10");
    assert!(matches!(
        past_32_bits,
        TooLarge {
            len: 0x1_0000_0000,
            ..
        }
    ));
}

#[test]
fn a_grpc_flag_is_zero_or_one() {
    for flag in [2, 0x80, 0xff] {
        assert_eq!(first_fault(Grpc, &[flag]), InvalidFlag(flag));
        assert_eq!(first_fault(Grpc, &[flag, 0, 0, 0, 0]), InvalidFlag(flag));
    }
}

#[test]
fn a_compressed_payload_is_never_parsed() {
    let mut flagged = stream(Grpc, &[payload("would parse")]);
    flagged[0] = 1;
    assert_eq!(first_fault(Grpc, &flagged), Compressed);
}

#[test]
fn a_malformed_message_is_placed_in_the_stream() {
    for framing in FRAMINGS {
        let bytes = stream(framing, &[payload("ok"), b"\x10\x01\x0f".to_vec()]);
        let (messages, Some((Message(inner), 1, offset))) = read(framing, &bytes) else {
            panic!("the second message passed");
        };
        assert_eq!(messages, [payload("ok")]);
        assert_eq!(inner.kind(), wireview::ErrorKind::InvalidWireType);
        assert_eq!((inner.offset(), offset), (2, bytes.len() as u64 - 1));
    }
}
