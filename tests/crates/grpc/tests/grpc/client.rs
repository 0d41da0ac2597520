//! Our client against a server on tonic-prost, and against ours. Python's tests call our server.

use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryStreamExt};
use prost::Message;
use tonic::service::Routes;
use tonic::{Code, Request, Response, Status, Streaming};
use wireview::Shared;
use wireview::grpc::Encoded;
use wireview_test_grpc::notes::Note;
use wireview_test_grpc::notes::notes_client::NotesClient;
use wireview_test_grpc::{routes, spawn};

use crate::theirs::notes as theirs;

struct OnProst;

type Reply<T = theirs::Note> = Result<Response<T>, Status>;
type Replies = BoxStream<'static, Result<theirs::Note, Status>>;

fn their_note(text: &str) -> theirs::Note {
    let text = text.into();
    theirs::Note {
        text,
        ..Default::default()
    }
}

#[tonic::async_trait]
impl theirs::notes_server::Notes for OnProst {
    type WordsStream = Replies;
    type EchoStream = Streaming<theirs::Note>;

    async fn quote(&self, request: Request<theirs::Note>) -> Reply {
        let earlier = request.into_inner().reply_to.unwrap_or_default();
        Ok(Response::new(their_note(&earlier.text)))
    }

    async fn redact(&self, mut request: Request<theirs::Note>) -> Reply {
        request.get_mut().secret.clear();
        Ok(Response::new(request.into_inner()))
    }

    async fn words(&self, request: Request<theirs::Note>) -> Reply<Replies> {
        let words: Vec<_> = request.get_ref().text.split(' ').map(their_note).collect();
        Ok(Response::new(stream::iter(words).map(Ok).boxed()))
    }

    async fn join(&self, request: Request<Streaming<theirs::Note>>) -> Reply {
        let text: String = request
            .into_inner()
            .map_ok(|note| note.text)
            .try_collect()
            .await?;
        Ok(Response::new(their_note(&text)))
    }

    async fn echo(&self, request: Request<Streaming<theirs::Note>>) -> Reply<Self::EchoStream> {
        Ok(Response::new(request.into_inner()))
    }

    async fn ping(&self, _: Request<()>) -> Reply<()> {
        Ok(Response::new(()))
    }
}

fn note(text: &str) -> Encoded<Note> {
    let text = text.into();
    Note {
        text,
        ..Default::default()
    }
    .into()
}

fn text(note: Shared<Note>) -> String {
    note.view().text().unwrap().into()
}

async fn texts(reply: Response<Streaming<Shared<Note>>>) -> Result<Vec<String>, Status> {
    reply.into_inner().map_ok(text).try_collect().await
}

#[tokio::test]
async fn every_kind_of_call_gives_the_same_on_both_servers() -> Result<(), Status> {
    let on_prost = Routes::new(theirs::notes_server::NotesServer::new(OnProst));
    for url in [spawn(on_prost), spawn(routes())] {
        let mut client = NotesClient::connect(url).await.unwrap();

        let malformed = client.quote(Encoded::from_bytes(&b"\x1a\x05"[..])).await;
        assert_eq!(malformed.unwrap_err().code(), Code::Internal);

        let secret = theirs::Note {
            secret: "hush".into(),
            ..their_note("hi")
        };
        let redacted = client
            .redact(Encoded::from_bytes(secret.encode_to_vec()))
            .await?;
        assert_eq!(
            redacted.get_ref().to_bytes().unwrap(),
            their_note("hi").encode_to_vec()
        );

        assert_eq!(
            texts(client.words(note("a b c")).await?).await?,
            ["a", "b", "c"]
        );
        let parts = || stream::iter(["x", "", "y"].map(note));
        assert_eq!(text(client.join(parts()).await?.into_inner()), "xy");
        assert_eq!(texts(client.echo(parts()).await?).await?, ["x", "", "y"]);
        client.ping(Encoded::default()).await?;
    }
    Ok(())
}

#[tokio::test]
async fn a_tonic_prost_project_keeps_its_client_and_gains_views() -> Result<(), Status> {
    let connection = theirs::notes_client::NotesClient::connect(spawn(routes())).await;
    let reply_to = Some(Box::new(their_note("earlier")));
    let request = theirs::Note {
        reply_to,
        ..their_note("later")
    };
    let reply = connection.unwrap().quote(request).await?.into_inner();
    assert_eq!(reply, their_note("earlier"));
    let shared = Shared::<theirs::Note>::parse(reply.encode_to_vec())?;
    assert_eq!(shared.view().text()?, "earlier");
    Ok(())
}
