//! Lengths of a fixed width, checksums and trailers.

use tokio_util::codec::Decoder;
use wireview::bytes::BytesMut;
use wireview::frame::ErrorKind::*;
use wireview::frame::Framing::{Be16, Be32, Grpc, GrpcWeb, Le32, TfRecord};
use wireview::frame::{Codec, Frames, Reader, Writer};

use crate::readers::{Setup, read};
use crate::{Line, LineView, line, payload};

/// The line "hi" and an empty one, with the checksums that PyPI's `crc32c` gives.
const HI: &[u8] = b"\x04\0\0\0\0\0\0\0\x42\x45\x52\x04\x0a\x02\x68\x69\x87\x80\xfd\x91";
const EMPTY: &[u8] = b"\0\0\0\0\0\0\0\0\x29\x03\x98\x07\xd8\xea\x82\xa2";

const WEB_BODY: &[u8] = b"\0\0\0\0\x04\x0a\x02hi\x80\0\0\0\x0fgrpc-status:0\r\n";

#[test]
fn frames_are_read_and_written_as_others_write_them() {
    let streams = [
        (TfRecord, [HI, EMPTY].concat()),
        (Be32, b"\0\0\0\x04\x0a\x02hi\0\0\0\0".to_vec()),
        (Le32, b"\x04\0\0\0\x0a\x02hi\0\0\0\0".to_vec()),
        (Be16, b"\0\x04\x0a\x02hi\0\0".to_vec()),
    ];
    for (framing, stream) in streams {
        assert_eq!(read(framing, &stream), (vec![payload("hi"), vec![]], None));
        let mut writer = Writer::new(Vec::new(), framing);
        writer.write(&line("hi")).unwrap();
        writer.write(&line("")).unwrap();
        assert_eq!(writer.into_inner(), stream);

        let mut buffer = [0xff; 64];
        let len = framing.encode_to_slice(&line("hi"), &mut buffer).unwrap();
        assert!(len > 4 && stream.starts_with(&buffer[..len]));
        for room in 0..len {
            let cramped = framing.encode_to_slice(&line("hi"), &mut buffer[..room]);
            assert_eq!(
                cramped.unwrap_err().kind(),
                wireview::ErrorKind::BufferTooSmall
            );
        }
    }
}

#[test]
fn two_bytes_refuse_a_longer_message() {
    let mut writer = Writer::new(Vec::new(), Be16);
    writer.write_encoded(&vec![0; 65_536]).unwrap_err();
    assert!(writer.get_ref().is_empty());
    writer.write_encoded(&vec![0; 65_535]).unwrap();
    assert_eq!(writer.get_ref()[..3], [0xff, 0xff, 0]);
    let long = Be16.encode_to_slice(&line(&"x".repeat(65_536)), &mut vec![0; 70_000]);
    assert_eq!(long.unwrap_err().kind(), wireview::ErrorKind::InvalidLength);
}

#[test]
fn any_damaged_or_missing_byte_of_a_record_is_found() {
    for at in 0..HI.len() {
        let mut stream = [EMPTY, HI].concat();
        stream[EMPTY.len() + at] ^= 0x10;
        let kind = if at < 12 {
            HeaderChecksum
        } else {
            PayloadChecksum
        };
        assert_eq!(read(TfRecord, &stream), (vec![vec![]], Some((kind, 1, 16))));
    }
    for end in 1..HI.len() {
        let kind = match end {
            ..12 => TruncatedHeader,
            12..16 => TruncatedPayload {
                len: 4,
                received: end - 12,
            },
            _ => TruncatedChecksum,
        };
        assert_eq!(read(TfRecord, &HI[..end]), (vec![], Some((kind, 0, 0))));
    }
}

#[test]
fn reading_goes_on_after_a_damaged_payload() {
    let mut stream = [HI, HI].concat();
    stream[14] ^= 1;
    let indexes = Frames::new(&stream, TfRecord).map(|frame| frame.map(|frame| frame.index()).ok());
    assert_eq!(Vec::from_iter(indexes), [None, Some(1)]);

    let mut reader = Reader::new(&stream[..], TfRecord);
    reader.read_frame().unwrap_err();
    assert_eq!(reader.read::<LineView>().unwrap().unwrap().text(), Ok("hi"));

    let mut codec = Codec::<Line>::new(TfRecord).recovering();
    let mut buffer = BytesMut::from(&stream[..]);
    let mut next = || codec.decode(&mut buffer).unwrap().unwrap();
    assert_eq!(next().unwrap_err().kind(), PayloadChecksum);
    assert_eq!(next().unwrap().view().text(), Ok("hi"));
}

#[test]
fn the_filter_does_not_search_a_checksum() {
    let setup = Setup {
        needle: Some("hi"),
        ..TfRecord.into()
    };
    assert_eq!(
        read(setup, &[EMPTY, HI].concat()),
        (vec![payload("hi")], None)
    );
    assert_eq!(Frames::new(HI, TfRecord).containing(&HI[15..17]).count(), 0);
}

#[test]
fn trailers_are_a_frame_but_no_message() {
    let trailers = Frames::new(WEB_BODY, GrpcWeb)
        .containing("absent")
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(trailers.trailers(), Some(&b"grpc-status:0\r\n"[..]));
    assert_eq!(trailers.message().unwrap_err().kind(), Trailers);

    let mut reader = Reader::new(WEB_BODY, GrpcWeb);
    assert_eq!(reader.read::<LineView>().unwrap().unwrap().text(), Ok("hi"));
    assert!(reader.read::<LineView>().unwrap().is_none());

    let (mut codec, mut buffer) = (Codec::<Line>::new(GrpcWeb), BytesMut::from(WEB_BODY));
    assert!(codec.decode(&mut buffer).unwrap().is_some());
    assert!(codec.decode_eof(&mut buffer).unwrap().is_none());
    assert_eq!(read(GrpcWeb, b"\x82").1, Some((InvalidFlag(0x82), 0, 0)));
}

#[test]
fn a_failed_call_is_no_clean_end() {
    let mut writer = Writer::new(Vec::new(), GrpcWeb);
    writer
        .write_trailers(b"grpc-message: busy\r\nGrpc-Status: 14\r\n")
        .unwrap();
    let body = writer.into_inner();
    for error in [
        Reader::new(&body[..], GrpcWeb)
            .read::<LineView>()
            .unwrap_err(),
        Codec::<Line>::new(GrpcWeb)
            .decode(&mut body[..].into())
            .unwrap_err(),
    ] {
        assert_eq!(
            error.downcast::<wireview::frame::Error>().unwrap().kind(),
            FailedCall(14)
        );
    }
}

#[test]
fn only_grpc_web_writes_trailers() {
    let mut writer = Writer::new(Vec::new(), GrpcWeb);
    writer.write(&line("hi")).unwrap();
    writer.write_trailers(b"grpc-status:0\r\n").unwrap();
    assert_eq!(writer.into_inner(), WEB_BODY);
    Writer::new(Vec::new(), Grpc)
        .write_trailers(b"")
        .unwrap_err();
}
