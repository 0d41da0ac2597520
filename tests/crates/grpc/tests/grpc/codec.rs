//! What the codec copies, and how it fails.

use std::error::Error as _;

use futures_util::{StreamExt, stream};
use tonic::codec::{DecodeBuf, Decoder, EncodeBody};
use tonic::{Code, Status, Streaming};
use wireview::bytes::{Buf, Bytes};
use wireview::grpc::{Codec, Encoded};
use wireview::{Encode, ErrorKind, Iter, Shared, View};
use wireview_test_grpc::notes::{Note, NoteView};

/// Our decoder, which also tells where in tonic's buffer the message lay.
struct Spy;

impl Decoder for Spy {
    type Item = (usize, Shared<Note>);
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<Self::Item>, Status> {
        let address = buffer.chunk().as_ptr().addr();
        let note = Codec::<Note, Note>::default().decode(buffer)?;
        Ok(note.map(|note| (address, note)))
    }
}

/// Sends a message through the codec's two halves.
async fn transmit<M: 'static>(message: Encoded<M>) -> Result<(usize, Shared<Note>), Status> {
    let (codec, messages) = (Codec::<M, Note>::default(), stream::iter([Ok(message)]));
    let body = EncodeBody::new_client(codec, messages, None, None);
    Streaming::new_request(Spy, body, None, None)
        .next()
        .await
        .unwrap()
}

#[tokio::test]
async fn a_received_message_stays_in_tonics_buffer() {
    let sent = Encoded::<Note>::from_bytes(&b"\x0a\x02hi"[..]);
    let (address, note) = transmit(sent).await.unwrap();
    assert_eq!(note.view().text().unwrap().as_ptr().addr(), address + 2);
}

#[tokio::test]
async fn a_malformed_message_is_a_status_with_the_error_as_its_source() {
    let sent = Encoded::<Note>::from_bytes(&b"\x0a\x05hi"[..]);
    let status = transmit(sent).await.unwrap_err();
    let error: &wireview::Error = status.source().unwrap().downcast_ref().unwrap();
    assert_eq!(
        (status.code(), error.kind()),
        (Code::Internal, ErrorKind::Truncated)
    );
}

#[tokio::test]
async fn a_message_that_cannot_be_encoded_fails_its_call() {
    #[derive(Encode)]
    struct Thread<I> {
        #[wire(3)]
        notes: I,
    }
    let notes = Iter([NoteView::parse(b"\xff")].into_iter());
    let status = transmit(Thread { notes }.into()).await.unwrap_err();
    assert_eq!(status.code(), Code::Internal);
}

#[test]
fn a_shared_message_is_sent_on_uncopied_unless_it_is_split() {
    let bytes = Bytes::from_static(b"\x1a\x03\x0a\x01a\x1a\x03\x12\x01b");
    let whole = Shared::<Note>::parse(bytes.clone()).unwrap();
    let split = whole.share(whole.view().reply_to().unwrap().unwrap());
    let sent = |note| Encoded::<Note>::from(note).into_bytes().unwrap();
    assert_eq!(sent(whole).as_ptr(), bytes.as_ptr());
    assert_eq!(sent(split), b"\x0a\x01a\x12\x01b"[..]);
}
