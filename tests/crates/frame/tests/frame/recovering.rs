//! Reading on after a bad frame, through tokio-util's own `Framed`.

use futures_util::{FutureExt, SinkExt, StreamExt};
use tokio::io::AsyncWriteExt;
use tokio_util::codec::{Framed, FramedRead};
use wireview::Shared;
use wireview::frame::{Codec, Error, ErrorKind, Framing};

use crate::{FRAMINGS, Line, header, line, payload, stream};

/// A string field that claims five bytes and has one.
const MALFORMED: &[u8] = b"\x0a\x05a";

/// The text of a line, or the index of the frame at fault.
fn summary(item: Result<Shared<Line>, Error>) -> Result<String, u64> {
    let line = item.map_err(|error| error.index())?;
    Ok(line.view().text().unwrap().into())
}

fn good_bad_good_good(framing: Framing) -> Vec<u8> {
    stream(
        framing,
        &[payload("a"), MALFORMED.into(), payload("b"), payload("c")],
    )
}

#[tokio::test]
async fn frames_after_a_malformed_one_arrive_while_the_peer_waits() {
    for framing in FRAMINGS {
        let (near, mut far) = tokio::io::duplex(1024);
        let mut near = Framed::new(near, Codec::<Line>::new(framing).recovering());
        far.write_all(&good_bad_good_good(framing)).await.unwrap();
        for expected in [Ok("a".into()), Err(1), Ok("b".into()), Ok("c".into())] {
            let item = near.next().now_or_never().expect("all the bytes are there");
            assert_eq!(summary(item.unwrap().unwrap()), expected);
        }

        near.send(line("reply")).await.unwrap();
        let mut far = FramedRead::new(far, Codec::<Line>::new(framing));
        assert_eq!(
            far.next().await.unwrap().unwrap().view().text(),
            Ok("reply")
        );
    }
}

#[tokio::test]
async fn plain_codec_ends_the_stream_at_a_malformed_frame() {
    let bytes = good_bad_good_good(Framing::Delimited);
    let frames = FramedRead::new(&bytes[..], Codec::<Line>::new(Framing::Delimited));
    let verdicts: Vec<_> = frames.map(|item| item.is_ok()).collect().await;
    assert_eq!(verdicts, [true, false]);
}

#[tokio::test]
async fn compressed_frame_is_an_item_too() {
    let bytes = [
        &b"\x01\0\0\0\x03zip"[..],
        &stream(Framing::Grpc, &[payload("a")]),
    ]
    .concat();
    let mut frames = FramedRead::new(&bytes[..], Codec::<Line>::new(Framing::Grpc).recovering());
    let fault = frames.next().await.unwrap().unwrap().unwrap_err();
    assert_eq!(fault.kind(), ErrorKind::Compressed);
    assert_eq!(
        summary(frames.next().await.unwrap().unwrap()),
        Ok("a".into())
    );
    assert!(frames.next().await.is_none());
}

#[tokio::test]
async fn fault_that_hides_the_next_frame_ends_the_stream() {
    let faults = [
        (
            header(Framing::Grpc, 9),
            ErrorKind::TooLarge { len: 9, limit: 8 },
        ),
        (vec![2, 0, 0, 0, 0], ErrorKind::InvalidFlag(2)),
        (vec![0, 0], ErrorKind::TruncatedHeader),
    ];
    for (bytes, kind) in faults {
        let codec = Codec::<Line>::new(Framing::Grpc).with_limit(8).recovering();
        let mut frames = FramedRead::new(&bytes[..], codec);
        let error = frames.next().await.unwrap().unwrap_err();
        assert_eq!(error.downcast::<Error>().unwrap().kind(), kind);
        assert!(frames.next().await.is_none());
    }
}
