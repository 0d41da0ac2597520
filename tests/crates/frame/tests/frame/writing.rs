//! The writers, against prost's bytes.

use futures_util::{SinkExt, StreamExt};
use tokio_util::codec::{FramedRead, FramedWrite};
use wireview::frame::{Codec, Writer};
use wireview::{Encode, ErrorKind, Iter, View};

use crate::{FRAMINGS, Line, LineView, line, payload, stream};

/// Texts whose lengths take one, two and three bytes.
fn texts() -> [String; 6] {
    [0, 1, 125, 126, 3000, 20_000].map(|len| "x".repeat(len))
}

#[test]
fn writers_give_the_standard_bytes() {
    for framing in FRAMINGS {
        let mut writer = Writer::new(Vec::new(), framing);
        for text in texts() {
            let expected = stream(framing, &[payload(&text)]);
            writer.write(&line(&text)).unwrap();
            writer.write_encoded(&payload(&text)).unwrap();
            assert_eq!(std::mem::take(writer.get_mut()), expected.repeat(2));

            let mut buffer = vec![0; expected.len()];
            let written = framing.encode_to_slice(&line(&text), &mut buffer);
            assert_eq!((written, &buffer), (Ok(expected.len()), &expected));
            let cramped = framing.encode_to_slice(&line(&text), &mut buffer[1..]);
            assert_eq!(cramped.unwrap_err().kind(), ErrorKind::BufferTooSmall);
        }
    }
}

#[test]
fn a_message_that_fails_leaves_no_part_of_a_frame() {
    #[derive(Encode)]
    struct Lines<I> {
        #[wire(1)]
        lines: I,
    }
    let parts = [&b"\x0a\x01a"[..], b"\xff"];
    let lines = Iter(parts.into_iter().map(LineView::parse));
    let broken = Lines { lines };
    for framing in FRAMINGS {
        let mut writer = Writer::new(Vec::new(), framing);
        writer.write(&broken).unwrap_err();
        writer.write(&line("next")).unwrap();
        assert_eq!(writer.into_inner(), stream(framing, &[payload("next")]));
    }
}

#[tokio::test]
async fn the_codec_writes_and_reads_through_a_narrow_pipe() {
    for framing in FRAMINGS {
        let (near, far) = tokio::io::duplex(7);
        let send = async {
            let mut sink = FramedWrite::new(near, Codec::<Line>::new(framing));
            for text in texts() {
                sink.send(line(&text)).await.unwrap();
            }
        };
        let receive = FramedRead::new(far, Codec::<Line>::new(framing))
            .map(|line| line.unwrap().view().text().unwrap().to_owned())
            .collect::<Vec<_>>();
        assert_eq!(tokio::join!(send, receive).1, texts());
    }
}
