//! Sending what `build!` gives.

use tonic::Code;
use wireview::grpc::Encoded;
use wireview::{Encode, View, build};
use wireview_test_grpc::notes::notes_client::NotesClient;
use wireview_test_grpc::notes::{Note, NoteView};
use wireview_test_grpc::{routes, spawn};

#[tokio::test]
async fn a_result_is_sent_as_its_message() -> Result<(), Box<dyn std::error::Error>> {
    let mut client = NotesClient::connect(spawn(routes())).await?;
    let note = build!(Note {
        reply_to: build!(Note { text: "hi" })
    });
    for request in [Encoded::from(note), Encoded::checked(&note)?] {
        let reply = client.quote(request).await?.into_inner();
        assert_eq!(reply.view().text()?, "hi");
    }

    let malformed = build!(Note {
        reply_to: NoteView::parse(b"\xff")
    });
    let status = client.quote(Encoded::from(malformed)).await.unwrap_err();
    assert_eq!(status.code(), Code::Internal);
    Ok(())
}

#[tokio::test]
async fn a_validated_message_is_sent_on() -> Result<(), Box<dyn std::error::Error>> {
    let mut client = NotesClient::connect(spawn(routes())).await?;
    let note = wireview::Shared::<Note>::parse(
        build!(Note {
            reply_to: build!(Note { text: "hi" })
        })
        .encode_to_vec()?,
    )?
    .validated()?;
    for request in [Encoded::checked(&note.view())?, Encoded::<Note>::from(note)] {
        let reply = client.quote(request).await?.into_inner().validated()?;
        assert_eq!(reply.view().text(), "hi");
    }
    Ok(())
}
